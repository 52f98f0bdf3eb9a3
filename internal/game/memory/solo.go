package memory

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
)

// KeptFor is how long a game is kept after anything last happened in it.
const KeptFor = 24 * time.Hour

// Solo is one player's game.
type Solo struct {
	// Deal and Message tell the buttons of this deal, and of the one message
	// that shows it, from older ones.
	Deal    ids.Action `json:"deal"`
	Message ids.Action `json:"message"`
	// Name is the player's display name.
	Name string `json:"name"`
	// Date is set for the daily deal.
	Date    calendar.Date `json:"date,omitzero"`
	Look    Look          `json:",inline"`
	Table   Table         `json:",inline"`
	Touched time.Time     `json:"touched"`
	// Best is the player's best for the size, set once the table is cleared, but
	// for the daily deal.
	Best Finish `json:"best,omitzero"`
	// Late is set once a daily deal is cleared, if its date was over by then.
	Late bool `json:"late,omitzero"`
	// Asked marks the press that brought the game up, until the next flip.
	Asked once.Mark `json:"asked,omitzero"`
	// Private says that only the player sees the game's message.
	Private bool `json:"private,omitzero"`
}

// Button says which drawing of a solo game a pressed button belongs to.
type Button struct{ Deal, Message ids.Action }

// Expired reports whether there is no game at now.
func (s Solo) Expired(now time.Time) bool { return s.Deal == 0 || now.Sub(s.Touched) >= KeptFor }

// Valid reports whether the game has a whole deal, of a known size.
func (s Solo) Valid() bool {
	faces := slices.Sorted(slices.Values(s.Table.Faces))
	for i, face := range faces {
		if int(face) != i/2 {
			return false
		}
	}
	size := s.Table.Size()
	return len(faces)%2 == 0 && slices.Contains(Sizes(), size) &&
		(!s.Look.FromDeck() || len(s.Look.Pairs) == size.Pairs()) &&
		s.Table.First >= None && int(s.Table.First) < len(faces)
}

// Resumable reports whether there is an unfinished game at now.
func (s Solo) Resumable(now time.Time) bool { return !s.Expired(now) && !s.Table.Cleared() }

// UnderWay reports whether there is an unfinished game at now in which a card has been turned.
func (s Solo) UnderWay(now time.Time) bool {
	return s.Resumable(now) && s.Table.Begun()
}

// overtime is how long after its last flip a daily deal can be played once its date is over.
const overtime = 30 * time.Minute

// InOvertime reports whether a daily deal was being played too lately to give way to the next.
func (s Solo) InOvertime(now time.Time) bool {
	return s.UnderWay(now) && now.Sub(s.Table.Flipped) < overtime
}

// Left reports whether an unfinished game has lain for so long that, as a daily deal, it ends with its date.
func (s Solo) Left(now time.Time) bool {
	return s.Resumable(now) && now.Sub(cmp.Or(s.Table.Flipped, s.Touched)) >= overtime
}

// Wish is a request for a game to play.
type Wish struct {
	// Resume lists the sizes of an unfinished game that will do.
	Resume []Size
	// GiveUp is the Deal of a game under way that the player has agreed to lose.
	GiveUp ids.Action
	// Press, if set, is the same for each press of one button.
	Press once.Key
	// Private asks for a message that only the player sees, and Public for one that all see. With
	// neither, a new game is public and an unfinished one stays as it is.
	Private, Public bool
}

// Meets reports whether the game will do for wish. If not it gives way to a new deal,
// unless there is a [Refusal].
func (s Solo) Meets(wish Wish, now time.Time) (bool, error) {
	switch {
	case s.Asked.Covers(wish.Press, now):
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
	s.Table, s.Touched, s.Asked = table, table.Flipped, once.Mark{}
	return s, nil
}
