package bot

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/view"
)

const (
	// lookEvery is how often the store is asked for work that has fallen due.
	lookEvery = 10 * time.Second
	// recapsPerSecond holds for all processes together, and leaves most of the
	// bot's 50 calls a second to everything else.
	recapsPerSecond = 20
)

func (b *bot) sweep(ctx context.Context) {
	b.clock.every(ctx, lookEvery, func() {
		if err := b.store.Sweep(ctx, b.clock.now()); err != nil && ctx.Err() == nil {
			b.log.Warn("a sweep did not finish", "error", err)
		}
	})
}

func (b *bot) postRecaps(ctx context.Context) {
	b.clock.every(ctx, lookEvery, func() {
		if err := b.postDueRecaps(ctx); err != nil && ctx.Err() == nil {
			b.log.Warn("some recaps have to wait", "error", err)
		}
	})
}

func (b *bot) postDueRecaps(ctx context.Context) error {
	for ctx.Err() == nil {
		servers, err := b.store.DueRecaps(ctx, b.clock.now())
		if len(servers) == 0 {
			return err
		}
		// An abandoned game is a loss in the recap only once it has been swept. If
		// that fails, the sweeper says so, and the recap is still worth posting.
		_ = b.store.Sweep(ctx, b.clock.now())
		for batch := range slices.Chunk(servers, recapsPerSecond) {
			if err := b.store.AwaitTurn(ctx, "recaps", time.Second); err != nil {
				return err
			}
			failures := make([]error, len(batch))
			var posts sync.WaitGroup
			for i, server := range batch {
				posts.Go(func() { failures[i] = b.postRecap(server) })
			}
			posts.Wait()
			if failed := errors.Join(failures...); failed != nil {
				err = failed
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// postRecap runs to its end even during a stop, since a recap that is claimed
// and not posted is missed. Its error is the store's.
func (b *bot) postRecap(server uint64) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*workBudget)
	defer cancel()
	report, err := b.store.ClaimRecap(ctx, server, b.clock.now())
	if report == nil {
		return err
	}
	nonce := fmt.Sprintf("%x.%d", server, int(report.Date))
	switch err := b.api.Post(ctx, discord.ID(report.Channel), nonce, view.Recap(*report)); {
	case discord.Barred(err):
		b.metrics.recaps.WithLabelValues("paused").Inc()
		b.log.Info("a channel refused its recap, which is now paused", "server", server, "error", err)
		return b.store.PauseRecap(ctx, server, report.Channel)
	case err != nil:
		b.metrics.recaps.WithLabelValues("missed").Inc()
		b.log.Warn("a recap was missed", "server", server, "error", err)
	default:
		b.metrics.recaps.WithLabelValues("posted").Inc()
	}
	return nil
}

// backUp keeps daily exports of the embedded store. Redis is its host's to back up.
func (b *bot) backUp(ctx context.Context) {
	if !b.store.Embedded() {
		return
	}
	b.clock.every(ctx, 10*time.Minute, func() {
		if err := b.store.BackUp(ctx, filepath.Join(b.DataDir, "backups"), b.clock.now()); err != nil && ctx.Err() == nil {
			b.log.Warn("the daily backup failed", "error", err)
		}
	})
}
