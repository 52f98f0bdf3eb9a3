package bot

import (
	"context"
	"time"

	"tilebot/internal/discord"
)

// persist runs step again for as long as it fails, starting from the outcome of a first try. The pause
// doubles up to longest, and meanwhile tells the host what the failure means. It returns nil on
// success or when ctx ends, and else an incurable fault.
func (b *bot) persist(
	ctx context.Context, meanwhile string, pause, longest time.Duration, failure error, step func(context.Context) error,
) error {
	for ; failure != nil && ctx.Err() == nil; pause = min(2*pause, longest) {
		if isIncurable(failure) {
			return failure
		}
		wait := max(pause, discord.Failure(failure).RetryAfter)
		b.log.Warn(meanwhile, "error", failure, "next_try_in", wait)
		if discord.Sleep(ctx, wait) == nil {
			failure = step(ctx)
		}
	}
	return nil
}
