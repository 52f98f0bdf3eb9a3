package main

import (
	"context"
	"fmt"
	"time"

	"tilebot/internal/fakediscord"
)

// afterReply is ample for the rows that are written once a reply has gone.
const afterReply = 300 * time.Millisecond

func measureServers(ctx context.Context, l *lab) error {
	subjects, err := l.startSubjects(ctx, setup{players: 3 * l.Rounds, newcomers: true})
	if err != nil {
		return err
	}
	s := subjects[0]
	guesses, err := s.winningGame(ctx)
	if err != nil {
		return err
	}
	channels := []fakediscord.Channel{s.channel}
	for len(channels) < 200 {
		channels = append(channels, s.discord.AddChannel(s.discord.AddGuild(fakediscord.Guild{Name: "Games"}), "general"))
	}
	for i, servers := range []int{1, 25, 200} {
		commands, waits := make([]int64, l.Rounds), make([]time.Duration, l.Rounds)
		for round := range l.Rounds {
			if commands[round], waits[round], err = s.winIn(ctx, i*l.Rounds+round, channels[:servers], guesses[len(guesses)-1]); err != nil {
				return err
			}
		}
		l.report(fmt.Sprintf("servers used: %d", servers), fmt.Sprintf("%d Redis commands, reply after %s", median(commands), milliseconds(median(waits))))
	}
	return nil
}

// winIn has a player use the bot in each channel, and then win in the first.
func (s *subject) winIn(ctx context.Context, n int, channels []fakediscord.Channel, word string) (commands int64, wait time.Duration, err error) {
	for _, channel := range channels {
		if err := s.askForHelp(ctx, channel, n); err != nil {
			return 0, 0, err
		}
	}
	if _, err := s.guessAll(ctx, n, misses[0]); err != nil {
		return 0, 0, err
	}
	time.Sleep(afterReply)
	counted, err := s.redis.growth(ctx, "Stats", "total_commands_processed", func() error {
		began := time.Now()
		_, err := s.ask(ctx, "You found", func() *fakediscord.Interaction { return s.guess(n, word) })
		wait = time.Since(began)
		time.Sleep(afterReply)
		return err
	})
	// One command is INFO itself.
	return int64(counted - 1), wait, err
}
