package forgetting

import (
	"context"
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

// review makes one on a use that is open in t, and reports whether it has deleted its owner's data.
// An error of [store.ErrUnchanged] leaves the use as it is.
type review func(t *store.Txn, job store.Job, use *store.Record[retention.Use], outcome core.Outcome) (deleted bool, _ error)

func reviews[O ~uint64](db *store.Store, kind store.JobKind, uses store.Records[O, retention.Use], review review) core.Duty[Review] {
	claim := func(_ context.Context, job store.Job, _ time.Time) (*Review, error) { return &Review{job}, nil }
	settle := func(ctx context.Context, work *Review, outcome core.Outcome) (core.Result, error) {
		if !slices.Contains([]core.Result{core.Done, core.Gone, core.Skipped}, outcome.Result) {
			return core.Retry, nil
		}
		deleted := false
		_, err := uses.At(O(work.Owner)).Update(ctx, db, store.Stamp{}, func(t *store.Txn, use *store.Record[retention.Use]) (err error) {
			deleted, err = review(t, work.Job, use, outcome)
			return err
		})
		if deleted && err == nil {
			return core.Gone, nil
		}
		return core.Done, err
	}
	return core.Duty[Review]{Kind: kind, Claim: claim, Settle: settle}
}

// count brings a use up to date, and reports whether its owner has been away for keep.
func (s Forgetting) count(t *store.Txn, job store.Job, use *store.Record[retention.Use], outcome core.Outcome, keep time.Duration) bool {
	use.Requeue(t, job)
	switch now := outcome.Ended; outcome.Result {
	case core.Gone:
		use.Data = use.Data.Absent(now, s.Outages(&t.Reader, now))
		return keep > 0 && use.Data.Away() >= keep
	case core.Done:
		use.Data = use.Data.Present(now)
	default:
		use.Data = use.Data.Spared(now)
	}
	return false
}

// PlayerReviews is the duty of deleting the data of players who have been away for keep. Until
// then it removes their names from the servers that they have left.
func (s Forgetting) PlayerReviews(keep time.Duration) core.Duty[Review] {
	return reviews(s.DB, core.PlayerReview, players.PlayerUses, func(t *store.Txn, job store.Job, use *store.Record[retention.Use], outcome core.Outcome) (bool, error) {
		p, cause := s.OpenProfile(t, ids.Player(job.Owner)), core.Action{At: outcome.Ended}
		switch {
		case !p.Exists() && !use.Data.Covers(cause.At):
			// Nothing else is stored of them, so their reviews end.
			t.Erase(job.Owner)
			t.Drop(job)
			return false, store.ErrUnchanged
		case s.count(t, job, use, outcome, keep):
			s.erase(t, p, cause)
			return true, store.ErrUnchanged
		case outcome.Result != core.Skipped && p.Expire(cause.At):
			s.SaveProfile(t, p, cause)
		}
		return false, nil
	})
}

// ServerReviews is the duty of deleting the data of servers that have neither been used nor had the
// bot for keep. Only Discord's own word that one lacks the bot should make an outcome Gone.
func (s Forgetting) ServerReviews(keep time.Duration) core.Duty[Review] {
	return reviews(s.DB, core.ServerReview, players.ServerUses, func(t *store.Txn, job store.Job, use *store.Record[retention.Use], outcome core.Outcome) (bool, error) {
		switch {
		case !use.Exists() && !t.Queued(job):
			// Another process has just deleted it.
			return false, store.ErrUnchanged
		case s.count(t, job, use, outcome, keep):
			s.eraseServer(t, ids.Server(job.Owner), outcome.Ended)
			return true, store.ErrUnchanged
		}
		return false, nil
	})
}
