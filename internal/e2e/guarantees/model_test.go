package guarantees

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/anishathalye/porcupine"
)

// These models are what one player's games would do if their actions came one at
// a time. They are written from the manual, and use none of the rules' code.

const (
	modelCards = 12
	modelMiss  = 100 * time.Millisecond
	restart    = -1
)

// pressed is a press on a memory board.
type pressed struct {
	// id is the interaction's, which is also the number of the deal that a restart makes.
	id, deal uint64
	at       time.Time
	// card may be restart.
	card int
}

// shown is the answer to a press.
type shown struct {
	// silent is an acknowledgement with no board.
	silent bool
	// asked is the question whether to give up a game under way.
	asked bool
	deal  uint64
	moves int
	// matched has the disabled cards.
	matched [modelCards]bool
	// told lists the cards that the line about the last move names, with their faces.
	told []toldCard
}

type toldCard struct {
	card int
	face string
}

// table is the model's state. A face is unknown until an answer has told it.
type table struct {
	deal    uint64
	faces   [modelCards]string
	matched [modelCards]bool
	moves   int
	// latest holds the move under way, or else the last one, in its first up places.
	latest           [2]int
	up               int
	newest, missEnds int64
}

func (t table) cleared() bool { return !slices.Contains(t.matched[:], false) }

func (t table) step(in pressed, out shown) (bool, table) {
	switch {
	case in.deal != t.deal:
	case in.card == restart && t.up > 0 && !t.cleared():
		return out.asked, t
	case in.card == restart:
		t = table{deal: in.id}
	case t.cleared():
	case in.at.UnixMilli() < t.missEnds:
		return out.silent, t
	case t.matched[in.card], t.up == 1 && t.latest[0] == in.card:
	case len(out.told) == 0 || !t.turn(in, out.told[len(out.told)-1].face):
		return false, t
	}
	var told []toldCard
	for _, card := range t.latest[:t.up] {
		told = append(told, toldCard{card, t.faces[card]})
	}
	return !out.silent && out.deal == t.deal && out.moves == t.moves && out.matched == t.matched && slices.Equal(out.told, told), t
}

// turn turns a card up, and reports whether it could have that face.
func (t *table) turn(in pressed, face string) bool {
	copies := 0
	for card, known := range t.faces {
		if card != in.card && known == face {
			copies++
		}
	}
	if known := t.faces[in.card]; copies > 1 || known != "" && known != face {
		return false
	}
	t.faces[in.card], t.newest = face, max(t.newest, in.at.UnixMilli())
	if t.up != 1 {
		t.latest, t.up = [2]int{in.card}, 1
		return true
	}
	t.latest[1], t.up = in.card, 2
	t.moves++
	if t.faces[t.latest[0]] == face {
		t.matched[t.latest[0]], t.matched[in.card] = true, true
	} else {
		t.missEnds = t.newest + modelMiss.Milliseconds()
	}
	return true
}

// scored is the answer to a guess.
type scored struct {
	verdict string
	// rows has the words on the board, each followed by a space.
	rows string
}

// sheet is the model of a Wordle game whose guesses are all valid words.
type sheet struct {
	answer, rows string
	used         int
	over         bool
}

func (s sheet) step(word string, out scored) (bool, sheet) {
	next, want := s.play(word)
	return out == want, next
}

func (s sheet) play(word string) (sheet, scored) {
	verdict := "playing"
	switch {
	case s.over:
		return s, scored{"over", s.rows}
	case slices.Contains(strings.Fields(s.rows), word):
		return s, scored{"tried", s.rows}
	case word == s.answer:
		verdict, s.over = "won", true
	case s.used == 5:
		verdict, s.over = "lost", true
	}
	s.rows += word + " "
	s.used++
	return s, scored{verdict, s.rows}
}

// modelOf gives Porcupine, which has no type parameters, a model that starts at first.
func modelOf[State comparable, In, Out any](first State, step func(State, In, Out) (bool, State)) porcupine.Model {
	return porcupine.Model{
		Init:              func() any { return first },
		Step:              func(state, in, out any) (bool, any) { return step(state.(State), in.(In), out.(Out)) },
		DescribeOperation: func(in, out any) string { return fmt.Sprintf("%+v → %+v", in, out) },
	}
}
