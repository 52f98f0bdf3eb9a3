package demo

import (
	"slices"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/control"
)

// reaction is how long a member takes over a press that needs no thought.
const reaction = 1500 * time.Millisecond

// move is a press that a member will make, unless its message changes first.
type move struct {
	by     *member
	on     *fakediscord.Message
	button fakediscord.Component
	// word goes in the text box, if the button opens one.
	word string
	// pause counts from the message's last change.
	pause time.Duration
	// once says that one press will do, however the message changes.
	once bool
}

type moveKey struct {
	user, message string
	// A move that is made once has its button's ID, and any other the version of the message.
	button  string
	version int
}

func (m move) key() moveKey {
	key := moveKey{user: m.by.User.ID, message: m.on.ID}
	if m.once {
		key.button = m.button.CustomID
	} else {
		key.version = m.on.Version
	}
	return key
}

func (m move) due() time.Time {
	if m.on.Edited != nil {
		return m.on.Edited.Add(m.pause)
	}
	return m.on.Timestamp.Add(m.pause)
}

// plan lists what the free members mean to do, in every game that they can see.
func plan(free []*member) (moves []move) {
	if len(free) == 0 {
		return nil
	}
	for _, m := range slices.Backward(latestShown(free[0].Messages())) {
		if !m.Ephemeral() {
			moves = slices.Concat(moves, coopMoves(m, free), lobbyMoves(m, free), startingLineMoves(m, free), partyMoves(m, free))
		}
	}
	for _, racer := range free {
		moves = append(moves, laneMoves(racer)...)
	}
	return moves
}

// buttonFor finds a message's first button with that route, and returns it with its arguments.
func buttonFor(m *fakediscord.Message, route control.Route) (_ fakediscord.Component, args []uint64, found bool) {
	for _, button := range m.Buttons() {
		if its, args := control.Parse(button.CustomID); its == route {
			return button, args, true
		}
	}
	return fakediscord.Component{}, nil, false
}

func (m *member) namedIn(text string) bool { return strings.Contains(text, m.User.Username) }
