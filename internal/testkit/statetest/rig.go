// Package statetest is the rig on which the packages of state are tested: an open store, a clock
// that the test moves, players who act, and a way around the store to see what it holds.
//
// Those packages must have only external tests. One test inside a package has all that
// imports it compiled again for that test, which takes many seconds.
package statetest

import (
	"bytes"
	"cmp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/state"
)

// Server is where players act unless a test says otherwise, and Channel and Post are where they play together.
const (
	Server  = 900
	Channel = 800
	Post    = 700
)

// Day is how long one lasts in UTC.
const Day = 24 * time.Hour

// ConfirmAfter is how much later a Cluster or a Sentinel's master compares rows with their record.
const ConfirmAfter = time.Minute

// Streaks is the leaderboard of the usual puzzle's streaks.
var Streaks = player.Ranking{Measure: player.ByStreak, Puzzle: wordle.English5}

// Rig is a store under test, with what it takes to act on it.
type Rig struct {
	*state.Store
	T       *testing.T
	Options state.Options
	// Now is the time of the next action. It starts at noon, UTC, on 10 June 2026.
	Now time.Time
}

// lastID is shared by all rigs, since they may share a store or copy one. It starts above the fixtures' IDs.
var lastID atomic.Uint64

// NewID returns one that no action has had.
func NewID() ids.Action { return ids.Action(100_000 + lastID.Add(1)) }

var quietRedis = sync.OnceFunc(logging.Disable)

// New returns a rig on an empty embedded store.
func New(t *testing.T) *Rig {
	t.Helper()
	return With(t, state.Options{})
}

// With returns a rig on the store that options name, or else on an empty embedded one.
func With(t *testing.T, options state.Options) *Rig {
	t.Helper()
	quietRedis()
	options.Dir = cmp.Or(options.Dir, t.TempDir())
	b := &Rig{T: t, Options: options, Now: time.UnixMilli(1781092800000)}
	b.open()
	t.Cleanup(func() { b.Must(b.Close()) })
	return b
}

func (b *Rig) open() {
	b.T.Helper()
	opened, err := state.Open(b.T.Context(), b.Options)
	b.Must(err)
	b.Store = opened
}

// Reopen stands for a restart of the bot.
func (b *Rig) Reopen() {
	b.T.Helper()
	b.Must(b.Close())
	b.open()
}

// Must ends the test on an error.
func (b *Rig) Must(err error) {
	b.T.Helper()
	if err != nil {
		b.T.Fatal(err)
	}
}

// Pass lets time pass.
func (b *Rig) Pass(d time.Duration) { b.Now = b.Now.Add(d) }

// Today returns the date in UTC.
func (b *Rig) Today() calendar.Date { return calendar.DateOf(b.Now, time.UTC) }

// SweepAll finishes all that is due, and lets the minutes pass in which a cluster confirms it.
func (b *Rig) SweepAll() {
	b.T.Helper()
	for range 3 {
		b.Must(b.Settle(b.T.Context(), b.Now))
		b.Pass(ConfirmAfter)
	}
}

// Exported returns an export of the store.
func (b *Rig) Exported() *bytes.Buffer {
	b.T.Helper()
	b.DB.AwaitBackground()
	var export bytes.Buffer
	b.Must(b.Export(b.T.Context(), &export, nil))
	return &export
}

// Copy returns a rig at the same time on a new store of the same sort, which has imported this one's export.
func (b *Rig) Copy() *Rig {
	b.T.Helper()
	options := b.Options
	options.Dir, options.Redis.KeyPrefix = "", "copy"+NewID().Text()+":"
	copied := With(b.T, options)
	copied.Now = b.Now
	b.Must(copied.Import(b.T.Context(), b.Exported(), nil))
	return copied
}

// ErrorOf returns the error of a call whose result is not needed.
func ErrorOf[T any](_ T, err error) error { return err }

// Mapped returns what each of items comes to.
func Mapped[From, To any](items []From, to func(From) To) (mapped []To) {
	for _, item := range items {
		mapped = append(mapped, to(item))
	}
	return mapped
}
