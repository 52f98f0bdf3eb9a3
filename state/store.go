// Package state keeps tilebot's games, settings and leaderboards in Redis, or in
// an embedded store, which is one SQLite file. Each family of records has a
// package below this one, and a [Store] is made of them all.
//
// Every record changes through one optimistic loop, which on Redis is WATCH/MULTI, and every
// [Action] is applied at most once, however many processes share the store.
// Leaderboards are derived from the records: at once, and again by
// [Store.Sweep] should a process die in between.
//
// A method that is given an argument which cannot be right changes nothing, and
// returns an error that says what is wrong.
package state

import (
	"context"
	"io"
	"maps"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/store/redis"
	"tilebot/state/boards"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/forgetting"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/players"
	"tilebot/state/posts"
	"tilebot/state/recaps"
	"tilebot/state/reminders"
	"tilebot/state/servers"
	"tilebot/state/setups"
	"tilebot/state/shared"
)

// What another program needs to name, to play and to read a leaderboard.
type (
	// Options says where a [Store] keeps its data.
	Options = core.Options
	// Redis says how to reach Redis or Valkey.
	Redis = redis.Config
	// Action identifies one thing that someone did.
	Action = core.Action
	// PageRequest asks for one page of a leaderboard.
	PageRequest = leaderboards.PageRequest
	// Ranking names one leaderboard of a server.
	Ranking = player.Ranking
)

// The usual daily puzzle, and the usual measure.
const (
	English5 = wordle.English5
	ByStreak = player.ByStreak
)

// Store is an open store. It is safe for concurrent use.
type Store struct {
	*core.Core
	servers.Servers
	libraries.Libraries
	posts.Posts
	leaderboards.Leaderboards
	players.Players
	reminders.Reminders
	shared.Games
	boards.Boards
	cards.Cards
	recaps.Recaps
	setups.Setups
	forgetting.Forgetting
}

// modes lists the ways of playing together.
var modes = []shared.AnyMode{
	boards.Coops,
	boards.Races,
	cards.Duels,
	cards.Parties,
}

// Open connects to a store and checks that this release can read it. It writes no record.
func Open(ctx context.Context, options Options) (*Store, error) {
	c, err := core.Open(ctx, options,
		&servers.Schema, &libraries.Schema, &posts.Schema, &leaderboards.Schema, &players.Schema, &reminders.Schema,
		&shared.Schema, &boards.Schema, &cards.Schema, &recaps.Schema, &forgetting.Schema,
	)
	if err != nil {
		return nil, err
	}
	settings := servers.Servers{Core: c}
	words, edits := libraries.Libraries{Servers: settings}, posts.Posts{Servers: settings}
	ranks := leaderboards.Leaderboards{Posts: edits}
	people := players.Players{Leaderboards: ranks, Libraries: words, Withdraw: boards.Withdraw}
	games := shared.Games{Players: people, Modes: modes}
	return &Store{
		c, settings, words, edits, ranks, people, reminders.Reminders{Players: people}, games,
		boards.Boards{Games: games}, cards.Cards{Players: people}, recaps.Recaps{Players: people},
		setups.Setups{Players: people}, forgetting.Forgetting{Games: games},
	}, nil
}

// Close releases the store.
func (s *Store) Close() error { return s.DB.Close() }

// Sweep finishes what crashed or interrupted processes had left undone by now, and counts
// the games that have been abandoned by then. Any number of processes may sweep
// at once. What fails stays queued for the next sweep, and jobs that this release
// does not know stay for one that does.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	return s.DB.Sweep(ctx, now, s.Runners())
}

// Runners returns how each kind of job that only changes the store is run.
func (s *Store) Runners() store.Runners {
	runners := s.Leaderboards.Runners()
	maps.Copy(runners, s.Players.Runners())
	maps.Copy(runners, s.Games.Runners())
	maps.Copy(runners, s.Forgetting.Runners())
	return runners
}

// Settle returns once all that follows from the actions up to now is stored, such as
// a player's rows in their other servers, which an action does not wait for.
func (s *Store) Settle(ctx context.Context, now time.Time) error {
	s.DB.AwaitBackground()
	return s.Sweep(ctx, now)
}

// Export writes every record to w, and calls progress, if set, with the number so far. Bots may run meanwhile.
func (s *Store) Export(ctx context.Context, w io.Writer, progress func(records int)) error {
	return s.DB.Export(ctx, w, progress)
}

// Import reads an export of this or any earlier format into a store that holds no
// games, and rebuilds the leaderboards. It calls progress, if set, with the number of
// records written so far. No bot may run on the store meanwhile.
func (s *Store) Import(ctx context.Context, export io.Reader, progress func(records int)) error {
	s.ForgetDailyWords()
	// Abandoned games stay queued for a bot, which knows Discord's time.
	return s.DB.Import(ctx, export, progress, func(ctx context.Context) error { return s.Sweep(ctx, time.UnixMilli(0)) })
}
