package discord

import (
	"strings"
	"unicode"
)

// Name returns the first of the member's names that can be seen.
func (m Member) Name() string {
	for _, name := range []string{m.Nick, m.User.GlobalName} {
		if Visible(name) {
			return name
		}
	}
	return m.User.Username
}

// Visible reports whether text draws anything.
func Visible(text string) bool {
	// Unicode files these as symbols: the empty Braille cell, the null notehead
	// and the stand-in for an object.
	const blankSymbols = "\u2800\U0001d159\ufffc"
	return strings.ContainsFunc(text, func(r rune) bool {
		return !strings.ContainsRune(blankSymbols, r) && !unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf,
			unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
}
