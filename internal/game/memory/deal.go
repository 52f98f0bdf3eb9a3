package memory

import "math/rand/v2"

// Look is how a game's cards are drawn.
type Look struct {
	Theme string `json:"theme"`
	// Shift varies which of a large theme's pictures a deal uses.
	Shift int `json:"shift,omitzero"`
	// Text adds each picture's name to its card, for screen readers.
	Text bool `json:"text,omitzero"`
	// Pairs is set, by [Face], if Theme names a deck. It is a copy, since a deck can be edited.
	Pairs []Pair `json:"deck,omitempty"`
}

// FromDeck reports whether the cards are those of a server's deck.
func (l Look) FromDeck() bool { return len(l.Pairs) > 0 }

// Deal is a shuffled table and its look, made ahead of the transaction that may store it.
type Deal struct {
	Table Table
	Look  Look
}

// NewDeal shuffles a table of pictures.
func NewDeal(size Size, theme string, random *rand.Rand) Deal {
	return Deal{Shuffle(size, random), Look{Theme: theme, Shift: random.IntN(1 << 10)}}
}
