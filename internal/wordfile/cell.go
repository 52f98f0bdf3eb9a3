package wordfile

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilebot/internal/language"
)

// maxQuoted is the most characters of the input that a refusal or a preview shows.
const maxQuoted = 40

var spreadsheetError = regexp.MustCompile(`^#(?:##+|N/A|[A-Z/0]{3,}[!?])$`)

// Line returns text on one line, with single spaces and no control characters.
func Line(text string) string { return shorten(text, len(text)) }

// shorten is [Line] in at most limit characters, the last of them "…" if any are lost.
func shorten(text string, limit int) string {
	line := make([]rune, 0, 256)
	afterSpace := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			afterSpace = len(line) > 0
		case unicode.IsControl(r) || r == '\ufeff' || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
		case afterSpace:
			line = append(line, ' ', r)
			afterSpace = false
		default:
			line = append(line, r)
		}
		if len(line) > limit {
			return string(line[:limit-1]) + "…"
		}
	}
	return string(line)
}

// fold leaves a cell that is too long for a word or has syllables or ligatures of Asian scripts,
// as folding that is slow.
func (v vocabulary) fold(cell string) string {
	isSlow := func(r rune) bool {
		return r >= '\u2e80' && unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common)
	}
	lower := v.words.Lower(cell)
	if len(cell) > 4*language.MaxOwnLength || v.words.Spells(lower) || strings.ContainsFunc(cell, isSlow) {
		return lower
	}
	return v.words.Fold(cell)
}

// damage returns why a cell no longer holds what its author wrote, or noFault.
func damage(cell string) Reason {
	switch {
	case strings.ContainsRune(cell, utf8.RuneError):
		return Undecoded
	case spreadsheetError.MatchString(cell):
		return SpreadsheetError
	}
	return noFault
}

func hasDigit(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return '0' <= r && r <= '9' })
}

func isNumber(text string) bool {
	return hasDigit(text) && strings.Trim(text, "0123456789.,:#()") == ""
}

// isBreak reports whether r parts the words of a typed list.
func isBreak(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|，；、", r) }
