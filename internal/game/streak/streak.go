// Package streak holds the rules of a streak in any daily game: when a date's game closes,
// freezes, pardons, and changes of time zone. A game joins by being a [Game] in a [Habit].
//
// A freeze only moves a streak's deadline, so the record alone tells when it lapses. A pardon, for
// an outage or a date without a word, comes from outside, and is asked for only about dates that were missed.
package streak

import (
	"time"

	"tilebot/internal/game/calendar"
)

const (
	// excuseEvery is how many days must pass between two dates that a change of zone excuses.
	excuseEvery = 30
	// FreezeEvery is how many wins in a row earn a freeze.
	FreezeEvery = 7
	// MostFreezes is how many a player can hold in one puzzle.
	MostFreezes = 2
)

// Bridge is what has carried a streak over a date without a win. It is stored.
type Bridge int

// The bridges. The zero Bridge is none.
const (
	Frozen Bridge = iota + 1
	Pardoned
)

// Streak counts wins on consecutive dates. A freeze or a pardon carries it over a date
// without adding to it.
type Streak struct {
	Current int `json:"streak,omitzero"`
	Best    int `json:"best,omitzero"`
	// Through is the last date that the streak covers: by a win, or else by Bridge.
	Through calendar.Date `json:"through,omitzero"`
	Bridge  Bridge        `json:"bridge,omitzero"`
	// HeldUntil is the time that the streak had left when a change of zone cut the
	// next date short, or skipped it. Till then that date may be excused.
	HeldUntil time.Time `json:"streakHeld,omitzero"`
	// Excused is the latest date that a change of zone has excused. It outlasts the streak,
	// as do the freezes that are held and those that have been spent.
	Excused      calendar.Date `json:"excused,omitzero"`
	Freezes      int           `json:"ice,omitzero"`
	FreezesSpent int           `json:"iced,omitzero"`
}

// FreezesFor returns the freezes that a streak of that length has earned, if none was spent.
func FreezesFor(length int) int { return min(length/FreezeEvery, MostFreezes) }

// Due returns when the streak ends, unless a win, a freeze or a pardon covers its next date.
func (s Streak) Due(zone *time.Location) time.Time {
	return calendar.Later((s.Through + 1).End(zone).Add(Overtime), s.HeldUntil)
}

// skipped returns how many freezes a win on date would cost, and whether a change of zone
// excuses one more date. Any other missed date has been bridged by then.
func (s Streak) skipped(date calendar.Date) (freezes int, excused bool) {
	next := s.Through + 1
	if excused = date > next && !s.HeldUntil.IsZero() && next >= s.Excused+excuseEvery; excused {
		next++
	}
	return max(0, int(date-next)), excused
}

// extendedBy reports whether a win on date would add to a streak that has not lapsed.
func (s Streak) extendedBy(date calendar.Date) bool {
	freezes, _ := s.skipped(date)
	return s.Current > 0 && freezes <= s.Freezes
}

// bridged covers the dates that have been missed by now, for as long as it can.
func (s Streak) bridged(now time.Time, zone *time.Location, pardoned Pardons) Streak {
	for today := calendar.DateOf(now, zone); s.Current > 0 && s.Through+1 < today; s.Through++ {
		switch {
		case pardoned(s.Through + 1):
			s.Bridge = Pardoned
		case s.Freezes > 0 && !now.Before(s.Due(zone).Add(-Overtime)):
			s.Bridge, s.Freezes, s.FreezesSpent = Frozen, s.Freezes-1, s.FreezesSpent+1
		default:
			return s
		}
		if !now.Before(s.HeldUntil.Add(-Overtime)) {
			s.HeldUntil = time.Time{}
		}
	}
	return s
}

func (s Streak) ended() Streak {
	s.Current, s.Bridge, s.HeldUntil = 0, 0, time.Time{}
	return s
}

func (s Streak) won(date calendar.Date) Streak {
	next := s.ended()
	next.Through = date
	if s.extendedBy(date) {
		freezes, excused := s.skipped(date)
		if excused {
			next.Excused = s.Through + 1
		}
		// A move west can bring back a date that has been bridged.
		if date == s.Through && s.Bridge == Frozen {
			freezes = -1
		}
		next.Current, next.Through = s.Current, max(s.Through, date)
		next.Freezes, next.FreezesSpent = s.Freezes-freezes, s.FreezesSpent+freezes
	}
	next.Current++
	next.Best = max(next.Best, next.Current)
	if next.Current%FreezeEvery == 0 {
		next.Freezes = min(next.Freezes+1, MostFreezes)
	}
	return next
}
