package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
)

// quietAfter is how far into a jump the bot can still have something to post, as nobody plays meanwhile.
const quietAfter = (max(recap.RestsAfter, player.RemindedFor) + 1) * 24 * time.Hour

type clockRequest struct {
	Hours int `json:"hours"`
	// RunOn has the clock run on to any recap or reminder that is still to come on the day that it reaches.
	RunOn bool `json:"run_on"`
}

type clockReading struct {
	Now time.Time `json:"now"`
	// RanOnTo is what the clock went past its goal to reach, if it did.
	RanOnTo occasion `json:"ran_on_to,omitempty"`
	// Reminded names those who got a DM on the way.
	Reminded []string `json:"reminded"`
}

func (s *stage) skipTime(ctx context.Context, _ *fakediscord.Client, in clockRequest) (clockReading, error) {
	if in.Hours < 1 || in.Hours > 24 {
		return clockReading{}, fmt.Errorf("the clock moves by 1 to 24 hours, not %d", in.Hours)
	}
	s.skipping.Lock()
	defer s.skipping.Unlock()
	return s.jump(ctx, s.discord.Now().Add(time.Duration(in.Hours)*time.Hour), in.RunOn)
}

// skipToMonthsEnd moves the clock to noon on the next last day of a month, in the server's zone. It stops
// short of the podium, since a recap rests unless someone has played lately.
func (s *stage) skipToMonthsEnd(ctx context.Context, _ *fakediscord.Client, _ struct{}) (clockReading, error) {
	s.skipping.Lock()
	defer s.skipping.Unlock()
	server, err := s.bot.Store().Server(ctx, ids.Parse[ids.Server](s.guild.ID))
	if err != nil {
		return clockReading{}, err
	}
	tomorrow := calendar.DateOf(s.discord.Now(), server.Zone) + 1
	return s.jump(ctx, tomorrow.Month().Last().At(12, server.Zone), false)
}

// jump moves the clock to goal. It stops at each recap and reminder on the way, since the bot
// drops one whose day is over. The caller holds skipping.
func (s *stage) jump(ctx context.Context, goal time.Time, runOn bool) (clockReading, error) {
	quiet, before := s.discord.Now().Add(quietAfter), s.perInbox((*inbox).received)
	reading := clockReading{Reminded: []string{}}
	for last := (time.Time{}); ; {
		stop, found, err := s.nextStop(ctx, func(stop appointment) bool {
			return stop.at.After(last) && stop.at.Before(quiet) && (!stop.at.After(goal) || runOn && stop.onTheDayOf(goal))
		})
		if err == nil && found {
			err = s.advanceTo(ctx, stop.at)
		}
		if err != nil {
			return clockReading{}, err
		}
		if !found {
			break
		}
		if last = stop.at; last.After(goal) {
			reading.RanOnTo = stop.occasion
		}
	}
	err := s.advanceTo(ctx, goal)
	for _, p := range s.people {
		if s.inboxes[p.ID].received() > before[p.ID] {
			reading.Reminded = append(reading.Reminded, p.Username)
		}
	}
	reading.Now = s.discord.Now()
	return reading, err
}

// advanceTo moves the clock, though never back, and has the bot post what is then due.
func (s *stage) advanceTo(ctx context.Context, t time.Time) error {
	if now := s.discord.Now(); t.After(now) {
		// A heartbeat at each end, before the clock is saved, keeps a restart from finding an outage between them.
		if err := errors.Join(s.bot.Store().Beat(ctx, now), s.bot.Store().Beat(ctx, t)); err != nil {
			return err
		}
		if err := s.archive.reserve(t); err != nil {
			return err
		}
		s.discord.Advance(t.Sub(now))
		if s.redis != nil {
			s.redis.FastForward(t.Sub(now))
		}
	}
	return s.bot.CatchUp(ctx)
}

// numberOf converts an ID that the stand-in made, which is always a number.
