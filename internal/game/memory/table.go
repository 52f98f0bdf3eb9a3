// Package memory holds the rules of the card-pair game, played alone, in duels and in parties. It knows no Discord,
// store, clock or global randomness: callers pass in what a rule needs.
package memory

import (
	"math/bits"
	"math/rand/v2"
	"time"

	"tilebot/internal/game/calendar"
)

// Card is a card's stable ID: its place on the table, from 0 in reading order.
type Card int

// None stands for no card.
const None Card = -1

// Face tells pairs apart: exactly two cards of a deal share one. Faces run from
// 0 to one less than the number of pairs.
type Face uint8

// Move is two cards turned up together.
type Move [2]Card

// Table is a deal of cards and how far play has come.
type Table struct {
	Faces Faces `json:"faces"`
	// Matched has a bit for each card that has found its twin.
	Matched uint32 `json:"matched,omitzero"`
	// First is the first card of a move under way, or None.
	First Card `json:"first"`
	// Last is the latest move, once Moves is above zero.
	Last  Move `json:"last,omitzero"`
	Moves int  `json:"moves,omitzero"`
	// MissEnds is when the latest miss turns back. It outlasts the next flip,
	// so that a press made before it is refused however late it arrives.
	MissEnds time.Time `json:"missEnds,omitzero"`
	// Started and Flipped are the times of the first flip and the latest.
	Started time.Time `json:"started,omitzero"`
	Flipped time.Time `json:"flipped,omitzero"`
}

// Refusal is the error of a press that changed nothing.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Why a press is refused.
const (
	ErrNoSuchCard Refusal = "no such card"
	ErrCardUp     Refusal = "the card is up already"
	ErrDuringMiss Refusal = "a miss is showing"
	ErrGameOver   Refusal = "the game is over"
	ErrStale      Refusal = "the button is from an earlier deal or turn"
	ErrMoved      Refusal = "the game goes on in a newer message"
	ErrExpired    Refusal = "the game has expired"
	ErrBystander  Refusal = "the game is someone else's"
	ErrNotYourGo  Refusal = "the other player is to act"
	ErrNotIdle    Refusal = "the other player still has time"
	ErrUnderWay   Refusal = "a new deal would end a game under way"
	ErrDoubled    Refusal = "the press is the second of a double click"
)

// Shuffle returns a new table of the given size.
func Shuffle(size Size, random *rand.Rand) Table {
	faces := make([]Face, 2*size.Pairs())
	for i, shuffled := range random.Perm(len(faces)) {
		faces[i] = Face(shuffled / 2)
	}
	return Table{Faces: faces, First: None}
}

// Flip returns the table after card is pressed at the given time, or a
// [Refusal]. A miss stays up for missShows.
func (t Table) Flip(card Card, at time.Time, missShows time.Duration) (Table, error) {
	switch {
	case card < 0 || int(card) >= len(t.Faces):
		return t, ErrNoSuchCard
	case t.Cleared():
		return t, ErrGameOver
	case at.Before(t.MissEnds):
		return t, ErrDuringMiss
	case card == t.First || t.matched(card):
		return t, ErrCardUp
	}
	if t.Started.IsZero() {
		t.Started = at
	}
	// Presses may arrive out of order; the table's own time never goes back.
	t.Flipped = calendar.Later(t.Flipped, at)
	if t.First == None {
		t.First = card
		return t, nil
	}
	t.Last, t.First = Move{t.First, card}, None
	t.Moves++
	if t.LastMatched() {
		t.Matched |= 1<<t.Last[0] | 1<<t.Last[1]
	} else {
		t.MissEnds = t.Flipped.Add(missShows)
	}
	return t, nil
}

func (t Table) matched(card Card) bool { return t.Matched&(1<<card) != 0 }

// LastMatched reports whether the latest move found a pair.
func (t Table) LastMatched() bool { return t.Moves > 0 && t.Faces[t.Last[0]] == t.Faces[t.Last[1]] }

// MissShows reports whether the latest move is a miss that is still up at now.
func (t Table) MissShows(now time.Time) bool {
	return t.Moves > 0 && t.First == None && !t.LastMatched() && now.Before(t.MissEnds)
}

// Begun reports whether a card has been turned.
func (t Table) Begun() bool { return t.Moves > 0 || t.First != None }

// Found returns the number of pairs found.
func (t Table) Found() int { return bits.OnesCount32(t.Matched) / 2 }

// Cleared reports whether every pair is found.
func (t Table) Cleared() bool { return t.Matched == 1<<len(t.Faces)-1 }

// Size returns the size that the table was dealt in.
func (t Table) Size() Size { return Size(len(t.Faces) / 2) }

// Faces has one for each card. It is stored as a letter for each, from "a".
type Faces []Face

// MarshalText writes the stored form.
func (f Faces) MarshalText() ([]byte, error) {
	text := make([]byte, len(f))
	for i, face := range f {
		text[i] = 'a' + byte(face)
	}
	return text, nil
}

// UnmarshalText reads the stored form.
func (f *Faces) UnmarshalText(text []byte) error {
	*f = make(Faces, len(text))
	for i, letter := range text {
		(*f)[i] = Face(letter - 'a')
	}
	return nil
}
