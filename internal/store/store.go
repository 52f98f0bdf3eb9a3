// Package store is the engine under tilebot's data: the transaction loop, records, the queues of jobs, and
// export, import and upgrade. It knows no game; a [Schema] tells it what is stored. Below it, link is the
// connection to Redis, embedded the store without one, form a record's JSON, and exportfile an export's.
//
// A key is PREFIX{BUCKET}:KIND:OWNER[:…]. The bucket is a hash of the owner's ID modulo 256. A transaction
// leaves its bucket only in a store that is not [Store.Divided], so the same code runs on Redis Cluster.
// Only export, import and an upgrade scan.
//
// A record is JSON: {"v": format, "rev": revision, "did": actions, "data": …}. It lists the actions that
// reached it in the last 15 minutes, even those that changed nothing. That covers a repeated delivery,
// and an EXEC whose reply was lost. A record of a newer format is refused, never overwritten.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"tilebot/internal/store/embedded"
	"tilebot/internal/store/link"
)

// Format is the version of the records and exports that this release writes.
const Format = 3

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

// Options says where a [Store] keeps its data, and what that is.
type Options struct {
	// Redis is the server to use. With none set, the embedded store in Dir is.
	Redis link.Redis
	Dir   string
	// Existing keeps an embedded store from being made, and Patient waits for a Redis that may be starting up.
	Existing, Patient bool
	// Log must be set.
	Log     *slog.Logger
	Schemas []*Schema
	// Prepare, if set, readies the store. It runs before this process first writes.
	Prepare func(context.Context) error
}

// Store is an open store. It is safe for concurrent use.
type Store struct {
	link     *link.Link
	embedded *embedded.Store // nil on Redis
	dir      string
	log      *slog.Logger
	schema   *Schema
	prepare  func(context.Context) error
	prepared atomic.Bool

	upgrading, backingUp, looking sync.Mutex
	lines                         lines
	expected                      expected
	// background counts the work that no action waits for.
	background *semaphore.Weighted

	conflicts atomic.Uint64
	backlog   atomic.Int64
}

// Open connects to a store and checks that this release can read it. It writes no record.
func Open(ctx context.Context, options Options) (*Store, error) {
	s := &Store{
		log: options.Log, schema: joined(options.Schemas), prepare: options.Prepare,
		lines: lines{byKey: map[Key]*line{}}, background: semaphore.NewWeighted(mostInBackground),
	}
	if err := s.connect(ctx, options); err != nil {
		return nil, err
	}
	if _, err := Meta.Fetch(ctx, s); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, options Options) (err error) {
	if err := options.Redis.Check(); err != nil {
		return err
	}
	if options.Redis.Configured() {
		s.link, err = link.Dial(ctx, options.Redis, options.Patient, s.log)
		return err
	}
	if options.Dir == "" {
		return errors.New("the store needs a Redis address or a data directory, and has neither")
	}
	s.dir = options.Dir
	if path := embedded.Path(options.Dir); options.Existing {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("no bot has made %s yet; check TILEBOT_DATA_DIR: %w", path, fs.ErrNotExist)
		}
	}
	if s.embedded, err = embedded.Open(options.Dir); err == nil {
		s.link = link.To(s.embedded.Client())
	}
	return err
}

// unprepared marks a context under which the store is written to as it is.
type unprepared struct{}

func asItIs(ctx context.Context) context.Context { return context.WithValue(ctx, unprepared{}, true) }

// Prepare readies the store as its options say, whether or not that has been done.
func (s *Store) Prepare(ctx context.Context) error {
	if s.prepare == nil {
		return nil
	}
	err := s.prepare(asItIs(ctx))
	if err == nil {
		s.prepared.Store(true)
	}
	return err
}

func (s *Store) ensurePrepared(ctx context.Context) error {
	if s.prepared.Load() || ctx.Value(unprepared{}) != nil {
		return nil
	}
	return s.Prepare(ctx)
}

// Close releases the store, once the work in the background is done.
func (s *Store) Close() error {
	s.AwaitBackground()
	if s.embedded != nil {
		return s.embedded.Close()
	}
	return s.link.Close()
}

// Embedded reports whether the data is in the embedded store.
func (s *Store) Embedded() bool { return s.embedded != nil }

// Divided reports whether two writes, one after the other, can reach different masters.
func (s *Store) Divided() bool { return s.link.Divided() }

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

// Conflicts counts the transactions that lost a race and ran again.
func (s *Store) Conflicts() uint64 { return s.conflicts.Load() }
