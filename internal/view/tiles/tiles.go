// Package tiles draws the lettered tiles that the bot uploads as application
// emojis. A tile's shape says the same as its colour, so a board can be read in
// greyscale: a letter in the right place is underlined on a full square, one
// that belongs elsewhere is on a disc, and an absent one is on a small square.
package tiles

import (
	"image/color"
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

// style is how the tiles of one colour are named and drawn.
type style struct {
	meaning string
	shape   shape
	fill    color.NRGBA
	ink     color.NRGBA
	// rim, unless it is zero, is drawn along the inside of the shape's edge.
	rim color.NRGBA
}

// shape is all that is left of a style without its colours: a square with round
// corners, centred on the image, and how the letter is set in it. Sizes are in
// pixels.
type shape struct {
	width, radius, fontSize float64
	underlined              bool
}

var (
	square      = shape{width: 118, radius: 14, fontSize: 88, underlined: true}
	disc        = shape{width: 124, radius: 62, fontSize: 88}
	smallSquare = shape{width: 98, radius: 14, fontSize: 80}
	key         = shape{width: 116, radius: 24, fontSize: 88}
)

var styles = map[Colour]style{
	Green:  {meaning: "correct", shape: square, fill: rgb(0x4CAF50), ink: rgb(0x06170A)},
	Yellow: {meaning: "elsewhere", shape: disc, fill: rgb(0xFFC107), ink: rgb(0x1F1600)},
	Grey:   {meaning: "absent", shape: smallSquare, fill: rgb(0x9E9E9E), ink: rgb(0x1C1C1C)},
	Orange: {meaning: "correct_orange", shape: square, fill: rgb(0xFF8330), ink: rgb(0x1F0C00)},
	Blue:   {meaning: "elsewhere_blue", shape: disc, fill: rgb(0x6EBEFF), ink: rgb(0x04172A)},
	Unused: {meaning: "unused", shape: key, fill: rgb(0xF4F5F7), ink: rgb(0x1E1F22), rim: rgb(0xB5BAC1)},
}

// style reports false for a tile of no letter or colour.
func (t Tile) style() (style, bool) {
	if t == Empty() {
		return style{meaning: "empty", shape: square, rim: rgb(0x80848E)}, true
	}
	look, known := styles[t.Colour]
	return look, known && (unicode.IsLower(t.Letter) || unicode.IsLetter(t.Letter) && letterFor(t.Letter) == t.Letter)
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}
