package wordle

import (
	"time"

	"tilebot/internal/calendar"
)

// Streak counts wins on consecutive dates.
type Streak struct {
	Current, Best int
	// Through is the last date won.
	Through calendar.Date
	// HeldUntil is the time that the streak had left when a change of zone cut the
	// next date short, or skipped it. Till then a win on any date extends it.
	HeldUntil time.Time
}

// Lapses returns when the streak ends unless another win extends it.
func (s Streak) Lapses(zone *time.Location) time.Time {
	return later((s.Through + 1).End(zone).Add(Overtime), s.HeldUntil)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// extendedBy reports whether a win on date would add to a streak that has not lapsed.
func (s Streak) extendedBy(date calendar.Date) bool {
	return s.Current > 0 && (date <= s.Through+1 || !s.HeldUntil.IsZero())
}

func (s Streak) ended() Streak { return Streak{Best: s.Best, Through: s.Through} }

func (s Streak) after(result Result) Streak {
	if !result.Won() {
		return s.ended()
	}
	current := 1
	if s.extendedBy(result.Date) {
		current += s.Current
	}
	return Streak{Current: current, Best: max(s.Best, current), Through: result.Date}
}
