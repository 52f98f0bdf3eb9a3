package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

// Needs returns what a player with those settings needs of a public board.
func (s Settings) Needs() together.Needs {
	return together.Needs{Contrast: s.Tiles == Contrast, Text: s.Tiles == Text}
}

// Tally sums up a player's games of one [together.Kind].
type Tally struct {
	Played int `json:"played"`
	Won    int `json:"won,omitzero"`
	Points int `json:"points,omitzero"`
}

// MonthPoints is what a player has earned with others: in one kind of game, server and month.
type MonthPoints struct {
	Kind   together.Kind `json:"kind"`
	Server ids.Server    `json:"server"`
	// Last is the month's last date.
	Last   calendar.Date `json:"month"`
	Points int           `json:"points"`
}

// Together is what a player has from the games that a channel plays together.
type Together struct {
	Tallies map[together.Kind]Tally `json:"tallies,omitempty"`
	// Months goes back to the [wordle.OldestSeason].
	Months []MonthPoints `json:"months,omitempty"`
	// Used has their latest races and co-op games, for as long as a guess could be meant for one. So it
	// has a challenge that expired while in use, with no channel.
	Used []Use `json:"used,omitempty"`
}

// Count adds the player's result in a game that has ended.
func (p *Player) Count(id ids.Player, game together.SharedGame, outcome together.Outcome) {
	i := slices.IndexFunc(outcome.Results, func(result together.Result) bool { return result.ID == id })
	if i < 0 {
		return
	}
	t, result, today := &p.Together, outcome.Results[i], p.Today(game.Ended)
	tally := t.Tallies[outcome.Kind]
	tally.Played++
	if tally.Points += result.Points; result.Won {
		tally.Won++
	}
	t.Tallies[outcome.Kind] = tally

	earned := MonthPoints{outcome.Kind, game.Server, today.Month().Last(), result.Points}
	oldest := wordle.OldestSeason(today)
	t.Months = slices.DeleteFunc(t.Months, func(m MonthPoints) bool { return m.Last.Month() < oldest })
	if !outcome.Ranked() || earned.Server == 0 || earned.Points == 0 {
		return
	}
	for i, m := range t.Months {
		if m.Kind == earned.Kind && m.Server == earned.Server && m.Last == earned.Last {
			t.Months[i].Points += earned.Points
			return
		}
	}
	t.Months = append(t.Months, earned)
}

// SeatKeptFor is how long a player's seat in a game is remembered, which no game outlasts in practice.
const SeatKeptFor = 30 * 24 * time.Hour

// mostSeats bounds [Seats].
const mostSeats = 100

// Seat is a player's place in a game.
type Seat struct {
	Game  together.Ref `json:",inline"`
	Taken time.Time    `json:"taken"`
	// Counted is set once the game's result has been added to the player's.
	Counted bool `json:"counted,omitzero"`
}

// Seats lists a player's latest games, oldest first. It makes each count once, and tells
// where their name is to be found.
type Seats []Seat

func (s Seats) find(game together.Ref) int {
	return slices.IndexFunc(s, func(seat Seat) bool { return seat.Game == game })
}

// With returns the list with a seat in game. A full list drops a game that has been counted, if it has one.
func (s Seats) With(game together.Ref, at time.Time) Seats {
	if s.find(game) >= 0 {
		return s
	}
	s = slices.DeleteFunc(s, func(seat Seat) bool { return at.Sub(seat.Taken) > SeatKeptFor })
	if len(s) >= mostSeats {
		oldest := max(0, slices.IndexFunc(s, func(seat Seat) bool { return seat.Counted }))
		s = slices.Delete(s, oldest, oldest+1)
	}
	return append(s, Seat{Game: game, Taken: at})
}

// Count marks the seat in game as counted, and reports whether there was one that was not.
func (s Seats) Count(game together.Ref) bool {
	i := s.find(game)
	if i < 0 || s[i].Counted {
		return false
	}
	s[i].Counted = true
	return true
}
