package bot

import (
	"cmp"
	"context"
	"time"

	"tilebot/state/core"
)

// failureHolds is for how long a reply that failed stops the heartbeat, unless a later one lands. Discord
// can fail replies while it takes other calls, and a quiet bot learns that only when someone plays.
const failureHolds = 24 * time.Hour

// beat writes the heartbeat for as long as players are being answered.
func (b *bot) beat(ctx context.Context) {
	if !await(ctx, b.reachable) {
		return
	}
	var tried time.Time
	silent := func(time.Time) bool { return !b.store.Beating() && time.Since(tried) >= lookEvery }
	b.clock.every(ctx, core.BeatEvery, silent, func() {
		first, was := tried.IsZero(), b.store.Beating()
		tried = time.Now()
		switch err := within(ctx, workBudget, b.beatOnce); {
		case ctx.Err() != nil:
		case err != nil:
			b.store.MissBeat()
			if first || was {
				b.log.Warn("players cannot be answered, which counts as an outage if it lasts", "reason", err)
			}
		case !was:
			b.log.Info("players are being answered")
		}
	})
	if b.store.Beating() && b.clock.known() {
		// Without this last beat, the outage would only seem to have begun a little sooner.
		_ = withBudget(func(ctx context.Context) error { return b.store.Beat(ctx, b.clock.now()) })
	}
}

func (b *bot) beatOnce(ctx context.Context) error {
	// The time is taken first, so that the beat vouches for no later moment than was checked.
	now := b.clock.now()
	if app, err := b.api.Application(ctx); err == nil {
		b.contact.answered()
		b.contact.misrouted.Store(new(b.checkEndpoint(app)))
	}
	if err := cmp.Or(b.contact.elsewhere(), b.unready(ctx, failureHolds)); err != nil {
		return err
	}
	return b.store.Beat(ctx, now)
}
