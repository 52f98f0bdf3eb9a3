package tiles

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// cyrillic has the names of those letters, none of which is that of a Latin one. They are short, since a
// board writes out the name of each of its tiles.
var (
	cyrillic      = []rune("абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєії")
	cyrillicNames = strings.Fields("ah be ve ge de ye yo zhe ze ee yot ka el em en oh pe er es te oo ef kha tse che " +
		"sha shcha hard yery soft eh yu ya ghe ie dot_i yi")
)

var accents = map[rune]string{
	'\u0300': "grave", '\u0301': "acute", '\u0302': "circumflex", '\u0303': "tilde", '\u0306': "breve", '\u0307': "dot",
	'\u0308': "umlaut", '\u030a': "ring", '\u030c': "caron", '\u0327': "cedilla", '\u0328': "ogonek",
}

// Name returns the tile's emoji name, which is also what a screen reader says for it. Discord takes only ASCII, so
// other letters are spelled out where their name is known. A tile of no letter or colour has the name "".
func (t Tile) Name() string {
	look, ok := t.style()
	i, parts := slices.Index(cyrillic, t.Letter), []rune(norm.NFD.String(string(t.Letter)))
	switch {
	case ok && i >= 0:
		return cyrillicNames[i] + "_" + look.meaning
	case ok && len(parts) == 2 && parts[0] <= unicode.MaxASCII && accents[parts[1]] != "":
		return fmt.Sprintf("%c_%s_%s", unicode.ToLower(parts[0]), accents[parts[1]], look.meaning)
	}
	return t.PlainName()
}

// PlainName has a code point for any letter beyond ASCII. Earlier releases uploaded all tiles under it.
func (t Tile) PlainName() string {
	look, ok := t.style()
	switch {
	case !ok:
		return ""
	case t == Empty():
		return look.meaning
	case t.Letter > unicode.MaxASCII:
		return fmt.Sprintf("u%04x_%s", t.Letter, look.meaning)
	default:
		return fmt.Sprintf("%c_%s", t.Letter, look.meaning)
	}
}
