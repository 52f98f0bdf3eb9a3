package player

import (
	"slices"
	"time"

	"tilebot/internal/game/together"
)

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
