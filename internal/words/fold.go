package words

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold turns what a person typed into the form that the lists use. It lowers
// the case, folds accents, ligatures and full-width letters, drops invisible
// characters, and trims spaces, punctuation and emoji from both ends. Anything
// else, such as an inner hyphen, a digit or another script, is kept for [Check]
// to refuse.
func Fold(typed string) string {
	if strings.IndexFunc(typed, func(r rune) bool { return !isPlainLetter(r) }) < 0 {
		return typed
	}
	var folded strings.Builder
	onPlainLetter := false
	// Trimming comes first because decomposing turns some symbols, such as ™, into letters.
	for _, r := range norm.NFKD.String(strings.TrimFunc(typed, isDecoration)) {
		r = unicode.ToLower(r)
		if isInvisible(r) || onPlainLetter && unicode.IsMark(r) {
			continue
		}
		if plain := plainSpelling(r); plain != "" {
			folded.WriteString(plain)
			onPlainLetter = true
			continue
		}
		folded.WriteRune(r)
		onPlainLetter = isPlainLetter(r)
	}
	return strings.TrimFunc(norm.NFC.String(folded.String()), isDecoration)
}

// Check returns nil if folded is 4 to 8 letters from a to z. Otherwise its
// error is a reason to show after the word or "That": it does not quote the word.
func Check(folded string) error {
	for _, r := range folded {
		switch {
		case isPlainLetter(r):
		case unicode.IsSpace(r):
			return errors.New("has a space; a word has only the letters A to Z")
		case unicode.IsNumber(r):
			return errors.New("has a digit; a word has only the letters A to Z")
		default:
			return errors.New("has a character other than the letters A to Z")
		}
	}
	switch length := len(folded); {
	case length == 0:
		return fmt.Errorf("has no letters; a word has %d to %d", MinLength, MaxLength)
	case length == 1:
		return fmt.Errorf("has 1 letter; a word has %d to %d", MinLength, MaxLength)
	case length < MinLength || length > MaxLength:
		return fmt.Errorf("has %d letters; a word has %d to %d", length, MinLength, MaxLength)
	}
	return nil
}

func isPlainLetter(r rune) bool { return 'a' <= r && r <= 'z' }

func isInvisible(r rune) bool {
	return r > unicode.MaxASCII &&
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isDecoration reports whether r may be dropped from either end of a word.
func isDecoration(r rune) bool {
	switch r {
	case unicode.ReplacementChar: // Stands for a lost letter: "cliché" must not become "clich".
		return false
	case 'ℹ', 'ʼ': // An emoji and an apostrophe that Unicode classes as letters.
		return true
	}
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) || isInvisible(r)
}

// plainSpelling spells the lower-case Latin letters that Unicode does not
// decompose. It returns "" for any other rune.
func plainSpelling(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ı':
		return "i"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	}
	return ""
}
