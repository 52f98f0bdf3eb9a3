package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tilebot/internal/discord"
	"tilebot/state"
)

const (
	// reviewEvery is how often the store is asked for reviews, none of which is urgent.
	reviewEvery = 10 * time.Minute
	// clocksAgreeWithin is far more than a clock drifts, and far less than any period of keeping.
	clocksAgreeWithin = time.Hour
)

// reviewing makes an errand's due of a function that lists reviews, and one that makes each. Where
// keep is zero, or the store is another app's, it has their time count for nothing instead.
func (b *bot) reviewing(keep time.Duration, due func(context.Context, time.Time) ([]state.Review, error), review func(context.Context, state.Review, time.Time) error) func(context.Context, time.Time) ([]task, error) {
	return func(ctx context.Context, now time.Time) (tasks []task, _ error) {
		reviews, err := due(ctx, now)
		if len(reviews) == 0 {
			return nil, err
		}
		if keep == 0 || errors.Is(b.claimStore(ctx), errOtherApp) {
			return nil, b.store.SpareReviews(ctx, reviews, now)
		}
		discordsTime, failure := b.askTime(ctx)
		if failure != nil {
			return nil, failure
		}
		for _, r := range reviews {
			tasks = append(tasks, func() (bool, error) {
				err := withBudget(func(ctx context.Context) error { return review(ctx, r, discordsTime()) })
				return err != nil, err
			})
		}
		return tasks, err
	}
}

// askTime returns a clock that runs on from the time which Discord has just told. It fails unless
// the bot's own clock agrees, since a proxy may have put its host's time in the answer.
func (b *bot) askTime(ctx context.Context) (func() time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, workBudget)
	defer cancel()
	before := b.clock.now()
	app, err := b.api.Application(ctx)
	if err != nil {
		return nil, err
	}
	if after := b.clock.now(); app.Now.Before(before.Add(-clocksAgreeWithin)) || app.Now.After(after.Add(clocksAgreeWithin)) {
		return nil, fmt.Errorf("the Date in Discord's answer is %s, but the bot's clock shows %s", app.Now.Format(time.RFC3339), after.UTC().Format(time.RFC3339))
	}
	told := time.Now()
	return func() time.Time { return app.Now.Add(time.Since(told)) }, nil
}

func (b *bot) reviewPlayer(ctx context.Context, review state.Review, now time.Time) error {
	deleted, err := b.store.ReviewPlayer(ctx, review.Player, b.KeepPlayers, now)
	if deleted {
		b.metrics.deletions.WithLabelValues("player").Inc()
	}
	return err
}

func (b *bot) reviewServer(ctx context.Context, review state.Review, now time.Time) error {
	removed, err := b.api.Removed(ctx, discord.ID(review.Server))
	if err != nil {
		return err
	}
	deleted, err := b.store.ReviewServer(ctx, review.Server, removed, b.KeepServers, now)
	if deleted {
		b.metrics.deletions.WithLabelValues("server").Inc()
		b.log.Info("deleted the data of a server that has removed the bot", "server", review.Server)
	}
	return err
}
