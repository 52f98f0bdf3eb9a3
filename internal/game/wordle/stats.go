package wordle

import (
	"slices"

	"tilebot/internal/game/calendar"
)

const (
	// AverageOver is how many of the latest games make a player's average.
	AverageOver = 30
	// AverageFrom is how many games an average needs.
	AverageFrom = 5
	// retiredAtOnce spares most games a write to the player's history.
	retiredAtOnce = 10
)

// Result is the score of one date's game.
type Result struct {
	Date  calendar.Date
	Score int
}

// Won reports whether the game was won.
func (r Result) Won() bool { return r.Score != Lost }

// Wins returns 1 for a game that was won.
func (r Result) Wins() int { return min(r.Points(), 1) }

// Points returns what the game earns in its month's season.
func (r Result) Points() int { return Lost - r.Score }

// Stats sums up a player's finished games of one puzzle.
type Stats struct {
	// Scores counts games by score less one; the last counts losses.
	Scores [Lost]int `json:"scores,omitzero"`
	// Recent holds the results that have not been retired, oldest first.
	Recent Results `json:"recent,omitempty"`
	// Remarks holds those that have not been retired, oldest first.
	Remarks []Remark `json:"remarks,omitempty"`
}

// Remark is what a [Result] does not tell of a date's game. Most games have none.
type Remark struct {
	Date   calendar.Date `json:"date"`
	Hinted bool          `json:"hinted,omitzero"`
	// LeftAt is how many guesses the game had, if it was left unfinished.
	LeftAt int `json:"left,omitzero"`
}

// RemarkOn returns what there is to say of a game that goes no further.
func RemarkOn(date calendar.Date, game Game) Remark {
	if game.Over() {
		return Remark{Date: date, Hinted: game.Hinted}
	}
	return Remark{date, game.Hinted, len(game.Guesses)}
}

func (s Stats) with(remark Remark) Stats {
	if remark != (Remark{Date: remark.Date}) {
		s.Remarks = append(slices.Clip(s.Remarks), remark)
	}
	return s
}

func (s Stats) after(result Result) Stats {
	s.Scores[result.Score-1]++
	s.Recent = append(slices.Clip(s.Recent), result)
	return s
}

// OldestSeason returns the first month whose leaderboards anyone can still call up, once a
// player has reached date. They can be two dates ahead of others.
func OldestSeason(date calendar.Date) calendar.Month { return (date - 2).Month() - 1 }

// Retire takes out, and returns, the results that no leaderboard needs any more and the remarks,
// each once there are enough.
func (s Stats) Retire() (_ Stats, results []Result, remarks []Remark) {
	if len(s.Remarks) >= retiredAtOnce {
		remarks, s.Remarks = s.Remarks, nil
	}
	spare := len(s.Recent) - AverageOver
	if spare >= retiredAtOnce {
		over := (OldestSeason(s.Latest()) - 1).Last()
		spare = min(spare, slices.IndexFunc(s.Recent, func(r Result) bool { return r.Date > over }))
	}
	if spare >= retiredAtOnce {
		results, s.Recent = s.Recent[:spare], s.Recent[spare:]
	}
	return s, results, remarks
}

// Wins returns the number of games won.
func (s Stats) Wins() (wins int) {
	for _, n := range s.Scores[:Attempts] {
		wins += n
	}
	return wins
}

// Played returns the number of games finished or abandoned.
func (s Stats) Played() int { return s.Wins() + s.Scores[Lost-1] }

// Latest returns the date of the latest result, or zero.
func (s Stats) Latest() calendar.Date {
	if len(s.Recent) == 0 {
		return 0
	}
	return s.Recent[len(s.Recent)-1].Date
}

// Season adds up what the games of a month have earned, from the [OldestSeason] on.
func (s Stats) Season(month calendar.Month, earns func(Result) int) (sum int) {
	first, last := (month-1).Last()+1, month.Last()
	for _, result := range s.Recent {
		if first <= result.Date && result.Date <= last {
			sum += earns(result)
		}
	}
	return sum
}

// Average returns the mean score of the latest games in hundredths, and false
// when there are too few.
func (s Stats) Average() (int, bool) {
	games := s.Recent[max(0, len(s.Recent)-AverageOver):]
	if len(games) < AverageFrom {
		return 0, false
	}
	sum := 0
	for _, result := range games {
		sum += result.Score
	}
	return (sum*100 + len(games)/2) / len(games), true
}
