package memory

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
)

const (
	// dailiesKept covers every date that is still today somewhere.
	dailiesKept = 3
	// duelsRemembered bounds [Stats.Ranked].
	duelsRemembered = 100
	// RankedPerDay is how many duels between the same two players count for the
	// leaderboard on one date, in UTC.
	RankedPerDay = 3
)

// Finish is how well a table was cleared. Fewer moves are better, and then less time.
type Finish struct {
	Moves int           `json:"moves"`
	Took  time.Duration `json:"ms"`
}

// DailyResult is the number of moves that cleared one date's deal.
type DailyResult struct {
	Date  calendar.Date `json:"date"`
	Moves int           `json:"moves"`
}

// Meeting is a duel that counted for the leaderboard.
type Meeting struct {
	Rival ids.Player    `json:"rival"`
	Date  calendar.Date `json:"date"`
}

// Stats sums up one player's memory games.
type Stats struct {
	Cleared int             `json:"cleared,omitzero"`
	Best    map[Size]Finish `json:"best,omitempty"`
	// DailyDealt is the date of the latest daily deal, which is not dealt twice.
	DailyDealt calendar.Date `json:"dealt,omitzero"`
	// Dailies holds the latest daily results, oldest first.
	Dailies []DailyResult `json:"dailies,omitempty"`
	Won     int           `json:"won,omitzero"`
	Drawn   int           `json:"drawn,omitzero"`
	Lost    int           `json:"lost,omitzero"`
	// Unranked is how many of the duels won do not count for the leaderboard.
	Unranked int `json:"unranked,omitzero"`
	// Ranked lists those of the last two dates that do count, whoever won.
	Ranked []Meeting `json:"ranked,omitempty"`
}

// RankedWins returns the wins that count for the leaderboard.
func (s *Stats) RankedWins() int { return s.Won - s.Unranked }

// Finish counts a cleared solo game and returns the best for its size. A daily deal
// can be rehearsed on another account, so it has no part in that and returns none.
func (s *Stats) Finish(game Solo) Finish {
	table := game.Table
	finish := Finish{table.Moves, table.Flipped.Sub(table.Started)}
	s.Cleared++
	if game.Date != 0 {
		kept := s.Dailies[max(0, len(s.Dailies)-dailiesKept+1):]
		s.Dailies = append(slices.Clip(kept), DailyResult{game.Date, finish.Moves})
		return Finish{}
	}
	best := s.Best[table.Size()]
	if best.Moves == 0 || finish.Moves < best.Moves || finish.Moves == best.Moves && finish.Took < best.Took {
		if s.Best == nil {
			s.Best = map[Size]Finish{}
		}
		s.Best[table.Size()] = finish
	}
	return s.Best[table.Size()]
}

// CountDuel counts a decided duel for player.
func (s *Stats) CountDuel(player ids.Player, duel Duel) {
	meeting := duel.meetingOf(player)
	s.Ranked = slices.DeleteFunc(s.Ranked, func(m Meeting) bool { return m.Date < meeting.Date-1 })
	ranks := duel.Contested() && !duel.Surplus && s.HasRoomFor(player, duel)
	if ranks {
		s.Ranked = append(s.Ranked, meeting)
	}
	switch duel.Winner {
	case player:
		if s.Won++; !ranks {
			s.Unranked++
		}
	case 0:
		s.Drawn++
	default:
		s.Lost++
	}
}

func (d Duel) meetingOf(player ids.Player) Meeting {
	return Meeting{d.rivalOf(player), calendar.DateOf(d.Touched, time.UTC)}
}

// HasRoomFor reports whether a duel that has just been decided is within the limits on those that rank for player.
func (s *Stats) HasRoomFor(player ids.Player, duel Duel) bool {
	meeting, times, lately := duel.meetingOf(player), 0, 0
	for _, earlier := range s.Ranked {
		if earlier == meeting {
			times++
		}
		if earlier.Date >= meeting.Date-1 {
			lately++
		}
	}
	return times < RankedPerDay && lately < duelsRemembered
}
