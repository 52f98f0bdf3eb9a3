package statetest

import (
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/forgetting"
)

// Due returns the jobs of a kind that have fallen due.
func (b *Rig) Due(kind store.JobKind) []store.Job {
	b.T.Helper()
	due, err := b.DB.Due(b.T.Context(), b.Now, kind)
	b.Must(err)
	return due
}

// Claim returns the work that several workers get, which all look for a duty's due jobs at once.
func Claim[W any](b *Rig, duty core.Duty[W]) []*W {
	b.T.Helper()
	const workers = 4
	b.DB.AwaitBackground()
	ctx, due := b.T.Context(), b.Due(duty.Kind)
	if duty.Sift != nil {
		sifted, err := duty.Sift(ctx, due, b.Now)
		b.Must(err)
		due = sifted
	}
	claims := make([]*W, workers*len(due))
	var group errgroup.Group
	for i := range claims {
		group.Go(func() (err error) {
			claims[i], err = duty.Claim(ctx, due[i/workers], b.Now)
			return err
		})
	}
	b.Must(group.Wait())
	return slices.DeleteFunc(claims, func(work *W) bool { return work == nil })
}

// ClaimOne lets time pass, and returns the one piece of work that is then due.
func ClaimOne[W any](b *Rig, duty core.Duty[W], after time.Duration) *W {
	b.T.Helper()
	b.Pass(after)
	claims := Claim(b, duty)
	if len(claims) != 1 {
		b.T.Fatalf("%d jobs of the kind %q were handed out, want one", len(claims), duty.Kind.Name)
	}
	return claims[0]
}

// WantNoneDue lets time pass, and checks that no job of a kind is then due.
func (b *Rig) WantNoneDue(kind store.JobKind, after time.Duration) {
	b.T.Helper()
	b.Pass(after)
	if due := b.Due(kind); len(due) > 0 {
		b.T.Fatalf("%v are due", due)
	}
}

// Settle ends a piece of work with a result, and returns what has become of its job.
func Settle[W any](b *Rig, duty core.Duty[W], work *W, result core.Result) core.Result {
	b.T.Helper()
	settled, err := duty.Settle(b.T.Context(), work, core.Outcome{Result: result, Began: b.Now, Ended: b.Now})
	b.Must(err)
	return settled
}

// KeepServers and KeepPlayers are how long the rig's reviews keep the data of those who are away.
const (
	KeepServers = 30 * Day
	KeepPlayers = 730 * Day
)

// Review makes one review, whether or not it is due, and reports whether it has deleted its owner's data.
func (b *Rig) Review(duty core.Duty[forgetting.Review], owner uint64, found core.Result, at time.Time) (bool, error) {
	review := &forgetting.Review{Job: store.JobOf(duty.Kind, owner)}
	result, err := duty.Settle(b.T.Context(), review, core.Outcome{Result: found, Began: at, Ended: at})
	return result == core.Gone, err
}

func (b *Rig) reviewDue(duty core.Duty[forgetting.Review], away func(uint64) bool) (deleted []uint64) {
	b.T.Helper()
	b.DB.AwaitBackground()
	for _, job := range b.Due(duty.Kind) {
		found := core.Done
		if away(job.Owner) {
			found = core.Gone
		}
		gone, err := b.Review(duty, job.Owner, found, b.Now)
		b.Must(err)
		if gone {
			deleted = append(deleted, job.Owner)
		}
	}
	slices.Sort(deleted)
	return deleted
}

// ReviewServers lets time pass, and makes the reviews that are then due, for a bot that has been
// removed from some servers. It returns those that are deleted.
func (b *Rig) ReviewServers(after time.Duration, removed ...uint64) []uint64 {
	b.T.Helper()
	b.Pass(after)
	return b.reviewDue(b.ServerReviews(KeepServers), func(server uint64) bool { return slices.Contains(removed, server) })
}

// ReviewPlayers lets time pass, makes the reviews that are then due, and returns the players who are deleted.
func (b *Rig) ReviewPlayers(after time.Duration) []uint64 {
	b.T.Helper()
	b.Pass(after)
	return b.reviewDue(b.PlayerReviews(KeepPlayers), func(uint64) bool { return true })
}

// Queue puts a job on its queue, as a process does that has fallen behind the others.
func (b *Rig) Queue(job store.Job, due time.Time) {
	b.T.Helper()
	b.Must(b.DB.Commit(b.T.Context(), func(t *store.Txn) { t.Queue(job, due) }))
}
