package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// lookEvery is how often the store is asked for work that has fallen due.
const lookEvery = 10 * time.Second

// worker runs one kind of stored job that needs Discord.
type worker struct {
	duty
	// name is a plural, for the log and for the pace that processes share.
	name string
	// perSecond holds for all processes together. Between them, the workers leave some of
	// the bot's 50 calls a second to everything else.
	perSecond int
	// every, if set, is the least time between rounds.
	every time.Duration
	// afterSweep is for work that reads leaderboards and cannot be put right later.
	afterSweep bool
}

// duty is a [core.Duty] together with how the bot does it.
type duty struct {
	kind store.JobKind
	sift func(ctx context.Context, due []store.Job, now time.Time) ([]store.Job, error)
	// run claims a job, and does it if the claim is this process's. It reports whether
	// Discord has left the outcome in doubt. Its error is the store's.
	run func(store.Job) (inDoubt bool, err error)
}

type tally func(core.Result)

// doing joins a duty to the function that does its work, and names one piece of that in the log.
// count, if set, learns what has become of each. Work that is claimed and not done is missed, so it
// runs to its end even during a stop.
func doing[W any](b *bot, d core.Duty[W], noun string, do func(context.Context, *W) error, count tally) duty {
	return duty{d.Kind, d.Sift, func(job store.Job) (inDoubt bool, err error) {
		work, err := getWithBudget(func(ctx context.Context) (*W, error) { return d.Claim(ctx, job, b.clock.now()) })
		if work == nil {
			return false, err
		}
		began := b.clock.now()
		failure := withBudget(func(ctx context.Context) error { return do(ctx, work) })
		outcome := outcomeOf(failure)
		outcome.Began, outcome.Ended = began, b.clock.now()
		return outcome.InDoubt, withBudget(func(ctx context.Context) error {
			result, err := d.Settle(ctx, work, outcome)
			b.report(noun, result, failure)
			if count != nil {
				count(result)
			}
			return err
		})
	}}
}

// decided is how work says that it knows its outcome without a call's failure to judge by. Its cause may be nil.
type decided struct {
	core.Outcome
	cause error
}

func (d decided) Error() string { return fmt.Sprint(d.cause) }

func decide(result core.Result, cause error) error {
	return decided{core.Outcome{Result: result}, cause}
}

// outcomeOf says what the failure of any job's work means.
func outcomeOf(failure error) core.Outcome {
	refusal := discord.Failure(failure)
	switch own, isOwn := errors.AsType[decided](failure); {
	case failure == nil:
		return core.Outcome{Result: core.Done}
	case isOwn:
		return own.Outcome
	case discord.Deleted(failure):
		return core.Outcome{Result: core.Gone}
	case discord.Barred(failure), discord.Unreachable(failure):
		return core.Outcome{Result: core.Barred}
	case refusal.Status == http.StatusBadRequest:
		return core.Outcome{Result: core.Missed}
	}
	return core.Outcome{Result: core.Retry, InDoubt: refusal.MayHaveLanded(), Wait: refusal.RetryAfter}
}

func (b *bot) report(noun string, result core.Result, failure error) {
	switch own, isOwn := errors.AsType[decided](failure); {
	case failure == nil, isOwn && own.cause == nil:
	case result == core.Retry:
		b.log.Warn(noun+" is put off", "error", failure)
	case result == core.Barred, result == core.Gone:
		b.log.Info(noun+" is out of reach, and has been stopped", "error", failure)
	default:
		b.log.Warn(noun+" was missed", "error", failure)
	}
}

// work looks for due jobs, and wakes whoever runs them. Each kind runs apart, so that a long line
// of one delays no other.
func (b *bot) work(ctx context.Context) {
	var all sync.WaitGroup
	defer all.Wait()
	alarms := map[store.Queue][]chan struct{}{}
	whenWoken := func(queue store.Queue, failed string, round func() error) {
		alarm := make(chan struct{}, 1)
		alarms[queue] = append(alarms[queue], alarm)
		all.Go(func() {
			for await(ctx, alarm) {
				b.warnUnlessStopping(ctx, failed, round())
			}
		})
	}
	wake := func(queues ...store.Queue) {
		for _, queue := range queues {
			for _, alarm := range alarms[queue] {
				select {
				case alarm <- struct{}{}:
				default:
				}
			}
		}
	}
	whenWoken(store.Sweeps, "a sweep did not finish", func() error { return b.store.Sweep(ctx, b.clock.now()) })
	for _, w := range b.workers() {
		var last time.Time
		whenWoken(w.kind.Queue, "some "+w.name+" have to wait", func() error {
			if b.clock.now().Sub(last).Abs() < w.every {
				return nil
			}
			last = b.clock.now()
			b.working.RLock()
			defer b.working.RUnlock()
			return b.runDue(ctx, w)
		})
	}
	all.Go(func() {
		b.clock.every(ctx, lookEvery, nil, func() {
			due, err := b.store.DB.Look(ctx, b.clock.now())
			if err != nil {
				// Anything may be due. Each kind tries for itself, and says if it has to wait.
				due = slices.Collect(maps.Keys(alarms))
			}
			wake(due...)
			// Preparing again is what finds a Redis that has been emptied.
			b.warnUnlessStopping(ctx, "a sweep did not finish", b.store.Prepare(ctx))
		})
	})
	b.clock.every(ctx, math.MaxInt64, b.store.DB.Expected, func() { wake(store.Calls) })
}

func (b *bot) warnUnlessStopping(ctx context.Context, what string, err error) {
	// The start has warned of another app's store, once.
	if err != nil && ctx.Err() == nil && !errors.Is(err, errOtherApp) {
		b.log.Warn(what, "error", err)
	}
}

func (b *bot) runDue(ctx context.Context, w worker) error {
	for ctx.Err() == nil {
		due, err := b.store.DB.Due(ctx, b.clock.now(), w.kind)
		var unsifted error
		if len(due) > 0 && w.sift != nil {
			due, unsifted = w.sift(ctx, due, b.clock.now())
		}
		if len(due) == 0 {
			return cmp.Or(err, unsifted)
		}
		if unclaimed := b.claimStore(ctx); unclaimed != nil {
			return cmp.Or(err, unclaimed)
		}
		err = cmp.Or(err, unsifted)
		if w.afterSweep {
			// If this fails, the sweeper says so, and the job is still worth doing.
			_ = b.store.Sweep(ctx, b.clock.now())
		}
		inDoubt := true
		for batch := range slices.Chunk(due, w.perSecond) {
			if inDoubt {
				if err := within(ctx, workBudget, b.checkDiscordIsUp); err != nil {
					return err
				}
			}
			if err := b.store.DB.AwaitTurn(ctx, w.name, time.Second); err != nil {
				return err
			}
			doubts, failures := make([]bool, len(batch)), make([]error, len(batch))
			var jobs sync.WaitGroup
			for i, job := range batch {
				jobs.Go(func() { doubts[i], failures[i] = w.run(job) })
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
	_, err := b.api.Application(ctx)
	if err != nil && (b.api.Banned() > 0 || discord.Failure(err).Status != http.StatusTooManyRequests) {
		return err
	}
	return nil
}
