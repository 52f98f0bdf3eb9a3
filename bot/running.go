package bot

import (
	"context"
	"errors"

	"tilebot/state"
)

// Running is a bot that has started, as [Options.Started] gets it. It is of use until
// [Run] returns.
type Running struct{ bot *bot }

// Store returns the bot's store, which the bot closes.
func (r Running) Store() *state.Store { return r.bot.store }

// CatchUp returns once the posts that are due, such as recaps, have been made. It lets
// a caller move [Options.Now] on without passing any by.
func (r Running) CatchUp(ctx context.Context) error {
	b := r.bot
	if !await(ctx, b.appKnown) {
		return ctx.Err()
	}
	b.working.Lock()
	defer b.working.Unlock()
	err := b.store.Settle(ctx, b.clock.now())
	for _, w := range b.workers() {
		err = errors.Join(err, b.runDue(ctx, w))
	}
	return err
}
