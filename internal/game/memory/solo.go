package memory

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
)

// KeptFor is how long a game is kept after anything last happened in it.
const KeptFor = 24 * time.Hour

// Look is how a game's cards are drawn.
type Look struct {
	Theme string
	// Shift varies which of a large theme's pictures a deal uses.
	Shift int
	// Text adds each picture's name to its card, for screen readers.
	Text bool
	// Pairs is set, by [Face], if Theme names a deck. It is a copy, since a deck can be edited.
	Pairs [Huge]Pair
}

// Solo is one player's game.
type Solo struct {
	// Deal and Message tell the buttons of this deal, and of the one message
	// that shows it, from older ones.
	Deal, Message uint64
	// Name is the player's display name.
	Name string
	// Date is set for the daily deal.
	Date    calendar.Date
	Look    Look
	Table   Table
	Touched time.Time
	// Best is the player's best for the size, set once the table is cleared, but
	// for the daily deal.
	Best Finish
	// Late is set once a daily deal is cleared, if its date was over by then.
	Late bool
	// Press is that of the [Wish] which brought the game up, until the next flip.
	Press uint64
	// Private says that only the player sees the game's message.
	Private bool
}

// Button says which drawing of a solo game a pressed button belongs to.
type Button struct{ Deal, Message uint64 }

// Expired reports whether there is no game at now.
func (s Solo) Expired(now time.Time) bool { return s.Deal == 0 || now.Sub(s.Touched) >= KeptFor }

// Resumable reports whether there is an unfinished game at now.
func (s Solo) Resumable(now time.Time) bool { return !s.Expired(now) && !s.Table.Cleared() }

// UnderWay reports whether there is an unfinished game at now in which a card has been turned.
func (s Solo) UnderWay(now time.Time) bool {
	return s.Resumable(now) && s.Table.Begun()
}

// overtime is how long after its last flip a daily deal can be resumed once its date is over.
const overtime = 30 * time.Minute

// InOvertime reports whether a daily deal was being played too lately to give way to the next.
func (s Solo) InOvertime(now time.Time) bool {
	return s.UnderWay(now) && now.Sub(s.Table.Flipped) < overtime
}

// Wish is a request for a game to play.
type Wish struct {
	// Resume lists the sizes of an unfinished game that will do.
	Resume []Size
	// GiveUp is the Deal of a game under way that the player has agreed to lose.
	GiveUp uint64
	// Press, if set, is the same for each press of one button.
	Press uint64
	// Private asks for a message that only the player sees, and Public for one that all see. With
	// neither, a new game is public and an unfinished one stays as it is.
	Private, Public bool
}

// DoubleClick is how far apart its halves can be. People also press again while a slow reply is on its way.
const DoubleClick = 5 * time.Second

// Meets reports whether the game will do for wish. If not it gives way to a new deal,
// unless there is a [Refusal].
func (s Solo) Meets(wish Wish, now time.Time) (bool, error) {
	switch {
	case wish.Press != 0 && wish.Press == s.Press && now.Sub(s.Touched) < DoubleClick:
		return false, ErrDoubled
	case s.Resumable(now) && slices.Contains(wish.Resume, s.Table.Size()):
		return true, nil
	case s.UnderWay(now) && wish.GiveUp != s.Deal:
		return false, ErrUnderWay
	}
	return false, nil
}

// Admit returns a [Refusal] unless button, pressed at the given time, belongs
// to the game as it stands.
func (s Solo) Admit(button Button, at time.Time) error {
	switch {
	case s.Expired(at):
		return ErrExpired
	case button.Message != s.Message:
		return ErrMoved
	case button.Deal != s.Deal:
		return ErrStale
	}
	return nil
}

// Flip returns the game after a press on card, or a [Refusal].
func (s Solo) Flip(button Button, card Card, at time.Time, missShows time.Duration) (Solo, error) {
	if err := s.Admit(button, at); err != nil {
		return s, err
	}
	table, err := s.Table.Flip(card, at, missShows)
	if err != nil {
		return s, err
	}
	s.Table, s.Touched, s.Press = table, table.Flipped, 0
	return s, nil
}
