package bottest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"

	"tilebot/bot"
	"tilebot/internal/store"
	"tilebot/internal/store/disk"
	"tilebot/state"
)

// Settle returns once no stored job that only changes the store is due or under way, for any bot
// that is running. Such jobs write what follows from a move, like a player's leaderboard rows in
// their other servers, and some run after the reply. Without Settle, a check that a row is there
// would fail now and then, and a check that it is not would pass when the row is only late.
//
// A [Player] calls Settle before reading a leaderboard, stats or results.
func (w *World) Settle() {
	w.t.Helper()
	for _, b := range w.bots {
		if b.running() {
			b.settle()
		}
	}
}

// A look goes through the buckets one by one. A job can meanwhile queue another in a bucket that
// the look has passed, and end before the look reaches its own. The second look finds that one.
const looks = 2

// sweep runs the due jobs of a bot in this process, on the bot's own store. A job stays queued
// until all of it is written, so one that is under way is run too, which is harmless.
func (b *Bot) sweep() {
	w := b.world
	w.t.Helper()
	for range looks {
		Eventually(w.t, func() error { return b.Running.Store().Settle(w.t.Context(), w.Discord.Now()) })
	}
}

// awaitJobs waits for the real program to run its due jobs. It only reads the queue: a sweep from
// here would lack the program's settings.
func (w *World) awaitJobs(cmd *exec.Cmd) {
	w.t.Helper()
	config := bot.DefaultConfig()
	Must(w.t, env.ParseWithOptions(&config, env.Options{Environment: env.ToMap(cmd.Env)}))
	if !filepath.IsAbs(config.DataDir) {
		config.DataDir = filepath.Join(cmd.Dir, config.DataDir)
	}
	hurried := time.Now()
	Eventually(w.t, func() error {
		err := w.checkNoJobIsDue(config)
		if err != nil && time.Since(hurried) > 250*time.Millisecond {
			w.hurrySweep()
			hurried = time.Now()
		}
		return err
	})
}

// hurrySweep brings the program's next sweep nearer. It learns the time from interactions.
func (w *World) hurrySweep() {
	w.Discord.Advance(2 * time.Second)
	// The answer is of no interest, and a process that has just been killed gives none.
	_, _ = w.Player("passer-by").InDM().Command("wordle help").Wait(w.Context())
}

// sweptJobs are the kinds of job that need no call to Discord.
var sweptJobs = slices.Collect(maps.Keys(new(state.Store).Runners()))

func (w *World) checkNoJobIsDue(config bot.Config) error {
	options := store.Options{Redis: config.Redis, Dir: config.DataDir, Guest: true, Log: slog.New(slog.DiscardHandler)}
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	db, err := store.Open(ctx, options)
	if errors.Is(err, disk.ErrInUse) {
		// It is a real build of an earlier format, whose queues this release would not find anyway.
		return nil
	}
	if err != nil {
		return err
	}
	defer db.Close()
	for range looks {
		due, err := db.Due(ctx, w.Discord.Now(), sweptJobs...)
		if err != nil || len(due) > 0 {
			return errors.Join(fmt.Errorf("these jobs are still due: %v", due), err)
		}
	}
	return nil
}

// readsDerived reports whether a command, or a button with that label, shows what jobs write.
func readsDerived(name string) bool {
	switch strings.ToLower(name[strings.LastIndex(name, " ")+1:]) {
	case "leaderboard", "stats", "results", "refresh":
		return true
	}
	return false
}
