// Package shared keeps every game that several members play on one record: duels, parties, co-op and races.
// It knows none of them; a [Mode] says what sets one apart.
//
// Two things keep a crowd on one record from retrying without end, and neither is a guard. A move is first
// tried on a plain read, since most presses in a crowd are refused and need no transaction. And each
// process takes its own moves on a game one at a time, so only other processes can cause a conflict.
//
// Before their first move, a player lists the game among their seats, in their own bucket. That
// list makes the result count once, and lets the deletion of their data find their name.
package shared

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

// Schema has this package's kinds.
var Schema store.Schema

var (
	// countJob ends a game at its deadline, and counts it for its players. It is named like the game's key.
	countJob = store.DeclareJob(&Schema, store.JobKind{Name: "count"})
	// The modes that belong to a channel share one kind, and each has its part under a name of its own.
	_ = store.Declare[uint64](&Schema, InChannel[together.SharedGame]())
)

// Record is a game as it is stored.
type Record[G any] struct {
	Game G `json:",inline"`
	// Counted is set once the result has reached the records of all its players.
	Counted bool `json:"counted,omitzero"`
}

// ending is a game that tells when it has ended or is set to, with zero if that is open.
type ending interface{ Ends() time.Time }

// KindOf returns a kind of record for games. It is keyed by a channel, if they have one, and the action that began one.
func KindOf[G ending](name string) store.Kind[Record[G]] {
	return store.Kind[Record[G]]{
		Name: name, Keep: together.KeptFor, Export: store.First, Crowded: true,
		Jobs: func(r *store.Record[Record[G]]) store.Jobs {
			if r.Data.Counted {
				return nil
			}
			return store.JobOf(countJob, r.Key.Owner(), r.Key.Detail()).At(r.Data.Game.Ends())
		},
	}
}

const inChannel = "game"

// InChannel returns the kind of the games that a channel plays together.
func InChannel[G ending]() store.Kind[Record[G]] { return KindOf[G](inChannel) }

// Rules is what the store needs of a game. Embedding a [together.SharedGame] gives all but Dealt.
type Rules interface {
	ending
	// Dealt reports whether there is a game of this mode.
	Dealt() bool
	Live(now time.Time) bool
	Seats() []ids.Player
	Allow(together.Needs)
	Close(now time.Time)
	Forget(player ids.Player, now time.Time)
}

// Traits is all that sets one way of playing together apart. G is its game, whose zero value is none.
type Traits[G any] struct {
	Kind store.Kind[Record[G]]
	// Count adds a game that has ended to the record of one of its players.
	Count func(p *player.Player, id ids.Player, game G)
	// Typed says that a guess which names no board may be meant for such a game.
	Typed bool
	// Visit says that taking a seat is no more than a visit, so that it does not decide a player's home server.
	Visit bool
	// Changed, if set, writes what follows from a change, in the same transaction.
	Changed func(s Games, t *store.Txn, before, after G, at time.Time)
}

// Mode keeps the games of one way of playing together.
type Mode[G any] struct {
	Traits[G]
	rules func(*G) Rules
}

// NewMode returns the mode that has those traits.
func NewMode[G any, P interface {
	*G
	Rules
}](traits Traits[G]) *Mode[G] {
	return &Mode[G]{traits, func(game *G) Rules { return P(game) }}
}

// Ref names the game with that ID in a channel. Only the games that a channel plays together are kept with it.
func (m *Mode[G]) Ref(channel ids.Channel, id ids.Action) together.Ref {
	if m.Kind.Name != inChannel {
		channel = 0
	}
	return together.Ref{Channel: channel, ID: id}
}

func (m *Mode[G]) at(ref together.Ref) store.Ref[Record[G]] {
	records := store.Records[uint64, Record[G]]{Kind: &m.Kind}
	if ref.Channel == 0 {
		return records.At(uint64(ref.ID))
	}
	return records.At(uint64(ref.Channel), ref.ID.Text())
}

// gameIn returns the zero game for a record of another mode.
func (m *Mode[G]) gameIn(r *store.Record[Record[G]]) (game G) {
	if m.rules(&r.Data.Game).Dealt() {
		return r.Data.Game
	}
	return game
}

// Read returns a game as r has it.
func (m *Mode[G]) Read(r *store.Reader, ref together.Ref) G { return m.gameIn(m.at(ref).Read(r)) }

// Game returns a game.
func (m *Mode[G]) Game(ctx context.Context, s Games, ref together.Ref) (G, error) {
	r := s.DB.Reader(ctx)
	return m.Read(r, ref), r.Err()
}

// Move applies move, a pure function, to a game, and counts the result for its players if that ends it. A move
// on the zero game can begin one, under the action's ID. The game comes back as stored, also when move refuses.
func (m *Mode[G]) Move(
	ctx context.Context, s Games, action core.Action, ref together.Ref, move func(G) (G, error),
) (G, error) {
	r, err := m.at(ref).Fetch(ctx, s.DB)
	game := m.gameIn(r)
	if err = cmp.Or(err, action.ByPlayer()); err != nil || r.Has(action.Stamp()) {
		return game, err
	}
	tried, err := m.try(move, game)
	if err == nil && !r.Exists() {
		err = s.Host(ctx, action, player.HostedGame{Game: ref})
	}
	var needs together.Needs
	if err == nil && !m.seated(game, action.Player) && m.seated(tried, action.Player) {
		needs, err = m.takeSeat(ctx, s, action, ref)
	}
	if err != nil {
		return game, err
	}
	r, err = m.at(ref).Update(ctx, s.DB, action.Stamp(), func(t *store.Txn, r *store.Record[Record[G]]) error {
		moved, err := m.try(move, m.gameIn(r))
		if err == nil {
			m.rules(&moved).Allow(needs)
			m.set(s, t, r, moved, action.At)
		}
		return err
	})
	game = m.gameIn(r)
	if rules := m.rules(&game); err == nil && !rules.Ends().IsZero() && !r.Data.Counted && !rules.Live(action.At) {
		s.DB.RunNow(ctx, func(ctx context.Context) error { return m.count(ctx, s, ref, action) })
	}
	return game, err
}

func (m *Mode[G]) try(move func(G) (G, error), game G) (G, error) {
	moved, err := move(game)
	if err == nil && !m.rules(&moved).Dealt() {
		err = together.ErrExpired
	}
	return moved, err
}

func (m *Mode[G]) seated(game G, id ids.Player) bool {
	return slices.Contains(m.rules(&game).Seats(), id)
}

// Change is a change to a game within a transaction of its channel, which takes no seat and ends no game.
func (m *Mode[G]) Change(s Games, t *store.Txn, ref together.Ref, game G, at time.Time) {
	r := m.at(ref).Open(t)
	m.set(s, t, r, game, at)
	r.Save(t, store.Stamp{At: at})
}

// Open reads and watches a game.
func (m *Mode[G]) Open(t *store.Txn, ref together.Ref) G { return m.gameIn(m.at(ref).Open(t)) }

// set gives a record its game, and writes what follows from that.
func (m *Mode[G]) set(s Games, t *store.Txn, r *store.Record[Record[G]], game G, at time.Time) {
	before := m.gameIn(r)
	r.Data.Game = game
	if !m.rules(&game).Ends().IsZero() && !r.Data.Counted {
		// The record must last until its result has been counted.
		r.Keep = 0
	}
	if m.Changed != nil && !reflect.DeepEqual(before, game) {
		m.Changed(s, t, before, game, at)
	}
}

// amend makes a change of the store's own to a game, if it exists.
func (m *Mode[G]) amend(
	ctx context.Context, s Games, ref together.Ref, now time.Time, change func(Rules, *Record[G]),
) (G, error) {
	r, err := m.at(ref).Update(ctx, s.DB, store.Stamp{At: now}, func(t *store.Txn, r *store.Record[Record[G]]) error {
		if !r.Exists() {
			return store.ErrUnchanged
		}
		game := r.Data.Game
		change(m.rules(&game), &r.Data)
		m.set(s, t, r, game, now)
		return nil
	})
	return r.Data.Game, err
}

// count ends a game whose deadline has passed, credits each of its players at most once, and lets it expire.
func (m *Mode[G]) count(ctx context.Context, s Games, ref together.Ref, cause core.Action) error {
	game, err := m.amend(ctx, s, ref, cause.At, func(game Rules, _ *Record[G]) { game.Close(cause.At) })
	if err != nil {
		return err
	}
	ends := m.rules(&game).Ends()
	// Rows derived as of an earlier time would not show the game.
	if cause.At.Before(ends) {
		cause.At = ends
	}
	err = store.Each(ctx, m.rules(&game).Seats(), func(ctx context.Context, id ids.Player) error {
		return s.Change(ctx, id, cause, func(t *store.Txn, p *players.Profile) bool {
			counts := countSeat(t, p, ref, ends)
			if counts {
				m.Count(p.Player, id, game)
			}
			return counts
		}, seats.At(id).Key)
	})
	if err == nil {
		_, err = m.amend(ctx, s, ref, cause.At, func(_ Rules, r *Record[G]) { r.Counted = true })
	}
	return err
}

func (m *Mode[G]) forget(ctx context.Context, s Games, ref together.Ref, id ids.Player, now time.Time) error {
	_, err := m.amend(ctx, s, ref, now, func(game Rules, _ *Record[G]) { game.Forget(id, now) })
	return err
}

func (m *Mode[G]) find(r *store.Reader, ref together.Ref) Rules { return m.rules(new(m.Read(r, ref))) }
