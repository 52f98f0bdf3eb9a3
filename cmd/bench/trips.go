package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tilebot/internal/fakediscord"
)

// lookEvery is how often the bot looks for work.
const lookEvery = 10 * time.Second

func measureTrips(ctx context.Context, l *lab) error {
	for _, c := range l.checkouts() {
		if err := l.measureTripsOf(ctx, c); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		l.stopAll()
	}
	return nil
}

func (l *lab) measureTripsOf(ctx context.Context, c checkout) error {
	subjects, err := l.startDealt(ctx, setup{players: l.count(200), portable: true, proxied: true, program: c.program})
	if err != nil {
		return err
	}
	s := subjects[0]
	words, err := s.winningGame(ctx)
	if err != nil {
		return err
	}
	// The bot beats once a minute.
	window := max(lookEvery, l.duration(time.Minute).Round(lookEvery))
	// Its first look after play reads the queues that the play has touched, which is no part of being idle.
	if err := errors.Join(pause(ctx, lookEvery+time.Second), s.proxy.awaitQuiet(ctx, afterReply)); err != nil {
		return err
	}
	before := s.proxy.trips.Load()
	if err := pause(ctx, window); err != nil {
		return err
	}
	idlePerSecond := float64(s.proxy.trips.Load()-before) / window.Seconds()

	guess := func(word, want string) func(int) error {
		return func(n int) error {
			_, err := s.ask(ctx, want, func() *fakediscord.Interaction { return s.guess(n, word) })
			return err
		}
	}
	for _, move := range []struct {
		name string
		make func(n int) error
	}{
		{"a game's first guess", guess(words[0], wordleBoard)},
		{"a second guess", guess(words[1], wordleBoard)},
		{"a winning guess", guess(words[len(words)-1], "You found")},
		{"a first card", func(n int) error {
			_, err := s.cardPlayer(n).press(ctx, 0)
			return err
		}},
	} {
		began, before := time.Now(), s.proxy.trips.Load()
		if err := s.oneAtATime(ctx, move.make); err != nil {
			return err
		}
		trips := float64(s.proxy.trips.Load()-before) - idlePerSecond*time.Since(began).Seconds()
		l.report(move.name+", "+c.name, fmt.Sprintf("%.2f", trips/float64(s.players)))
	}
	return nil
}

// oneAtATime has each player move once the bot is quiet, and waits for all that follows the last.
func (s *subject) oneAtATime(ctx context.Context, move func(n int) error) error {
	for n := range s.players {
		if err := move(n); err != nil {
			return err
		}
		if err := s.proxy.awaitQuiet(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
	return s.proxy.awaitQuiet(ctx, time.Second)
}

// awaitQuiet returns once no round trip has begun for that long.
func (p *proxy) awaitQuiet(ctx context.Context, quiet time.Duration) error {
	for {
		before := p.trips.Load()
		if err := pause(ctx, quiet); err != nil || p.trips.Load() == before {
			return err
		}
	}
}
