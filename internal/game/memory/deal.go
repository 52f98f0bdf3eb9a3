package memory

import "math/rand/v2"

// Size is the number of pairs in a deal.
type Size int

// The sizes of a deal.
const (
	Small  Size = 6
	Medium Size = 8
	Large  Size = 10
	Huge   Size = 12
)

var sizes = map[Size]struct {
	name string
	par  float64
}{
	Small:  {"small", 9.2},
	Medium: {"medium", 12.4},
	Large:  {"large", 15.6},
	Huge:   {"huge", 18.8},
}

// Sizes lists the sizes, smallest first.
func Sizes() []Size { return []Size{Small, Medium, Large, Huge} }

// SizeNamed returns the size with that name.
func SizeNamed(name string) (Size, bool) {
	for size, about := range sizes {
		if about.name == name {
			return size, true
		}
	}
	return 0, false
}

func (s Size) String() string { return sizes[s].name }

// Pairs returns the number of pairs.
func (s Size) Pairs() int { return int(s) }

// Par returns the moves that a player with perfect recall needs on average.
func (s Size) Par() float64 { return sizes[s].par }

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
