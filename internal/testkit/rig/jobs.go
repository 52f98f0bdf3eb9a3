package rig

import (
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

// SleepUntil waits for an hour of a day of June 2026, in UTC. Servers start at noon on the 10th.
func SleepUntil(day, hour int) {
	time.Sleep(time.Until(time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC)))
}

// SweepUntil lets time pass as it does for a running bot, if coarsely.
func (s *Server) SweepUntil(day, hour int) {
	for end := time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC); time.Now().Before(end); {
		time.Sleep(time.Until(time.Now().Truncate(time.Hour).Add(time.Hour)))
		if time.Now().UTC().Hour() < 2 {
			s.Must(s.Store.Sweep(s.T.Context(), time.Now()))
		}
	}
}

// Recap returns the recap that is due now, or nil.
func (s *Server) Recap() *recap.Recap {
	s.T.Helper()
	report, err := s.Store.DailyRecaps().Claim(s.T.Context(), store.JobOf(servers.RecapJob, ids.Server(Guild)), time.Now())
	s.Must(err)
	return report
}

// Claim returns the work of the first job of a duty that is due at that time, or nil.
func Claim[W any](s *Server, duty core.Duty[W], at time.Time) *W {
	s.T.Helper()
	due, err := s.Store.DB.Due(s.T.Context(), at, duty.Kind)
	if s.Must(err); len(due) == 0 {
		return nil
	}
	work, err := duty.Claim(s.T.Context(), due[0], at)
	s.Must(err)
	return work
}

// Settle ends work as Discord's answer would.
func Settle[W any](s *Server, duty core.Duty[W], work *W, result core.Result) {
	s.T.Helper()
	_, err := duty.Settle(s.T.Context(), work, core.Outcome{Result: result, Began: time.Now(), Ended: time.Now()})
	s.Must(err)
}

// DuePost returns what the first post that is due at that time is to show.
func (s *Server) DuePost(at time.Time) discord.Message {
	s.T.Helper()
	message, err := s.Handler.Draw(s.T.Context(), Claim(s, s.Store.Edits(), at), at)
	s.Must(err)
	return *message
}
