package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/forgetting"
)

const (
	// reviewEvery is how often the store is asked for reviews, none of which is urgent.
	reviewEvery = 10 * time.Minute
	// clocksAgreeWithin is far more than a clock drifts, and far less than any period of keeping.
	clocksAgreeWithin = time.Hour
)

// reviewing returns the duty of reviewing one sort of owner, of whom away tells whether they are. Where
// keep is zero, or the store is another app's, their time counts for nothing instead.
func (b *bot) reviewing(
	sort string, reviews core.Duty[forgetting.Review], keep time.Duration,
	away func(context.Context, discord.ID) (bool, error),
) duty {
	settle := reviews.Settle
	var told discord.Application
	reviews.Sift = func(ctx context.Context, due []store.Job, now time.Time) (_ []store.Job, err error) {
		if keep == 0 || errors.Is(b.claimStore(ctx), errOtherApp) {
			return nil, store.Each(ctx, due, func(ctx context.Context, job store.Job) error {
				_, err := settle(ctx, &forgetting.Review{Job: job}, core.Outcome{Result: core.Skipped, Ended: now})
				return err
			})
		}
		if told, err = b.askTime(ctx); err != nil {
			return nil, err
		}
		return due, nil
	}
	reviews.Settle = func(ctx context.Context, review *forgetting.Review, outcome core.Outcome) (core.Result, error) {
		outcome.Ended = told.Clock()
		result, err := settle(ctx, review, outcome)
		switch {
		case result == core.Retry:
			// It is still due, so the round has to end.
			err = errors.New("there is no word on whether a server has the bot")
		case result == core.Gone && sort == "server":
			b.log.Info("deleted the data of a server that has removed the bot", "server", review.Owner)
		}
		return result, err
	}
	ask := func(ctx context.Context, review *forgetting.Review) error {
		gone, err := away(ctx, discord.ID(review.Owner))
		switch {
		case err != nil:
			return decided{core.Outcome{Result: core.Retry, InDoubt: true}, err}
		case gone:
			return decide(core.Gone, nil)
		}
		return nil
	}
	return doing(b, reviews, "a review", ask, func(result core.Result) {
		if result == core.Gone {
			b.metrics.deletions.WithLabelValues(sort).Inc()
		}
	})
}

// alwaysAway is for a player, whose review is due only while they do not come.
func alwaysAway(context.Context, discord.ID) (bool, error) { return true, nil }

// askTime reads the app for the time in the answer. It fails unless the bot's own clock agrees,
// since a proxy may have put its host's time there.
func (b *bot) askTime(ctx context.Context) (discord.Application, error) {
	ctx, cancel := context.WithTimeout(ctx, workBudget)
	defer cancel()
	before := b.clock.now()
	app, err := b.api.Application(ctx)
	after := b.clock.now()
	disagrees := app.Now.Before(before.Add(-clocksAgreeWithin)) || app.Now.After(after.Add(clocksAgreeWithin))
	if err == nil && disagrees {
		err = fmt.Errorf("the Date in Discord's answer is %s, but the bot's clock shows %s",
			app.Now.Format(time.RFC3339), after.UTC().Format(time.RFC3339))
	}
	return app, err
}
