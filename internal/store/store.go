// Package store is the engine under tilebot's data: the transaction loop, records, the queues of jobs, and
// export, import and upgrade. It knows no game; a [Schema] tells it what is stored. Below it, backend is what it
// needs of a store, which redis and sqlite provide; form is a record's JSON, and exportfile an export's.
//
// A key is KIND:OWNER[:…], in a bucket: a hash of the owner's ID modulo 256. A transaction leaves
// its bucket only in a store that is not [Store.Divided], so the same code runs on Redis Cluster.
// Only export, import and an upgrade scan.
//
// A record is JSON: {"v": format, "rev": revision, "did": actions, "data": …}. It lists the actions that
// reached it in the last 15 minutes, even those that changed nothing. That covers a repeated delivery,
// and an EXEC whose reply was lost. A record of a newer format is refused, never overwritten.
package store

import (
	"cmp"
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

	"tilebot/internal/store/backend"
	"tilebot/internal/store/redis"
	"tilebot/internal/store/sqlite"
)

// Format is the version of the records and exports that this release writes.
const Format = 3

var (
	// ErrUnavailable means that the store could not be reached in time, and that
	// nothing was changed.
	ErrUnavailable = backend.ErrUnavailable
	// ErrUncertain means that a commit was applied once or not at all: the store went
	// away during it, or no replica has confirmed it.
	ErrUncertain = backend.ErrUncertain
	// ErrNewerFormat means that a later release of tilebot wrote the data.
	ErrNewerFormat = errors.New("the data was written by a newer tilebot; upgrade this one")
	// ErrImportUnfinished means that the store holds only part of an export.
	ErrImportUnfinished = errors.New("an import into this store did not finish; run tilebot import again")
)

// Options says where a [Store] keeps its data, and what that is.
type Options struct {
	// Redis is the server to use. With none set, the embedded store in Dir is.
	Redis redis.Config
	Dir   string
	// Existing keeps an embedded store from being made, and Patient waits for a Redis that may be starting up.
	Existing, Patient bool
	// Guest opens an existing embedded store beside any bot that runs on it. A guest never upgrades one.
	Guest bool
	// Log must be set.
	Log     *slog.Logger
	Schemas []*Schema
	// Prepare, if set, readies the store. It runs before this process first writes.
	Prepare func(context.Context) error
}

// Store is an open store. It is safe for concurrent use.
type Store struct {
	backend backend.Backend
	// file is the backend too, if that is the embedded store.
	file     *sqlite.DB
	dir      string
	log      *slog.Logger
	schema   *Schema
	prepare  func(context.Context) error
	prepared atomic.Bool

	upgrading sync.Mutex
	// verifying holds back sweeps. The log cannot be folded meanwhile, and they would add gigabytes to it.
	verifying sync.RWMutex
	backups   backups
	lines     lines
	expected  expected
	// background counts the work that no action waits for.
	background *semaphore.Weighted

	conflicts atomic.Uint64
	backlog   atomic.Int64
}

// Open connects to a store and checks that this release can read it. It writes no record.
func Open(ctx context.Context, options Options) (*Store, error) {
	s := &Store{
		dir: options.Dir, log: options.Log, schema: joined(options.Schemas), prepare: options.Prepare,
		lines: lines{byKey: map[Key]*line{}}, background: semaphore.NewWeighted(mostInBackground),
	}
	if err := s.connect(ctx, options); err != nil {
		return nil, err
	}
	if _, err := Meta.Fetch(ctx, s); err != nil {
		// A file that has failed says why as it is closed.
		return nil, cmp.Or(s.Close(), err)
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, options Options) (err error) {
	if err := options.Redis.Check(); err != nil {
		return err
	}
	if options.Redis.Configured() {
		s.backend, err = redis.Dial(ctx, options.Redis, options.Patient, s.log)
		return err
	}
	if options.Dir == "" {
		return errors.New("the store needs a Redis address or a data directory, and has neither")
	}
	if path := sqlite.Path(options.Dir); options.Existing || options.Guest {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("no bot has made %s yet; check TILEBOT_DATA_DIR: %w", path, fs.ErrNotExist)
		}
	}
	s.file, err = sqlite.Open(ctx, sqlite.Options{Dir: options.Dir, Guest: options.Guest, Log: s.log})
	s.backend = s.file
	return withWayBack(err, s.dir)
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

// Close releases the store, once the work in the background is done. If the embedded store has failed, it says why.
func (s *Store) Close() error {
	s.AwaitBackground()
	return withWayBack(s.backend.Close(), s.dir)
}

// Embedded reports whether the data is in the embedded store.
func (s *Store) Embedded() bool { return s.file != nil }

// Divided reports whether two writes, one after the other, can reach different masters.
func (s *Store) Divided() bool { return s.backend.Layout().Divided }

// Played tells the store the time of an interaction. The embedded store's records expire by such times alone.
func (s *Store) Played(at time.Time) {
	if s.file != nil {
		s.file.Played(at)
	}
}

// Failed blocks until ctx ends, and returns nil, or until the embedded store can
// no longer keep its data in its file, and returns why.
func (s *Store) Failed(ctx context.Context) error {
	if s.file == nil {
		<-ctx.Done()
		return nil
	}
	return withWayBack(s.file.Failed(ctx), s.dir)
}

// Conflicts counts the transactions that lost a race and ran again.
func (s *Store) Conflicts() uint64 { return s.conflicts.Load() }
