// Package wordle holds the rules of the word game. It knows no Discord, store,
// clock or dictionary: callers pass in what a rule needs.
package wordle

// Mark is what a guess revealed about one letter. Better marks are greater.
type Mark uint8

// The marks, from least known to best.
const (
	Untried Mark = iota
	Absent
	Elsewhere
	Correct
)

// Score marks each letter of guess. Both words are a-z and equally long.
// Correct letters come first; then, left to right, a letter is Elsewhere only
// while the answer has a copy of it left.
func Score(answer, guess string) []Mark {
	marks := make([]Mark, len(guess))
	var spare [26]int
	for i := range len(guess) {
		if guess[i] == answer[i] {
			marks[i] = Correct
		} else {
			spare[answer[i]-'a']++
		}
	}
	for i := range len(guess) {
		switch {
		case marks[i] == Correct:
		case spare[guess[i]-'a'] > 0:
			spare[guess[i]-'a']--
			marks[i] = Elsewhere
		default:
			marks[i] = Absent
		}
	}
	return marks
}

// Keyboard holds the best mark of each letter, from a to z.
type Keyboard [26]Mark

// Mark returns the best mark that letter has had.
func (k Keyboard) Mark(letter byte) Mark { return k[letter-'a'] }
