package bottest

import (
	"context"
	"sync/atomic"
	"time"

	"tilebot/bot"
)

// Run runs the bot inside the test's process, with the settings of [World.Command] as changed by
// configure, if that is set. It starts sooner than the real program, but cannot be killed.
func (w *World) Run(configure func(*bot.Config)) *Bot {
	w.t.Helper()
	return w.RunOnClock(w.Discord.Now, configure)
}

// RunOnClock runs the bot inside the test's process, with a clock of its own for scheduled work.
func (w *World) RunOnClock(now func() time.Time, configure func(*bot.Config)) *Bot {
	w.t.Helper()
	config := bot.DefaultConfig()
	config.Token, config.APIURL, config.DataDir = w.Discord.Token(), w.Discord.URL(), w.DataDir
	config.LetterTiles, config.RateLimit = false, 0
	if configure != nil {
		configure(&config)
	}
	ctx, cancel := context.WithCancel(context.Background())
	b := &Bot{world: w, Output: &Output{}, done: make(chan struct{}), stop: cancel, kill: cancel}
	b.settle = b.sweep
	options := bot.Options{
		Config: config, Out: b.Output, Log: b.Output, Now: now,
		Started: func(running bot.Running) { b.Running = running },
	}
	return b.watch(func() error { return bot.Run(ctx, options) }).AwaitReady()
}

// RunOnCue runs the bot inside the test's process, on the Redis at url. The clock by which sweeps
// and recaps fall due stands still, so that they make no calls that a test has not asked for.
// cue brings that clock up to the stand-in's.
func (w *World) RunOnCue(url string) (_ *Bot, cue func()) {
	w.t.Helper()
	var cued atomic.Int64
	cue = func() { cued.Store(w.Discord.Now().UnixMilli()) }
	cue()
	now := func() time.Time { return time.UnixMilli(cued.Load()) }
	return w.RunOnClock(now, func(config *bot.Config) { config.Redis.URL = url }), cue
}
