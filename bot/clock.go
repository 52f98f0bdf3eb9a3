package bot

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"tilebot/internal/discord"
)

// clock tells Discord's time, as the latest interaction showed it. Scheduled work
// thus agrees with the rules even on a host whose own clock is wrong, as a
// Raspberry Pi's is after a power cut. Before the first interaction the time is known only if
// a second witness confirms what Discord's answers say.
type clock struct {
	fixed func() time.Time
	// latest is the last time observed, and when by the host's monotonic clock.
	latest atomic.Pointer[observation]
}

type observation struct{ told, at time.Time }

// agreeWithin is how far apart two clocks can be that are both about right.
const agreeWithin = 5 * time.Minute

func (c *clock) observe(told time.Time) { c.latest.Store(&observation{told, time.Now()}) }

// consider takes Discord's time if a second witness agrees, and the earlier of the two, so that neither can
// end a game early. The rate limit headers speak for Discord where it sends them, since a proxy's Date may
// only repeat the host's clock.
func (c *clock) consider(app discord.Application) {
	told, witnesses := app.LimitsNow, []time.Time{time.Now().Round(0), app.Now}
	if told.IsZero() {
		told, witnesses = app.Now, witnesses[:1]
	}
	for _, witness := range witnesses {
		if !c.known() && witness.Sub(told).Abs() < agreeWithin {
			c.observe(slices.MinFunc([]time.Time{told, witness}, time.Time.Compare))
		}
	}
}

// known reports whether now can be acted on. It cannot once the host has slept or its clock has been set,
// which both part its wall clock from its monotonic one.
func (c *clock) known() bool {
	latest := c.latest.Load()
	return c.fixed != nil ||
		latest != nil && (time.Since(latest.at.Round(0))-time.Since(latest.at)).Abs() < time.Minute
}

// learnTime asks Discord for the time whenever that is not known.
func (b *bot) learnTime(ctx context.Context) {
	for told := false; ctx.Err() == nil; _ = discord.Sleep(ctx, lookEvery) {
		if b.clock.known() {
			told = false
			continue
		}
		app, err := b.api.Application(ctx)
		if b.clock.consider(app); err == nil && !b.clock.known() && !told {
			told = true
			b.log.Warn("this host's clock and the times in Discord's answers disagree, "+
				"so recaps, backups and other timed work wait until someone uses the bot; "+
				"check the clock, and any proxy at TILEBOT_API_URL", "date", app.Now)
		}
	}
}

func (c *clock) now() time.Time {
	if c.fixed != nil {
		return c.fixed()
	}
	if latest := c.latest.Load(); latest != nil {
		return latest.told.Add(time.Since(latest.at))
	}
	return time.Now()
}

// every runs chore now, and then whenever the clock has moved on by period, also by a jump, or
// sooner, if set, says so. It waits while the time is not known, and returns when ctx ends.
func (c *clock) every(ctx context.Context, period time.Duration, sooner func(now time.Time) bool, chore func()) {
	glance := 500 * time.Millisecond
	if c.fixed != nil {
		// Whoever moves such a clock, in the demo or a test, is waiting for what falls due.
		glance = 50 * time.Millisecond
	}
	ticker := time.NewTicker(glance)
	defer ticker.Stop()
	var last time.Time
	for {
		if now := c.now(); c.known() && (now.Sub(last).Abs() >= period || sooner != nil && sooner(now)) {
			last = now
			chore()
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
