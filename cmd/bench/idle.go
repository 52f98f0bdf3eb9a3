package main

import (
	"context"
	"fmt"
	"time"

	"tilebot/internal/fakediscord"
)

// measureIdle counts for all bots in the same minutes, since none of them keeps a core busy.
func measureIdle(ctx context.Context, l *lab) error {
	var subjects []*subject
	for _, h := range l.onBothRedises(setup{players: l.count(1000)}) {
		started, err := l.startSubjects(ctx, h)
		if err == nil {
			err = started[0].planAhead(ctx)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		subjects = append(subjects, started[0])
	}
	// Ten minutes take in the reviews, which are looked for least often.
	window := max(time.Minute, l.duration(10*time.Minute).Round(time.Minute))
	// On a Cluster an interaction's rows are confirmed a minute later, which is no work of an idle bot.
	before, err := commandsAfter(ctx, max(15*time.Second, l.duration(2*time.Minute)), subjects)
	if err != nil {
		return err
	}
	after, err := commandsAfter(ctx, window, subjects)
	if err != nil {
		return err
	}
	for i, s := range subjects {
		// One command on each node is INFO itself.
		sent := after[i] - before[i] - len(s.nodes)
		if sent == 0 {
			return fmt.Errorf("%s: the bot has not even written its heartbeat", s.name)
		}
		daily := float64(sent) * float64(24*time.Hour) / float64(window)
		l.report(s.name, fmt.Sprintf("%.0f a day (%d in %.0f min)", daily, sent, window.Minutes()))
	}
	return nil
}

// planAhead adds servers and reminders, none of which needs anything for hours.
func (s *subject) planAhead(ctx context.Context) error {
	for n := range 10 {
		channel := s.discord.AddChannel(s.discord.AddGuild(fakediscord.Guild{Name: "Games"}), "general")
		if err := s.askForHelp(ctx, channel, n); err != nil {
			return err
		}
		if _, err := s.remindAt(ctx, n, 12+n); err != nil {
			return err
		}
	}
	return nil
}

// commandsAfter waits, and returns how many commands each subject's store has had in all.
func commandsAfter(ctx context.Context, wait time.Duration, subjects []*subject) ([]int, error) {
	if err := pause(ctx, wait); err != nil {
		return nil, err
	}
	totals := make([]int, len(subjects))
	for i, s := range subjects {
		for _, node := range s.nodes {
			commands, err := node.figure(ctx, "Stats", "total_commands_processed")
			if err != nil {
				return nil, err
			}
			totals[i] += commands
		}
	}
	return totals, nil
}
