package analysis

import (
	"math/bits"
	"slices"

	"tilebot/internal/language"
)

// pattern is the colours of a row as a number in base 3, first letter lowest:
// 0 is absent, 1 elsewhere and 2 correct.
type pattern uint16

// places has a bit for each position that a letter has in a word.
type places uint8

func (p places) count() uint8 { return uint8(bits.OnesCount8(uint8(p))) }

// spelling gives the places of each letter of the alphabet.
type spelling [language.MaxLetters]places

func spell(word string, alphabet []rune) (s spelling) {
	place := places(1)
	for _, letter := range word {
		s[slices.Index(alphabet, letter)] |= place
		place <<= 1
	}
	return s
}

// scoreLetter returns what one letter adds to a row, given its places in the
// answer and in the guess. Letters do not affect each other's colours, so a row
// is the sum of what each adds.
func scoreLetter(actual, guessed places) pattern {
	spare := (actual &^ guessed).count()
	var row pattern
	for digit := pattern(1); guessed != 0; digit *= 3 {
		switch {
		case guessed&actual&1 != 0:
			row += 2 * digit
		case guessed&1 != 0 && spare > 0:
			row += digit
			spare--
		}
		guessed >>= 1
		actual >>= 1
	}
	return row
}

// winning returns the all-correct row, which is the highest of its length.
func winning(length int) pattern {
	everywhere := places(1<<length - 1)
	return scoreLetter(everywhere, everywhere)
}
