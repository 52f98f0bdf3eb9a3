package main

import (
	"context"
	"fmt"
)

func measureSoak(ctx context.Context, l *lab) error {
	ours := setup{players: l.count(10_000), newcomers: l.Against != ""}
	if l.Against != "" {
		theirs := ours
		theirs.program = otherBot
		if err := l.soak(ctx, "other checkout", theirs); err != nil {
			return err
		}
	}
	return l.soak(ctx, "this checkout", ours)
}

// soak plays a million interactions, and reports the bot's peak memory after each quarter of them.
func (l *lab) soak(ctx context.Context, name string, setup setup) error {
	defer l.stopAll()
	subjects, err := l.startDealt(ctx, setup)
	if err != nil {
		return err
	}
	s := subjects[0]
	for mark := 1; mark <= 4; mark++ {
		for s.asked.Load() < int64(l.count(250_000)*mark) {
			if err := s.clearBoards(ctx, 0, s.players); err != nil {
				return err
			}
		}
		status, err := s.proc.NewStatus()
		if err != nil {
			return err
		}
		l.report(fmt.Sprintf("peak memory after %d interactions, %s", s.asked.Load(), name),
			fmt.Sprintf("%s, with %s of the program's file", mebibytes(status.VmHWM), mebibytes(status.RssFile)))
	}
	return nil
}
