// Package store is the engine under tilebot's data: the connection to Redis or the
// embedded store, the transaction loop, records, the queue of jobs, and export,
// import and upgrade. It knows no game; a [Schema] tells it what is stored.
package store

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/embedded"
)

// Format is the version of the records and exports that this release writes.
const Format = 2

var (
	// ErrUnavailable means that the store could not be reached in time, and that
	// nothing was changed.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrUncertain means that the store went away during a commit, which was applied
	// once or not at all.
	ErrUncertain = errors.New("the store did not confirm a commit")
	// ErrFileRemoved means that the embedded store's file was removed or replaced while
	// in use. The store still holds its data, and can be exported, until it is closed.
	ErrFileRemoved = errors.New("the data file was removed or replaced while in use")
	// ErrNewerFormat means that a later release of tilebot wrote the data.
	ErrNewerFormat = errors.New("the data was written by a newer tilebot; upgrade this one")
	// ErrImportUnfinished means that the store holds only part of an export.
	ErrImportUnfinished = errors.New("an import into this store did not finish; run tilebot import again")
)

// Options says where a [Store] keeps its data, and what that is. state.Options
// documents the fields that it shares.
type Options struct {
	Redis             Redis
	Dir               string
	Existing, Patient bool
	// Log must be set.
	Log    *slog.Logger
	Schema Schema
	// Jobs lists the kinds of job that this release queues.
	Jobs []JobKind
	// Backlogs lists those of them that can be due by the thousand for hours. They have a
	// second queue, so that a look for any other kind need not read past them.
	Backlogs []JobKind
}

// Store is an open store. It is safe for concurrent use.
type Store struct {
	link               link
	embedded           *embedded.Store // nil on Redis
	dir                string
	prefix             string
	log                *slog.Logger
	schema             Schema
	jobKinds, backlogs []JobKind
	// sentinels is set if they choose the master.
	sentinels bool

	upgrading, backingUp, looking sync.Mutex
	lines                         lines

	conflicts atomic.Uint64
	backlog   atomic.Int64
}

// Open connects to a store and checks that this release can read it. It writes no record.
func Open(ctx context.Context, options Options) (*Store, error) {
	s := &Store{prefix: defaultPrefix, log: options.Log, schema: options.Schema, jobKinds: options.Jobs, backlogs: options.Backlogs, lines: lines{byKey: map[Key]*line{}}}
	if err := s.connect(ctx, options); err != nil {
		return nil, err
	}
	if _, err := Meta.Fetch(ctx, s); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close releases the store.
func (s *Store) Close() error {
	if s.embedded != nil {
		return s.embedded.Close()
	}
	return s.link.close()
}

// Embedded reports whether the data is in the embedded store.
func (s *Store) Embedded() bool { return s.embedded != nil }

// Divided reports whether two writes, one after the other, can reach different masters:
// always on a Cluster, and under Sentinel while it changes masters.
func (s *Store) Divided() bool { return s.sentinels || s.clustered() }

func (s *Store) clustered() bool {
	_, ok := s.client().(*redis.ClusterClient)
	return ok
}

// Watch blocks until ctx ends, and returns nil, or until the embedded store can
// no longer keep its data in its file, and returns why.
func (s *Store) Watch(ctx context.Context) error {
	if s.embedded == nil {
		<-ctx.Done()
		return nil
	}
	for s.embedded.InPlace() {
		select {
		case <-ctx.Done():
			return s.checkFile()
		case <-s.embedded.Failed():
			return s.embedded.Err()
		case <-time.After(time.Second):
		}
	}
	return ErrFileRemoved
}

func (s *Store) checkFile() error {
	if s.embedded != nil && !s.embedded.InPlace() {
		return ErrFileRemoved
	}
	return nil
}

// Ping reports whether the store answers.
func (s *Store) Ping(ctx context.Context) error { return unavailable(s.client().Ping(ctx).Err()) }

// Conflicts counts the transactions that lost a race and ran again.
func (s *Store) Conflicts() uint64 { return s.conflicts.Load() }
