package bot

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"tilebot/internal/discord"
)

// errand is a kind of stored job that needs Discord.
type errand struct {
	// name is a plural, for the log and for the pace that processes share.
	name string
	// perSecond holds for all processes together. Between them, the errands leave some of
	// the bot's 50 calls a second to everything else.
	perSecond int
	// due returns some of the jobs that have fallen due.
	due func(ctx context.Context, now time.Time) ([]task, error)
	// expected, if set, reports whether to look now instead of at the next round.
	expected func(now time.Time) bool
	// every, if set, is the time between rounds, in place of lookEvery.
	every time.Duration
}

// task claims a job, and does it if the claim is this process's. It reports whether
// Discord has left the outcome in doubt. Its error is the store's.
type task func() (inDoubt bool, err error)

// tasksOf makes an errand's due of a function that lists jobs, and one that runs each.
func tasksOf[J any](due func(context.Context, time.Time) ([]J, error), run func(J) (bool, error)) func(context.Context, time.Time) ([]task, error) {
	return func(ctx context.Context, now time.Time) (tasks []task, _ error) {
		jobs, err := due(ctx, now)
		for _, job := range jobs {
			tasks = append(tasks, func() (bool, error) { return run(job) })
		}
		return tasks, err
	}
}

// claim returns the work of a job, or nil unless it falls to this process.
func claim[J, W any](take func(context.Context, J, time.Time) (*W, error), job J, now time.Time) (work *W, err error) {
	err = withBudget(func(ctx context.Context) (err error) {
		work, err = take(ctx, job, now)
		return err
	})
	return work, err
}

// errands is the table of jobs that the worker runs.
func (b *bot) errands() []errand {
	return []errand{
		{name: "recaps", perSecond: 20, due: tasksOf(b.store.DueRecaps, b.postRecap)},
		{name: "edits", perSecond: 10, due: tasksOf(b.store.DuePosts, b.editPost), expected: b.store.PostExpected},
		{name: "reminders", perSecond: 15, due: tasksOf(b.store.DueReminders, b.remind)},
		{name: "roles", perSecond: 1, due: tasksOf(b.store.DueCrowns, b.changeRole)},
		{name: "reviews of servers", perSecond: 1, every: reviewEvery, due: b.reviewing(b.KeepServers, b.store.DueServerReviews, b.reviewServer)},
		// These make no call of their own.
		{name: "reviews of players", perSecond: 50, every: reviewEvery, due: b.reviewing(b.KeepPlayers, b.store.DuePlayerReviews, b.reviewPlayer)},
	}
}

// work runs each errand apart, so that a long queue of one delays no other.
func (b *bot) work(ctx context.Context) {
	var all sync.WaitGroup
	for _, e := range b.errands() {
		all.Go(func() {
			b.clock.everyOrWhen(ctx, cmp.Or(e.every, lookEvery), e.expected, func() {
				b.working.RLock()
				defer b.working.RUnlock()
				// The start has warned of another app's store, once.
				if err := b.runDue(ctx, e); err != nil && ctx.Err() == nil && !errors.Is(err, errOtherApp) {
					b.log.Warn("some "+e.name+" have to wait", "error", err)
				}
			})
		})
	}
	all.Wait()
}

func (b *bot) runDue(ctx context.Context, e errand) error {
	for ctx.Err() == nil {
		tasks, err := e.due(ctx, b.clock.now())
		if len(tasks) == 0 {
			return err
		}
		if err := b.claimStore(ctx); err != nil {
			return err
		}
		// An abandoned game shows as a loss only once it has been swept. If that fails,
		// the sweeper says so, and the job is still worth doing.
		_ = b.store.Sweep(ctx, b.clock.now())
		inDoubt := true
		for batch := range slices.Chunk(tasks, e.perSecond) {
			if inDoubt {
				if err := b.checkDiscordIsUp(ctx); err != nil {
					return err
				}
			}
			if err := b.store.AwaitTurn(ctx, e.name, time.Second); err != nil {
				return err
			}
			failures, doubts := make([]error, len(batch)), make([]bool, len(batch))
			var jobs sync.WaitGroup
			for i, run := range batch {
				jobs.Go(func() { doubts[i], failures[i] = run() })
			}
			jobs.Wait()
			inDoubt, err = slices.Contains(doubts, true), cmp.Or(errors.Join(failures...), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkDiscordIsUp asks something harmless. A post into an outage may have landed for
// all that we know, and could then be tried again for only a minute.
func (b *bot) checkDiscordIsUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, workBudget)
	defer cancel()
	if _, err := b.api.Application(ctx); err != nil && (b.api.Banned() > 0 || discord.Failure(err).Status != http.StatusTooManyRequests) {
		return err
	}
	return nil
}
