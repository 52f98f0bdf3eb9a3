package wordle

import (
	"time"

	"tilebot/internal/calendar"
)

// Streak counts wins on consecutive dates.
type Streak struct {
	Current, Best int
	// Through is the last date accounted for: won, or excused by a change of zone.
	Through calendar.Date
}

// Lapses returns when the streak ends unless another win extends it.
func (s Streak) Lapses(zone *time.Location) time.Time {
	return (s.Through + 1).End(zone).Add(Overtime)
}

func (s Streak) after(result Result) Streak {
	switch {
	case !result.Won():
		s.Current = 0
		return s
	case s.Current > 0 && result.Date <= s.Through+1:
		s.Current++
		s.Through = max(s.Through, result.Date)
	default:
		s.Current, s.Through = 1, result.Date
	}
	s.Best = max(s.Best, s.Current)
	return s
}
