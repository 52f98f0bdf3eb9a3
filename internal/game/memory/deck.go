package memory

import (
	"math/rand/v2"
	"unicode/utf8"
)

// The limits of a server's own decks.
const (
	MostDecks   = 20
	FewestPairs = int(Small)
	MostPairs   = 500
	// LongestFace and LongestName are in characters.
	LongestFace = 60
	LongestName = 32
)

// Pair is two faces that match. Each is a line of text, or an emoji.
type Pair [2]string

// Deck is a set of pairs that a server has brought. No two share a face.
type Deck struct {
	Name  string `json:"name,omitzero"`
	Pairs []Pair `json:"pairs,omitempty"`
}

// Listing is a deck's name, and the number of its pairs.
type Listing struct {
	Name  string `json:"name"`
	Pairs int    `json:"pairs"`
}

// Deals reports whether the deck has enough pairs for a size.
func (d Deck) Deals(size Size) bool { return len(d.Pairs) >= size.Pairs() }

// Deal shuffles a table of a size for which the deck has enough pairs. Either face of a
// pair may come first, so that a card does not tell which side of it the twin lies.
func (d Deck) Deal(size Size, random *rand.Rand) Deal {
	deal := Deal{Shuffle(size, random), Look{Theme: d.Name}}
	for _, drawn := range random.Perm(len(d.Pairs))[:size.Pairs()] {
		side := random.IntN(2)
		deal.Look.Pairs = append(deal.Look.Pairs, Pair{d.Pairs[drawn][side], d.Pairs[drawn][1-side]})
	}
	return deal
}

// Valid reports whether the deck keeps to its limits, with no face in two pairs.
func (d Deck) Valid() bool {
	within := func(text string, longest int) bool { return text != "" && utf8.RuneCountInString(text) <= longest }
	pairOf := map[string]int{}
	for i, pair := range d.Pairs {
		for _, face := range pair {
			if other, taken := pairOf[face]; taken && other != i || !within(face, LongestFace) {
				return false
			}
			pairOf[face] = i
		}
	}
	return within(d.Name, LongestName) && len(d.Pairs) >= FewestPairs && len(d.Pairs) <= MostPairs
}
