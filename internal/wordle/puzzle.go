package wordle

import (
	"time"

	"tilebot/internal/calendar"
)

// Puzzle names a series of daily words, with streaks and boards of its own.
type Puzzle string

// The daily puzzles.
const (
	English5 Puzzle = "en5"
	English6 Puzzle = "en6"
	// ServerWords draws on one server's own library.
	ServerWords Puzzle = "server"
)

// Puzzles lists the daily puzzles.
func Puzzles() []Puzzle { return []Puzzle{English5, English6, ServerWords} }

// Length returns the length of the puzzle's words, or 0 where it varies.
func (p Puzzle) Length() int {
	switch p {
	case English5:
		return 5
	case English6:
		return 6
	default:
		return 0
	}
}

// Number returns the number of a date's puzzle; 1 January 2026 is number 1.
func Number(date calendar.Date) int {
	return int(date - calendar.DateOf(time.Date(2025, 12, 31, 0, 0, 0, 0, time.UTC), time.UTC))
}
