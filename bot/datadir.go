package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tilebot/internal/store"
	"tilebot/state"
)

func (b *bot) backupDir() string { return store.BackupDir(b.DataDir) }

// openStore opens the store, but refuses an embedded one that is missing or blank
// while it has backups: a week on it would rotate every good one out.
func (b *bot) openStore(ctx context.Context, options state.Options) (*state.Store, error) {
	restore := store.RestoreAdvice(b.DataDir)
	if b.Redis.Configured() || restore == "" {
		return state.Open(ctx, options)
	}
	lost := fmt.Errorf("%s has backups, but its tilebot.db is missing or empty; "+
		"to restore the latest, %s, or to start afresh, move %s away",
		b.DataDir, restore, b.backupDir())
	options.Existing = true
	opened, err := state.Open(ctx, options)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, lost
	}
	if err != nil {
		return nil, err
	}
	blank, err := opened.Blank(ctx)
	if blank {
		err = lost
	}
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}

// backUp keeps daily exports of the embedded store. Redis is its host's to back up.
func (b *bot) backUp(ctx context.Context) {
	if !b.store.DB.Embedded() {
		return
	}
	b.clock.every(ctx, 10*time.Minute, nil, func() {
		if err := b.store.DB.BackUp(ctx, b.backupDir(), b.clock.now()); err != nil && ctx.Err() == nil {
			b.metrics.backupFailures.Inc()
			b.log.Warn("the daily backup failed", "error", err)
		}
	})
}

// checkWritable tries to make a file in dir or, if that is yet to be made, in the
// nearest directory above it.
func checkWritable(dir string) error {
	trial, err := os.CreateTemp(dir, ".check-")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkWritable(parent)
	}
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w); let the bot's user write there, or change TILEBOT_DATA_DIR",
			dir, errors.Unwrap(err))
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}
