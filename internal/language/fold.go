package language

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// alphabet is a language's letters, and how people type them.
type alphabet struct {
	letters   []rune
	keyboard  []string
	spellings map[rune]string
	// marked has what each letter and accent are together, unless the accent is just dropped.
	marked map[[2]rune]string
	casing unicode.SpecialCase
}

// learn has folding turn a character, however it is encoded, into letters of the alphabet.
func (a *alphabet) learn(character rune, letters string) {
	a.spellings[character] = letters
	if parts := []rune(norm.NFD.String(string(character))); len(parts) == 2 {
		a.marked[[2]rune(parts)] = letters
	}
}

// Letters returns the alphabet in lower case. Callers must not change it.
func (a *alphabet) Letters() []rune { return a.letters }

// Keyboard returns the rows of keys, from the top. Callers must not change them.
func (a *alphabet) Keyboard() []string { return a.keyboard }

func (a *alphabet) has(letter rune) bool { return slices.Contains(a.letters, letter) }

// Spells reports whether word is one or more letters of the alphabet.
func (a *alphabet) Spells(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !a.has(r) })
}

// Capital returns a letter in upper case. It is always one letter, so that ß is ẞ.
func (a *alphabet) Capital(letter rune) rune {
	if letter == 'ß' {
		return 'ẞ'
	}
	return a.casing.ToUpper(letter)
}

// Upper returns text in capitals.
func (a *alphabet) Upper(text string) string { return strings.Map(a.Capital, text) }

// Lower returns text in lower case.
func (a *alphabet) Lower(text string) string { return strings.ToLowerSpecial(a.casing, text) }

// Length returns the number of letters in a folded word.
func Length(word string) int { return utf8.RuneCountInString(word) }

// Fold turns what a person typed into the form that the lists use. It lowers the
// case, folds ligatures, full-width letters and the accents that the alphabet lacks,
// drops invisible characters, and trims spaces, punctuation and emoji from both ends.
// Anything else, such as an inner hyphen, a digit or another script, is kept for
// [Language.Check] to refuse.
func (l *Language) Fold(typed string) string {
	if l.Spells(typed) {
		return typed
	}
	// Trimming comes first because decomposing turns some symbols, such as ™, into letters.
	typed = l.Lower(norm.NFC.String(strings.TrimFunc(typed, isDecoration)))
	folded := make([]rune, 0, 4*MaxOwnLength)
	for _, r := range string(decompose(make([]byte, 0, 8*MaxOwnLength), typed)) {
		r = l.casing.ToLower(r)
		switch last := len(folded) - 1; {
		case isInvisible(r):
		case last >= 0 && l.marked[[2]rune{folded[last], r}] != "":
			folded = append(folded[:last], []rune(l.marked[[2]rune{folded[last], r}])...)
		case unicode.IsMark(r) && last >= 0 && l.has(folded[last]):
		case l.spellings[r] != "":
			folded = append(folded, []rune(l.spellings[r])...)
		default:
			folded = append(folded, r)
		}
	}
	return strings.TrimFunc(norm.NFC.String(string(folded)), isDecoration)
}

// Spelling returns typed in lower case if it has accents or letters that [Language.Fold]
// takes away, as élève has, and otherwise "".
func (l *Language) Spelling(typed string) string {
	spelling := l.Lower(norm.NFKC.String(strings.TrimFunc(typed, isDecoration)))
	if spelling == l.Fold(spelling) || strings.ContainsFunc(spelling, isDecoration) {
		return ""
	}
	return spelling
}

// Flaw is the error of a text that cannot be a word.
type Flaw struct {
	Cause FlawCause
	// Length, Min and Max are set for WrongLength.
	Length, Min, Max int
}

// FlawCause says what keeps a text from being a word.
type FlawCause int

// The causes of a [Flaw].
const (
	HasSpace FlawCause = iota + 1
	HasDigit
	HasOtherCharacter
	WrongLength
)

func (f Flaw) Error() string { return fmt.Sprintf("not a word (cause %d)", f.Cause) }

// Check returns a [Flaw] unless folded is [MinLength] to [MaxLength] letters of the alphabet.
func (l *Language) Check(folded string) error { return l.check(folded, MinLength, MaxLength) }

// minOwnLength and MaxOwnLength bound the number of letters in a word of a server's library.
const (
	minOwnLength = 3
	MaxOwnLength = 12
)

// CheckOwn is [Language.Check] for a word of a server's library.
func (l *Language) CheckOwn(folded string) error { return l.check(folded, minOwnLength, MaxOwnLength) }

func (l *Language) check(folded string, shortest, longest int) error {
	for _, r := range folded {
		switch {
		case l.has(r):
		case unicode.IsSpace(r):
			return Flaw{Cause: HasSpace}
		case unicode.IsNumber(r):
			return Flaw{Cause: HasDigit}
		default:
			return Flaw{Cause: HasOtherCharacter}
		}
	}
	if length := Length(folded); length < shortest || length > longest {
		return Flaw{WrongLength, length, shortest, longest}
	}
	return nil
}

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

// decompose appends text in NFKD, without the half kilobyte that [norm.Form.String] takes for each call.
func decompose(to []byte, text string) []byte {
	for at, r := range text {
		if parts := norm.NFKD.PropertiesString(text[at:]).Decomposition(); parts != nil {
			to = append(to, parts...)
		} else {
			to = utf8.AppendRune(to, r)
		}
	}
	return to
}
