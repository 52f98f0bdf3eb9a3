// Package forgetting deletes data: a player's when they ask, and a player's or a server's once it is no longer needed.
//
// Each player and server has a review queued for as long as anything of theirs is stored. A use puts it off:
// that is written before the move, at most once a day for a server and once a week for a player. A deletion
// watches the same record, so a move comes wholly before it or wholly after. Reviews count how long someone
// has been away, and the last one deletes their data.
//
// A channel's records are left to expire. The only one that lasts over a few days holds two numbers.
package forgetting

import (
	"context"
	"errors"

	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
	"tilebot/state/shared"
)

// Forgetting does that.
type Forgetting struct{ shared.Games }

// ErrBoardsPending means that a player's records are deleted, but that some of
// their leaderboard rows wait for the next sweep.
var ErrBoardsPending = errors.New("some leaderboard rows are still to be removed")

// Erase deletes the acting player's records and takes them off every leaderboard, and out
// of the games that they have played with a channel.
func (s Forgetting) Erase(ctx context.Context, action core.Action) error {
	if err := action.ByPlayer(); err != nil {
		return err
	}
	var p *players.Profile
	var leaving []store.Job
	err := s.DB.Transact(ctx, func(t *store.Txn) error {
		p = s.OpenProfile(t, action.Player)
		if p.Has(action) || action.At.Before(p.Erased) {
			s.Repeat(t, p, action)
		} else {
			leaving = s.erase(t, p, action)
		}
		return nil
	}, players.Records.At(action.Player).Key)
	if err != nil {
		return err
	}
	forgotten := s.DB.RunNow(ctx, func(ctx context.Context) error {
		return store.Each(ctx, leaving, func(ctx context.Context, job store.Job) error {
			return s.Forget(ctx, job, action.At)
		})
	})
	if !forgotten || p.RowsPending() {
		return ErrBoardsPending
	}
	return nil
}

// erase deletes a player's records, and returns the jobs that take their name out of shared games.
func (s Forgetting) erase(t *store.Txn, p *players.Profile, action core.Action) []store.Job {
	leaving := shared.Leave(t, p.ID, action.At)
	p.Erase(action.At)
	t.Erase(uint64(p.ID))
	s.SaveProfile(t, p, action)
	t.Drop(store.JobOf(core.PlayerReview, p.ID))
	return leaving
}
