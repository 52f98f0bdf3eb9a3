package memory

import (
	"slices"
	"time"
)

// State is how a card lies.
type State uint8

// The states of a card.
const (
	Down State = iota
	Up
	Missed
	Matched
)

// Seen is a card as players see it. Face and Side are zero while the card is down.
type Seen struct {
	Card  Card
	State State
	Face  Face
	// Side is 0 for the first card of a pair in reading order, and 1 for the other.
	Side int
}

// Sight is all that players may know of a table at one moment. Views are drawn
// from it and never from a Table, so they cannot show a hidden face.
type Sight struct {
	Size  Size
	Cards []Seen
	// Last holds the cards of the latest flip as they were shown: one card, a
	// whole move, or nothing before the first flip.
	Last         []Seen
	Moves, Found int
	// Took is the time from the first flip to the latest.
	Took time.Duration
}

// Cleared reports whether every pair is found.
func (s Sight) Cleared() bool { return s.Found == s.Size.Pairs() }

// Sight returns what players see at now.
func (t Table) Sight(now time.Time) Sight {
	sight := Sight{
		Size:  t.Size(),
		Cards: make([]Seen, len(t.Faces)),
		Moves: t.Moves,
		Found: t.Found(),
		Took:  t.Flipped.Sub(t.Started),
	}
	shown := func(card Card, state State) Seen {
		seen := Seen{Card: card, State: state, Face: t.Faces[card]}
		if slices.Contains(t.Faces[:card], seen.Face) {
			seen.Side = 1
		}
		return seen
	}
	for card := range Card(len(t.Faces)) {
		sight.Cards[card] = Seen{Card: card}
		if t.matched(card) {
			sight.Cards[card] = shown(card, Matched)
		}
	}
	switch {
	case t.First != None:
		sight.Last = []Seen{shown(t.First, Up)}
		sight.Cards[t.First] = sight.Last[0]
	case t.LastMatched():
		sight.Last = []Seen{shown(t.Last[0], Matched), shown(t.Last[1], Matched)}
	case t.Moves > 0:
		sight.Last = []Seen{shown(t.Last[0], Missed), shown(t.Last[1], Missed)}
	}
	if t.MissShows(now) {
		sight.Cards[t.Last[0]], sight.Cards[t.Last[1]] = sight.Last[0], sight.Last[1]
	}
	return sight
}
