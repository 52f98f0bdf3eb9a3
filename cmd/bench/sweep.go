package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/fakediscord"
)

// runUp lets a sweep get going, and a race's channel be ready for its next edit.
const runUp = 5 * time.Second

func measureSweep(ctx context.Context, l *lab) error {
	for _, c := range l.checkouts() {
		if err := l.measureSweepOf(ctx, c); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		l.stopAll()
	}
	return nil
}

func (l *lab) measureSweepOf(ctx context.Context, c checkout) error {
	// The bot can edit a race's post only if the stand-in keeps its messages.
	regulars := setup{players: l.count(100_000), portable: true, observed: true, program: c.program}
	subjects, err := l.startSubjects(ctx, regulars)
	if err != nil {
		return err
	}
	s := subjects[0]
	calls := s.logCalls()
	quiet, err := s.waitsAt(ctx, calls, 0, morningAfter.Add(4*time.Hour))
	if err != nil {
		return err
	}
	// Nobody plays the daily word that day, so at 01:00 every streak is due a freeze.
	var busy waits
	var took time.Duration
	var both errgroup.Group
	both.Go(func() (err error) {
		took, err = s.burstOfWrites(ctx)
		return err
	})
	both.Go(func() (err error) {
		busy, err = s.waitsAt(ctx, calls, 2, morningAfter.Add(19*time.Hour))
		return err
	})
	if err := both.Wait(); err != nil {
		return err
	}
	swept := "swept in " + seconds(took)
	if took < runUp {
		swept += ", which is too soon to delay what follows"
	}
	l.report(fmt.Sprintf("%d streaks, %s", s.players, c.name), swept)
	later := func(quiet, busy time.Duration) string {
		more := (busy - quiet).Seconds()
		return fmt.Sprintf("%+.1f s: after %s, and %s when quiet", more, seconds(busy), seconds(quiet))
	}
	l.report("  a race's post", later(quiet.post, busy.post))
	l.report("  a reminder", later(quiet.reminder, busy.reminder))
	return nil
}

// waits run from when a racer has guessed, and from when a reminder has fallen due.
type waits struct{ post, reminder time.Duration }

// waitsAt sets the clock to shortly before an hour, on which player n is to be reminded and guesses in a race.
func (s *subject) waitsAt(ctx context.Context, calls *callLog, n int, hour time.Time) (w waits, _ error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	dm, err := s.remindAt(ctx, n, hour.Hour())
	if err != nil {
		return w, err
	}
	s.discord.SetTime(hour.Add(-runUp))
	due := time.Now().Add(runUp)
	post, err := s.startRace(ctx, n, n+1)
	if err == nil {
		err = pause(ctx, time.Until(due))
	}
	if err != nil {
		return w, err
	}
	before, guessed := post.Latest().Text(), time.Now()
	if _, err := s.ask(ctx, "race", func() *fakediscord.Interaction { return s.guess(n, misses[0]) }); err != nil {
		return w, err
	}
	if _, err := post.WaitUntil(ctx, func(m *fakediscord.Message) bool { return m.Text() != before }); err != nil {
		return w, fmt.Errorf("the race's post did not change: %w", err)
	}
	w.post = time.Since(guessed)
	w.reminder, err = calls.reminderAfter(ctx, dm, due)
	return w, err
}

// startRace returns the post of a race between two players.
func (s *subject) startRace(ctx context.Context, host, guest int) (*fakediscord.Message, error) {
	const title = "Wordle race"
	lobby, err := s.ask(ctx, title, func() *fakediscord.Interaction { return s.player(host).Command("wordle race") })
	if err != nil {
		return nil, err
	}
	// The buttons are Join and Start.
	for button, n := range []int{guest, host} {
		_, err := s.ask(ctx, title, func() *fakediscord.Interaction {
			return s.player(n).Press(lobby.Message, lobby.Message.Buttons()[button].CustomID)
		})
		if err != nil {
			return nil, err
		}
	}
	return lobby.Message, nil
}

// reminderAfter returns how long after due a DM got the post that follows its greeting.
func (c *callLog) reminderAfter(ctx context.Context, dm channelSet, due time.Time) (time.Duration, error) {
	posts, err := c.awaitPosts(ctx, dm, 2)
	if err != nil {
		return 0, err
	}
	return posts[1].at.Sub(due), auditReminders(posts[1:])
}

// burstOfWrites waits until Redis has had a write for each player and is calm again, and returns
// how long it was busy.
func (s *subject) burstOfWrites(ctx context.Context) (took time.Duration, _ error) {
	// calm is more than a few moves and a heartbeat write between two looks.
	const calm = 50
	began, written := time.Now(), 0
	for written < s.players || time.Since(began) < took+runUp {
		writes, err := s.redis.growth(ctx, "Persistence", "rdb_changes_since_last_save", func() error {
			return pause(ctx, 250*time.Millisecond)
		})
		if err != nil {
			return 0, err
		}
		written += writes
		if writes > calm {
			took = time.Since(began)
		}
		if time.Since(began) > took+2*time.Minute {
			return 0, errors.New("the streaks were not swept")
		}
	}
	return took, nil
}
