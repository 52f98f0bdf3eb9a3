// Package wordle holds the rules of the word game, played alone, in co-op and in races. It knows no Discord, store
// or clock: callers pass in what a rule needs.
package wordle

import "slices"

// Mark is what a guess revealed about one letter. Better marks are greater.
type Mark uint8

// The marks, from least known to best.
const (
	Untried Mark = iota
	Absent
	Elsewhere
	Correct
)

// Score marks each letter of guess, which is as long as answer. Correct letters
// come first; then, left to right, a letter is Elsewhere only while the answer has
// a copy of it left.
func Score(answer, guess string) []Mark {
	spare, letters := []rune(answer), []rune(guess)
	marks := make([]Mark, len(letters))
	for i, letter := range letters {
		if marks[i] = Absent; letter == spare[i] {
			marks[i], spare[i] = Correct, 0
		}
	}
	for i, letter := range letters {
		if at := slices.Index(spare, letter); marks[i] != Correct && at >= 0 {
			marks[i], spare[at] = Elsewhere, 0
		}
	}
	return marks
}
