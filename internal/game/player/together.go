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

const (
	// mostUnderWay bounds the shared games and invitations that a player has begun and that have not ended.
	mostUnderWay = 25
	// mostPerDay bounds all that they begin, since a game that has ended is stored for a day too.
	mostPerDay = 250
	// storedWithin is how long a game can take to be stored. Until then its absence means nothing.
	storedWithin = 10 * time.Second
)

// HostingFullError refuses a shared game past one of a player's limits.
type HostingFullError struct {
	Limit int
	// Room is set for the limit on a day's games, and is when they can begin the next.
	Room time.Time
}

func (HostingFullError) Error() string { return "the player has begun as many games as they can" }

// HostedGame is a shared game, an invitation or a challenge that a player has begun.
type HostedGame struct {
	Game  together.Ref `json:",inline"`
	Begun time.Time    `json:"begun"`
	// Over is set once the game has been seen not to be under way, and for what counts only towards the day's limit.
	Over bool `json:"over,omitzero"`
}

// Hosted lists those of the last day and those that may still be under way, oldest first.
type Hosted []HostedGame

// With returns the list with the next game, or a [HostingFullError].
func (h Hosted) With(next HostedGame, live func(together.Ref) bool) (Hosted, error) {
	now := next.Begun
	if slices.ContainsFunc(h, func(g HostedGame) bool { return g.Game == next.Game }) {
		return h, nil
	}
	if h.underWay() >= mostUnderWay {
		for i, g := range h {
			h[i].Over = g.Over || now.Sub(g.Begun) > storedWithin && !live(g.Game)
		}
	}
	h = slices.DeleteFunc(h, func(g HostedGame) bool { return g.Over && now.Sub(g.Begun) >= together.KeptFor })
	if h.underWay() >= mostUnderWay && !next.Over {
		return h, HostingFullError{Limit: mostUnderWay}
	}
	if len(h) >= mostPerDay {
		if room := h[len(h)-mostPerDay].Begun.Add(together.KeptFor); now.Before(room) {
			return h, HostingFullError{mostPerDay, room}
		}
	}
	return append(h, next), nil
}

func (h Hosted) underWay() (games int) {
	for _, g := range h {
		if !g.Over {
			games++
		}
	}
	return games
}
