// Package tiles draws the lettered tiles that the bot uploads as application
// emojis. A tile's shape says the same as its colour, so a board can be read in
// greyscale: a letter in the right place is underlined on a full square, one
// that belongs elsewhere is on a disc, and an absent one is on a small square.
package tiles

import (
	"fmt"
	"unicode"

	"tilebot/internal/language"
)

// Colour is what a tile says about its letter.
type Colour int

// The colours. The contrast set has Orange for Green and Blue for Yellow, and
// shares Grey and Unused with the standard set.
const (
	Green  Colour = iota // in the right place
	Yellow               // elsewhere in the word
	Grey                 // not in the word
	Orange               // in the right place, contrast set
	Blue                 // elsewhere in the word, contrast set
	Unused               // a keyboard key not yet tried
)

// Tile is a lower-case letter on a colour, or Empty.
type Tile struct {
	Letter rune
	Colour Colour
}

// Empty returns the cell of a row to come.
func Empty() Tile {
	return Tile{Colour: Unused}
}

// All returns every tile of an alphabet: first the standard set, which starts with Empty, then
// the tiles that only the contrast set needs.
func All(letters []rune) []Tile {
	all := []Tile{Empty()}
	for _, colour := range []Colour{Green, Yellow, Grey, Unused, Orange, Blue} {
		for _, letter := range letters {
			all = append(all, Tile{letter, colour})
		}
	}
	return all
}

// Name returns the tile's emoji name, which is also what a screen reader says
// for it. A tile of no letter or colour has the name "".
func (t Tile) Name() string {
	look, ok := t.style()
	switch {
	case !ok:
		return ""
	case t == Empty():
		return look.meaning
	case t.Letter > unicode.MaxASCII:
		// Discord takes only ASCII in a name.
		return fmt.Sprintf("u%04x_%s", t.Letter, look.meaning)
	default:
		return fmt.Sprintf("%c_%s", t.Letter, look.meaning)
	}
}

// letterFor returns the tile's letter that shows a capital. Alphabets share a tile wherever they
// share the capital, so the I of a Turkish ı is that of an English i.
func letterFor(capital rune) rune {
	if lower := unicode.ToLower(capital); unicode.ToUpper(lower) == capital {
		return lower
	}
	return capital
}

// Of returns every tile of a language, as [All] does.
func Of(in *language.Language) []Tile {
	var letters []rune
	for _, letter := range in.Letters() {
		letters = append(letters, letterFor(in.Capital(letter)))
	}
	return All(letters)
}
