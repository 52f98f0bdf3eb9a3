package state

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/together"
	"tilebot/internal/store"
)

// A game that a channel plays together is in that channel's bucket, and each of its players
// lists it among their seats. The list makes its result count once, and lets the deletion
// of their data find their name.

// takeSeat comes before the move that puts the acting player in a game. It returns what
// they need of its board.
func (s *Store) takeSeat(ctx context.Context, action Action, game gatheringRecord) (needs together.Needs, err error) {
	list := seats.At(action.Player)
	// The action has yet to reach the game, so it must not count as a repeat here.
	action.ID = 0
	err = s.act(ctx, action, toPlay, func(a *actor) error {
		r, err := list.Open(a.t)
		if err != nil {
			return err
		}
		r.Data = recordSeats(seatsOf(r.Data).With(game.ref(), action.At))
		r.Save(a.t, store.Stamp{})
		if needs = a.Settings.Needs(); game.Party == nil {
			a.Together.Use(game.ref(), action.At)
		}
		return nil
	}, list.Key)
	return needs, err
}

// UseGame notes that the acting player has gone back to a race or a co-op game, so that their
// next guess is not taken for another board's. It returns their settings.
func (s *Store) UseGame(ctx context.Context, action Action, ref GameRef) (settings Settings, err error) {
	action.ID = 0
	err = s.act(ctx, action, toLook, func(a *actor) error {
		a.Together.Use(ref, action.At)
		settings = a.Settings
		return nil
	})
	return settings, err
}

func countJob(game together.Ref) store.Job {
	return store.Job{Kind: jobCount, Owner: game.Channel, Detail: decimal(game.ID)}
}

func gatheringJobs(r *store.Record[gatheringRecord]) (store.Jobs, error) {
	if due, pending := r.Data.countDue(); pending {
		return store.Jobs{countJob(r.Data.ref()): due}, nil
	}
	return nil, nil
}

// countGathering ends a game whose deadline has passed, credits each of its players at
// most once, and lets it expire.
func (s *Store) countGathering(ctx context.Context, job store.Job, now time.Time) error {
	ref := together.Ref{Channel: job.Owner}
	if _, err := fmt.Sscan(job.Detail, &ref.ID); err != nil {
		return fmt.Errorf("job %s is damaged", job)
	}
	game, err := s.gathering(ctx, ref)
	if err == nil && game.Ended == 0 {
		game, err = s.amend(ctx, ref, now, func(_ *store.Txn, r *gatheringRecord) { r.commonRecord = recordGathering(r.gathering().Close(now)) })
	}
	if err != nil {
		return err
	}
	if game.ID == 0 {
		return s.db.Finish(ctx, job)
	}
	outcome := game.outcome()
	var credits errgroup.Group
	credits.SetLimit(deriveAtOnce)
	for _, result := range outcome.Results {
		credits.Go(func() error { return s.countResult(ctx, game.gathering(), outcome, result, now) })
	}
	if err := credits.Wait(); err != nil {
		return err
	}
	_, err = s.amend(ctx, ref, now, func(t *store.Txn, r *gatheringRecord) {
		r.Counted = true
		t.Drop(job)
	})
	return err
}

// amend makes a change of the store's own to a game, if it exists.
func (s *Store) amend(ctx context.Context, ref together.Ref, now time.Time, change func(*store.Txn, *gatheringRecord)) (game gatheringRecord, err error) {
	err = s.db.TransactInLine(ctx, func(t *store.Txn) error {
		r, err := gatheringAt(ref).Open(t)
		if game = (gatheringRecord{}); err != nil || !r.Exists() {
			return err
		}
		game = r.Data
		change(t, &game)
		return s.saveGathering(t, r, game, Action{At: now})
	}, gatheringAt(ref).Key)
	return game, err
}

func (s *Store) countResult(ctx context.Context, game together.Gathering, outcome together.Outcome, result together.Result, now time.Time) error {
	if result.ID == 0 {
		return nil
	}
	return s.credit(ctx, result.ID, game.Ended, now, func(t *store.Txn, p *profile) error {
		r, err := seats.At(result.ID).Open(t)
		if err != nil {
			return err
		}
		if list := seatsOf(r.Data); list.Count(game.Ref) {
			r.Data = recordSeats(list)
			r.Save(t, store.Stamp{})
			p.Count(game, outcome, result)
		}
		return nil
	})
}

const forgetDetail = "%d:%d"

// leaveSeats queues the removal of a player's name from each game that they have a seat in.
func leaveSeats(t *store.Txn, playerID uint64, now time.Time) ([]store.Job, error) {
	r, err := seats.At(playerID).Open(t)
	if err != nil {
		return nil, err
	}
	return mapped(r.Data, func(seat seatRecord) store.Job {
		job := store.Job{Kind: jobForget, Owner: playerID, Detail: fmt.Sprintf(forgetDetail, seat.Channel, seat.ID)}
		t.Queue(job, now)
		return job
	}), nil
}

func (s *Store) forgetMember(ctx context.Context, job store.Job, now time.Time) error {
	var ref together.Ref
	if _, err := fmt.Sscanf(job.Detail, forgetDetail, &ref.Channel, &ref.ID); err != nil {
		return fmt.Errorf("job %s is damaged", job)
	}
	_, err := s.amend(ctx, ref, now, func(_ *store.Txn, r *gatheringRecord) {
		if r.Race != nil {
			r.setRace(r.race().Without(job.Owner, now))
		}
		r.commonRecord = recordGathering(r.gathering().Forget(job.Owner))
	})
	if err != nil {
		return err
	}
	return s.db.Finish(ctx, job)
}
