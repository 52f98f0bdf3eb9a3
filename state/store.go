// Package state keeps tilebot's games, settings and leaderboards in Redis, or in
// an embedded store that speaks the same protocol.
//
// Every record changes through one optimistic WATCH/MULTI loop, and every
// [Action] is applied at most once, however many processes share the store.
// Leaderboards are derived from the records: at once, and again by
// [Store.Sweep] should a process die in between.
//
// A method that is given an argument which cannot be right changes nothing, and
// returns an error that says what is wrong.
package state

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"tilebot/internal/store"
)

// Format is the version of the records and exports that this release writes.
const Format = store.Format

var (
	// ErrUnavailable means that the store could not be reached in time, and that
	// the action changed nothing.
	ErrUnavailable = store.ErrUnavailable
	// ErrUncertain means that the store went away during a commit: the action was
	// applied once or not at all.
	ErrUncertain = store.ErrUncertain
)

// Action identifies one thing that someone did, and when and where they did it.
type Action struct {
	// ID is the same each time that the action is delivered.
	ID uint64
	// At is the time by which the rules judge the action.
	At     time.Time
	Player uint64
	// Server is zero outside the servers that have the bot.
	Server uint64
	// Name is the player's display name there.
	Name string
	// Press, if set, is the same for the two actions of a double click.
	Press uint64

	// server is set by [Store.Audience].
	server *store.Record[serverRecord]
}

func (a Action) press() uint64 { return cmp.Or(a.Press, a.ID) }

func (a Action) stamp() store.Stamp { return store.Stamp{ID: a.ID, At: a.At} }

// Store is an open store. It is safe for concurrent use.
type Store struct {
	db   *store.Store
	zone *time.Location
	log  *slog.Logger
	// See [Options].
	beats, noFreezes bool
	languages        *Languages
	shardCount       int
	shardIDs         []int

	upgraded      atomic.Bool
	lastBeat      atomic.Pointer[time.Time]
	known         atomic.Pointer[foundation]
	losses        atomic.Uint64
	postsExpected expected
}

// Open connects to a store and checks that this release can read it. It writes
// no record; see [Store.Prepare].
func Open(ctx context.Context, options Options) (*Store, error) {
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	db, err := store.Open(ctx, store.Options{
		Redis: store.Redis(options.Redis), Dir: options.Dir, Existing: options.Existing, Patient: options.Patient,
		Log: log, Schema: schema, Jobs: slices.Collect(maps.Keys(jobTable)), Backlogs: []store.JobKind{jobRemind, jobReviewPlayer, jobReviewServer},
	})
	if err != nil {
		return nil, err
	}
	return &Store{
		db: db, zone: cmp.Or(options.Zone, time.UTC), log: log, noFreezes: options.NoFreezes, languages: options.Languages,
		beats: options.Beats, shardCount: options.ShardCount, shardIDs: options.ShardIDs,
	}, nil
}

// Close releases the store.
func (s *Store) Close() error { return s.db.Close() }

// Embedded reports whether the data is in the embedded store.
func (s *Store) Embedded() bool { return s.db.Embedded() }

// Watch blocks until ctx ends, and returns nil, or until the embedded store can
// no longer keep its data in its file, and returns why. The process should then end.
func (s *Store) Watch(ctx context.Context) error { return s.db.Watch(ctx) }

// Ping reports whether the store answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Probe returns what would keep a move from counting now. It writes to every master,
// and leaves no trace.
func (s *Store) Probe(ctx context.Context) error { return s.db.Probe(ctx) }

// Inspection is what a store says about itself.
type Inspection struct {
	// Description names the kind of store and its version.
	Description string
	// Risks lists the settings that can cost games, each with what to mend.
	Risks []string
	// Unknown says why the settings could not be read, if they could not.
	Unknown error
}

// Inspect asks each Redis master for its version, persistence and eviction policy.
func (s *Store) Inspect(ctx context.Context) Inspection {
	found := s.db.Inspect(ctx)
	return Inspection{found.Description, found.Risks, found.Unknown}
}

// AwaitTurn blocks until the caller may go ahead with the named activity, which
// all processes together do at most once per gap.
func (s *Store) AwaitTurn(ctx context.Context, name string, gap time.Duration) error {
	if err := s.begin(ctx, need(name != "", "the activity's name"), checkSpan("the gap", gap)); err != nil {
		return err
	}
	return s.db.Pace(ctx, name, gap)
}

// Exclusively runs work once no other process is running work of that name. If
// a process dies, the next goes ahead within 15 seconds. work's context ends
// should another process take over.
func (s *Store) Exclusively(ctx context.Context, name string, work func(context.Context) error) error {
	if err := s.begin(ctx, need(name != "", "the work's name"), need(work != nil, "the work")); err != nil {
		return err
	}
	return s.db.Exclusively(ctx, name, work)
}

// Counters tells how a store is doing.
type Counters struct {
	// Conflicts counts the transactions that lost a race and ran again.
	Conflicts uint64
	// Backlog is the work that the latest sweep found waiting.
	Backlog int64
	// Losses counts the times that the store was found to have lost data.
	Losses uint64
}

// Counters returns this process's figures.
func (s *Store) Counters() Counters {
	return Counters{s.db.Conflicts(), s.db.Backlog(), s.losses.Load()}
}
