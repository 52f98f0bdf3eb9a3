package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

func measureCrash(ctx context.Context, l *lab) error {
	for _, h := range l.onBothRedises(setup{players: max(l.Rounds, l.count(1000)), http: true}) {
		subjects, err := l.startSubjects(ctx, h)
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		calls, late := subjects[0].logCalls(), make([]time.Duration, l.Rounds)
		for round := range late {
			if late[round], err = l.crash(ctx, subjects[0], calls, round); err != nil {
				return fmt.Errorf("%s: %w", h.name, err)
			}
		}
		usual, worst := seconds(median(late)), seconds(slices.Max(late))
		l.report(h.name, fmt.Sprintf("a reminder is %s late, and at most %s", usual, worst))
		l.stopAll()
	}
	return nil
}

// crash kills a process that has just queued a reminder, and returns how late the subject's own sends it.
func (l *lab) crash(ctx context.Context, s *subject, calls *callLog, round int) (time.Duration, error) {
	doomed, err := l.startBot(ctx, s)
	if err != nil {
		return 0, err
	}
	defer doomed.stop()
	// The rounds fall at different points between two of the survivor's looks for work.
	lead := 3*time.Second + 10*time.Second*time.Duration(round)/time.Duration(l.Rounds)
	hour := morningAfter.Add(time.Duration(1+round) * time.Hour)
	s.discord.SetTime(hour.Add(-lead))
	due := time.Now().Add(lead)

	// The survivor learns the time, and is done with the look that this may cause, before the job exists.
	s.discord.SetEndpoints(s.bots[0].endpoint)
	if err := errors.Join(s.askForHelp(ctx, s.channel, round), pause(ctx, time.Second)); err != nil {
		return 0, err
	}
	s.discord.SetEndpoints(doomed.endpoint)
	dm, err := s.remindAt(ctx, round, hour.Hour())
	if err := errors.Join(err, doomed.kill()); err != nil {
		return 0, err
	}
	if time.Now().After(due) {
		return 0, errors.New("the reminder fell due before its process was killed")
	}
	return calls.reminderAfter(ctx, dm, due)
}
