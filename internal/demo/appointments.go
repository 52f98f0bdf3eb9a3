package demo

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
)

// occasion is a kind of post that the bot makes at a set hour.
type occasion string

const (
	recapHour    occasion = "recap"
	reminderHour occasion = "reminder"
)

// appointment is when the bot means to post.
type appointment struct {
	occasion occasion
	at       time.Time
	// zones are those in which running on to it must not cost anyone a day.
	zones []*time.Location
}

func (a appointment) onTheDayOf(t time.Time) bool {
	return !slices.ContainsFunc(a.zones, func(zone *time.Location) bool { return calendar.DateOf(a.at, zone) != calendar.DateOf(t, zone) })
}

// nextStop returns the earliest appointment that is wanted.
func (s *stage) nextStop(ctx context.Context, wanted func(appointment) bool) (_ appointment, found bool, _ error) {
	all, err := s.appointments(ctx)
	if all = slices.DeleteFunc(all, func(a appointment) bool { return !wanted(a) }); len(all) == 0 {
		return appointment{}, false, err
	}
	return slices.MinFunc(all, func(a, b appointment) int { return a.at.Compare(b.at) }), true, nil
}

// appointments lists the next recap, and the next reminder of each person who has played.
func (s *stage) appointments(ctx context.Context) ([]appointment, error) {
	store := s.bot.Store()
	server, err := store.Server(ctx, ids.Parse[ids.Server](s.guild.ID))
	if err != nil {
		return nil, err
	}
	all := []appointment{{recapHour, server.Recap.Next, []*time.Location{server.Zone}}}
	for _, p := range s.people {
		reminder, err := store.Reminder(ctx, ids.Parse[ids.Player](p.ID))
		if err != nil {
			return nil, err
		}
		if reminder.Next.IsZero() {
			continue
		}
		player, err := store.Player(ctx, ids.Parse[ids.Player](p.ID), s.discord.Now())
		if err != nil {
			return nil, err
		}
		if len(player.Dailies) > 0 {
			all = append(all, appointment{reminderHour, reminder.Next, []*time.Location{server.Zone, player.Zone}})
		}
	}
	return all, nil
}
