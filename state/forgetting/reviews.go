package forgetting

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/retention"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/players"
)

// Review is a look at whether the data of a player or a server is still needed.
//
// Its outcome is Gone if they are away, Done if they are not, and Skipped if the time since the review before
// is to count toward no deletion. Its time must be Discord's, and not just the host's. It is settled
// as Gone if it has deleted their data.
type Review struct{ store.Job }

// review is one that is being made, on a use that is open in t.
type review struct {
	t   *store.Txn
	job store.Job
	use *store.Record[retention.Use]
	core.Outcome
}

// errDeleted ends a review that has deleted its owner's data, and so their use.
var errDeleted = fmt.Errorf("deleted: %w", store.ErrUnchanged)

// reviews returns a duty that judge carries out. An error of [store.ErrUnchanged] leaves the use as it is.
func reviews[O ~uint64](
	db *store.Store, kind store.JobKind, uses store.Records[O, retention.Use], judge func(O, review) error,
) core.Duty[Review] {
	claim := func(_ context.Context, job store.Job, _ time.Time) (*Review, error) { return &Review{job}, nil }
	settle := func(ctx context.Context, work *Review, outcome core.Outcome) (core.Result, error) {
		if !slices.Contains([]core.Result{core.Done, core.Gone, core.Skipped}, outcome.Result) {
			return core.Retry, nil
		}
		var verdict error
		id := O(work.Owner)
		_, err := uses.At(id).Update(ctx, db, store.Stamp{}, func(t *store.Txn, r *store.Record[retention.Use]) error {
			verdict = judge(id, review{t, work.Job, r, outcome})
			return verdict
		})
		if err == nil && errors.Is(verdict, errDeleted) {
			return core.Gone, nil
		}
		return core.Done, err
	}
	return core.Duty[Review]{Kind: kind, Claim: claim, Settle: settle}
}

// count brings a use up to date, and reports whether its owner has been away for keep.
func (s Forgetting) count(r review, keep time.Duration) bool {
	r.use.Requeue(r.t, r.job)
	switch use := &r.use.Data; r.Result {
	case core.Gone:
		*use = use.Absent(r.Ended, s.Outages(&r.t.Reader, r.Ended))
		return keep > 0 && use.Away() >= keep
	case core.Done:
		*use = use.Present(r.Ended)
	default:
		*use = use.Spared(r.Ended)
	}
	return false
}

// PlayerReviews is the duty of deleting the data of players who have been away for keep. Until
// then it removes their names from the servers that they have left.
func (s Forgetting) PlayerReviews(keep time.Duration) core.Duty[Review] {
	return reviews(s.DB, core.PlayerReview, players.PlayerUses, func(id ids.Player, r review) error {
		p, cause := s.OpenProfile(r.t, id), core.Action{At: r.Ended}
		switch {
		case !p.Exists() && !r.use.Data.Covers(r.Ended):
			// Nothing else is stored of them, so their reviews end.
			r.t.Erase(uint64(id))
			r.t.Drop(r.job)
			return store.ErrUnchanged
		case s.count(r, keep):
			s.erase(r.t, p, cause)
			return errDeleted
		case r.Result != core.Skipped && p.Expire(r.Ended):
			s.SaveProfile(r.t, p, cause)
		}
		return nil
	})
}

// ServerReviews is the duty of deleting the data of servers that have neither been used nor had the
// bot for keep. Only Discord's own word that one lacks the bot should make an outcome Gone.
func (s Forgetting) ServerReviews(keep time.Duration) core.Duty[Review] {
	return reviews(s.DB, core.ServerReview, players.ServerUses, func(id ids.Server, r review) error {
		switch {
		case !r.use.Exists() && !r.t.Queued(r.job):
			// Another process has just deleted it.
			return store.ErrUnchanged
		case s.count(r, keep):
			s.eraseServer(r.t, id, r.Ended)
			return errDeleted
		}
		return nil
	})
}
