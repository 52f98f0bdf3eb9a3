package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// onBoard is in a leaderboard page that lists anyone.
const onBoard = "regular"

func measureScale(ctx context.Context, l *lab) error {
	subjects, err := l.startSubjects(ctx, setup{players: l.count(1000), quickMisses: true, observed: true}, setup{players: l.count(100_000), quickMisses: true, observed: true})
	if err != nil {
		return err
	}
	small, large := subjects[0], subjects[1]
	freed, err := large.dropMemoryGames(ctx)
	if err != nil {
		return err
	}
	l.report("Redis memory per regular player", fmt.Sprintf("%d bytes", (large.redisBytes-freed)/large.players))
	l.report("  and for a day after a memory game", fmt.Sprintf("%d more", freed/large.players))
	if err := errors.Join(small.deal(ctx), large.deal(ctx)); err != nil {
		return err
	}
	name := func(what string, s *subject) string { return fmt.Sprintf("%s, %d players", what, s.players) }
	games := l.count(400)
	if err := l.compare(small.presses(ctx, name("CPU per press", small), games), large.presses(ctx, name("CPU per press", large), games)); err != nil {
		return err
	}
	page := func(what string, s *subject) trial {
		return trial{name(what, s), func(int) (time.Duration, error) {
			return s.timeCommand(ctx, l.count(300), onBoard, "wordle leaderboard")
		}}
	}
	if err := l.compare(page("streak board", small), page("streak board", large)); err != nil {
		return err
	}
	// Nobody plays that day, so by 00:31 in Berlin four streaks in five have ended.
	for _, s := range subjects {
		s.discord.SetTime(lastDay.Add(34*time.Hour + 31*time.Minute))
	}
	swept := make(chan error, 1)
	go func() { swept <- large.awaitSweep(ctx) }()
	for _, s := range subjects {
		first, err := s.timeCommand(ctx, 1, onBoard, "wordle leaderboard")
		if err != nil {
			return err
		}
		l.report(name("the first page after midnight", s), milliseconds(first))
	}
	if err := l.compare(page("streak board during the sweep", small), page("streak board during the sweep", large)); err != nil {
		return err
	}
	if err := <-swept; err != nil {
		return err
	}
	return l.compare(page("streak board after the sweep", small), page("streak board after the sweep", large))
}

// dropMemoryGames does what a day's wait would, and returns the bytes it frees.
func (s *subject) dropMemoryGames(ctx context.Context) (int, error) {
	growth, err := s.redis.growth(ctx, "Memory", "used_memory", func() error {
		games := s.redis.client.Scan(ctx, 0, "*:solo:*", 1000).Iterator()
		for key := range games.Vals(ctx) {
			if err := s.redis.client.Del(ctx, key).Err(); err != nil {
				return err
			}
		}
		return games.Err()
	})
	return -growth, err
}
