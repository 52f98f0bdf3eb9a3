package state

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/store"
)

// runKeptFor is how long a channel's run of co-op words waits for the next.
const runKeptFor = 90 * 24 * time.Hour

func gatheringAt(ref together.Ref) store.Ref[gatheringRecord] {
	return gatherings.At(ref.Channel, decimal(ref.ID))
}

// Gathering returns the start of a game that the action begins in a channel.
func (a Action) Gathering(channel uint64) Gathering {
	return Gathering{Ref: GameRef{Channel: channel, ID: a.ID}, Server: a.Server, Touched: a.At}
}

// Member returns the acting player, as the games that a channel plays together know them.
func (a Action) Member() Member { return Member{ID: a.Player, Name: a.Name} }

// The zero game stands for one that does not exist.

// Coop returns a co-op game.
func (s *Store) Coop(ctx context.Context, ref GameRef) (Coop, error) {
	r, err := s.gathering(ctx, ref)
	return r.coop(), err
}

// Race returns a race.
func (s *Store) Race(ctx context.Context, ref GameRef) (Race, error) {
	r, err := s.gathering(ctx, ref)
	return r.race(), err
}

// Party returns a memory party.
func (s *Store) Party(ctx context.Context, ref GameRef) (Party, error) {
	r, err := s.gathering(ctx, ref)
	return r.party(), err
}

func (s *Store) gathering(ctx context.Context, ref GameRef) (gatheringRecord, error) {
	r, err := gatheringAt(ref).Fetch(ctx, s.db)
	if err != nil {
		return gatheringRecord{}, err
	}
	return r.Data, nil
}

// MoveCoop applies move, a pure function, to a co-op game, and counts the result for its
// players if that ends it. The game comes back as stored, also when move refuses.
func (s *Store) MoveCoop(ctx context.Context, action Action, ref GameRef, move func(Coop) (Coop, error)) (Coop, error) {
	return moveAs(ctx, s, action, ref, move, gatheringRecord.coop, (*gatheringRecord).setCoop)
}

// MoveRace is [Store.MoveCoop] for a race. A move on the zero race can begin one.
func (s *Store) MoveRace(ctx context.Context, action Action, ref GameRef, move func(Race) (Race, error)) (Race, error) {
	return moveAs(ctx, s, action, ref, move, gatheringRecord.race, (*gatheringRecord).setRace)
}

// MoveParty is [Store.MoveRace] for a memory party.
func (s *Store) MoveParty(ctx context.Context, action Action, ref GameRef, move func(Party) (Party, error)) (Party, error) {
	return moveAs(ctx, s, action, ref, move, gatheringRecord.party, (*gatheringRecord).setParty)
}

// MoveGathering is [Store.MoveCoop] for what all three games have.
func (s *Store) MoveGathering(ctx context.Context, action Action, ref GameRef, move func(Gathering) (Gathering, error)) (Gathering, error) {
	return moveAs(ctx, s, action, ref, move, gatheringRecord.gathering, func(r *gatheringRecord, g Gathering) { r.commonRecord = recordGathering(g) })
}

func moveAs[G any](ctx context.Context, s *Store, action Action, ref GameRef, move func(G) (G, error), get func(gatheringRecord) G, set func(*gatheringRecord, G)) (none G, _ error) {
	if err := s.begin(ctx, action.dated(), need(ref.Channel != 0 && ref.ID != 0, "a game's channel and ID"), need(move != nil, "a move")); err != nil {
		return none, err
	}
	r, err := s.moveGathering(ctx, action, ref, func(r gatheringRecord) (gatheringRecord, error) {
		moved, err := move(get(r))
		if set(&r, moved); err == nil && r.ref() != ref {
			err = invalid("the move has returned another game")
		}
		return r, err
	})
	return get(r), err
}

// moveGathering first tries a move on a plain read. In a crowd most moves are refused, and
// those then need no transaction.
func (s *Store) moveGathering(ctx context.Context, action Action, ref GameRef, move func(gatheringRecord) (gatheringRecord, error)) (stored gatheringRecord, err error) {
	r, err := gatheringAt(ref).Fetch(ctx, s.db)
	if err != nil {
		return stored, err
	}
	if stored = r.Data; r.Has(action.stamp()) {
		return stored, nil
	}
	tried, err := move(stored)
	if err != nil {
		return stored, err
	}
	if stored.ID == 0 {
		if err := s.host(ctx, action, player.HostedGame{Game: ref}); err != nil {
			return stored, err
		}
	}
	var needs together.Needs
	if stored.gathering().Seat(action.Player) < 0 && tried.gathering().Seat(action.Player) >= 0 {
		if needs, err = s.takeSeat(ctx, action, tried); err != nil {
			return stored, err
		}
	}
	err = s.db.TransactInLine(ctx, func(t *store.Txn) error {
		r, err := gatheringAt(ref).Open(t)
		if err != nil {
			return err
		}
		if stored = r.Data; r.Has(action.stamp()) {
			return nil
		}
		moved, err := move(stored)
		if err != nil {
			return err
		}
		moved.Contrast, moved.Text = moved.Contrast || needs.Contrast, moved.Text || needs.Text
		stored = moved
		return s.saveGathering(t, r, moved, action)
	}, r.Key)
	if err == nil && stored.Ended != 0 && !stored.Counted {
		s.promptly(ctx, func(ctx context.Context) error { return s.countGathering(ctx, countJob(ref), action.At) })
	}
	return stored, err
}

// saveGathering writes a game, with all that follows from its change.
func (s *Store) saveGathering(t *store.Txn, r *store.Record[gatheringRecord], game gatheringRecord, action Action) error {
	before := r.Data
	r.Data = game
	if due, pending := game.countDue(); pending {
		// The record must last until its result has been counted.
		r.Keep = 0
		t.Queue(countJob(game.ref()), due)
	}
	if !r.Save(t, action.stamp()) {
		return nil
	}
	switch {
	case game.Coop != nil:
		return s.followCoop(t, before, game, action)
	case game.Race != nil && game.Post != 0 && (game.Deadline != 0 || before.Post != 0):
		return s.outdate(t, game.Channel, postRecord{Shows: RacePost, Of: game.ID, Server: game.Server, Channel: game.Channel, Message: game.Post}, action.At)
	}
	return nil
}

// followCoop keeps the channel's run, and has a board that has moved taken down.
func (s *Store) followCoop(t *store.Txn, before, game gatheringRecord, action Action) error {
	channel, err := channels.At(uint64(game.Channel)).Open(t)
	if err != nil {
		return err
	}
	if channel.Data.Coop == game.ID {
		channel.Data.Run = game.coop().Run()
		channel.Save(t, store.Stamp{})
	}
	if before.Post == 0 || before.Post == game.Post {
		return nil
	}
	return s.outdate(t, game.Channel, postRecord{Shows: MovedPost, Of: before.Post, Server: game.Server, Channel: game.Channel, Message: before.Post}, action.At)
}

// OpenCoop moves a channel's live co-op board to the message that answers action, or
// begins one there. The game comes back as stored, also with a refusal.
func (s *Store) OpenCoop(ctx context.Context, action Action, channelID uint64, wish CoopWish) (game Coop, err error) {
	if err := s.begin(ctx, action.dated(), action.identified(), need(channelID != 0, "a channel"), s.checkWord(wish.Answer, wish.Language)); err != nil {
		return game, err
	}
	place, err := channels.At(channelID).Fetch(ctx, s.db)
	if err != nil {
		return game, err
	}
	if game, err = s.Coop(ctx, GameRef{Channel: channelID, ID: uint64(place.Data.Coop)}); err != nil {
		return game, err
	}
	// Moving a live board counts towards the day's games, since the message that it leaves gets a record.
	if err := s.host(ctx, action, player.HostedGame{Game: action.Gathering(channelID).Ref, Over: game.Live(action.At)}); err != nil {
		return game, err
	}
	err = s.db.TransactInLine(ctx, func(t *store.Txn) error {
		channel, err := channels.At(channelID).Open(t)
		if err != nil {
			return err
		}
		r, err := gatheringAt(GameRef{Channel: channelID, ID: uint64(channel.Data.Coop)}).Open(t)
		if err != nil {
			return err
		}
		if game = r.Data.coop(); channel.Has(action.stamp()) {
			return nil
		}
		if game, err = game.BringUp(action.Gathering(channelID), wish, channel.Data.Run); err != nil {
			return err
		}
		if game.Ref != r.Data.ref() {
			r = gatheringAt(game.Ref).New(gatheringRecord{})
		}
		channel.Data.Coop = id(game.ID)
		channel.Save(t, action.stamp())
		brought := r.Data
		brought.setCoop(game)
		return s.saveGathering(t, r, brought, Action{At: action.At})
	}, channels.At(channelID).Key)
	return game, err
}

// countDue returns when a game is to be counted, and whether that is still to come.
func (r gatheringRecord) countDue() (time.Time, bool) {
	due := cmp.Or(r.Ended, r.Deadline)
	return due.Time(), due != 0 && !r.Counted
}
