package memory

import (
	"maps"
	"slices"
	"time"

	"tilebot/internal/calendar"
)

const (
	// dailiesKept covers every date that is still today somewhere.
	dailiesKept = 3
	// creditsKeptFor is how long a duel is remembered as counted, which is far
	// longer than a second attempt to count it can lag.
	creditsKeptFor = 7 * 24 * time.Hour
)

// Finish is how well a table was cleared.
type Finish struct {
	Moves int
	Took  time.Duration
}

// Beats reports whether f is better than other: fewer moves, then less time.
// Any finish beats the zero Finish.
func (f Finish) Beats(other Finish) bool {
	return other.Moves == 0 || f.Moves < other.Moves || f.Moves == other.Moves && f.Took < other.Took
}

// DailyResult is the number of moves that cleared one date's deal.
type DailyResult struct {
	Date  calendar.Date
	Moves int
}

// Stats sums up one player's memory games.
type Stats struct {
	Cleared int
	Best    map[Size]Finish
	// DailyDealt is the date of the latest daily deal, which is not dealt twice.
	DailyDealt calendar.Date
	// Dailies holds the latest daily results, oldest first.
	Dailies          []DailyResult
	Won, Drawn, Lost int
	// Credited holds when each duel that was counted lately had ended.
	Credited map[uint64]time.Time
}

// Finish counts a cleared solo game and returns the best for its size.
func (s *Stats) Finish(game Solo) Finish {
	table := game.Table
	finish := Finish{table.Moves, table.Flipped.Sub(table.Started)}
	s.Cleared++
	if finish.Beats(s.Best[table.Size()]) {
		if s.Best == nil {
			s.Best = map[Size]Finish{}
		}
		s.Best[table.Size()] = finish
	}
	if game.Date != 0 {
		kept := s.Dailies[max(0, len(s.Dailies)-dailiesKept+1):]
		s.Dailies = append(slices.Clip(kept), DailyResult{game.Date, finish.Moves})
	}
	return s.Best[table.Size()]
}

// Credit counts a decided duel for player, unless it is counted already.
func (s *Stats) Credit(player uint64, duel Duel) {
	if _, counted := s.Credited[duel.ID]; counted {
		return
	}
	switch duel.Winner {
	case player:
		s.Won++
	case 0:
		s.Drawn++
	default:
		s.Lost++
	}
	if s.Credited == nil {
		s.Credited = map[uint64]time.Time{}
	}
	maps.DeleteFunc(s.Credited, func(_ uint64, ended time.Time) bool { return duel.Touched.Sub(ended) > creditsKeptFor })
	s.Credited[duel.ID] = duel.Touched
}
