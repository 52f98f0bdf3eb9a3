package state

import (
	"context"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/store"
)

// Duel is a duel as stored. The zero Duel is none.
type Duel struct {
	memory.Duel
	// Revision changes whenever the duel does.
	Revision int64
}

// Duel returns a duel.
func (s *Store) Duel(ctx context.Context, id uint64) (Duel, error) {
	r, err := duels.At(id).Fetch(ctx, s.db)
	if err != nil {
		return Duel{}, err
	}
	return Duel{r.Data.duel(), r.Revision}, nil
}

// MoveDuel applies move, a pure function, to a duel, and counts the result for
// both players if that decides it. A duel has the ID of the action that begins it, and then
// reaches move as the zero one. The duel comes back as stored, also when move refuses.
func (s *Store) MoveDuel(ctx context.Context, action Action, id uint64, move func(DuelGame) (DuelGame, error)) (duel Duel, err error) {
	if err := s.begin(ctx, need(id != 0, "a duel's ID"), need(move != nil, "a move")); err != nil {
		return duel, err
	}
	if id == action.ID {
		if _, err := move(DuelGame{}); err != nil {
			return duel, err
		}
		if err := s.host(ctx, action, player.HostedGame{Game: GameRef{ID: id}}); err != nil {
			return duel, err
		}
	}
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := duels.At(id).Open(t)
		if err != nil {
			return err
		}
		if duel = (Duel{r.Data.duel(), r.Revision}); r.Has(action.stamp()) {
			return nil
		}
		moved, err := move(duel.Duel)
		if err != nil {
			return err
		}
		if moved.Decided() {
			// The record must last until its result has been counted.
			r.Keep = 0
			t.Queue(duelJob(id), action.At)
		}
		r.Data = recordDuel(moved)
		r.Save(t, action.stamp())
		duel = Duel{moved, r.Revision}
		return nil
	}, duels.At(id).Key)
	if err == nil && duel.Decided() {
		s.promptly(ctx, func(ctx context.Context) error { return s.countDuel(ctx, duelJob(id), action.At) })
	}
	return duel, err
}

func duelJob(id uint64) store.Job { return store.Job{Kind: jobDuel, Owner: id} }

// duelJobs has a duel counted if it is kept for good, as only an uncounted one is.
func duelJobs(r *store.Record[duelRecord]) (store.Jobs, error) {
	if r.Keep != 0 {
		return nil, nil
	}
	return store.Jobs{duelJob(r.Key.Owner()): {}}, nil
}

// countDuel credits both players, each at most once, and lets the duel expire.
func (s *Store) countDuel(ctx context.Context, job store.Job, now time.Time) error {
	id := job.Owner
	duel, err := s.Duel(ctx, id)
	if err != nil {
		return err
	}
	if duel.Decided() {
		for _, duellist := range duel.Players {
			err := s.credit(ctx, duellist.ID, duel.Touched, now, func(_ *store.Txn, p *profile) error {
				p.Credit(duellist.ID, duel.Duel)
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := duels.At(id).Open(t)
		if err != nil {
			return err
		}
		if r.Exists() {
			r.PutBack(t)
		}
		t.Drop(job)
		return nil
	}, duels.At(id).Key)
}
