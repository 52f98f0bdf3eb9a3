package wordle

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// Attempts is how many guesses a game allows.
	Attempts = 6
	// Lost is the score of a lost game, as averages count it.
	Lost = Attempts + 1
)

// Game is one player's attempt at one word.
type Game struct {
	Answer  string
	Guesses []string
	// Hard is fixed by the first guess.
	Hard bool
}

// Guess is a word put to a game.
type Guess struct {
	// Word is already folded to lower case.
	Word string
	// Listed says that a dictionary in force holds Word.
	Listed bool
	// Hard is the player's setting, which only a first guess takes up.
	Hard bool
}

// Cause says why a guess was refused.
type Cause int

// The causes of a refusal.
const (
	GameOver Cause = iota + 1
	NotLetters
	WrongLength
	AlreadyTried
	NotListed
	// HardPlace: a letter shown correct has moved.
	HardPlace
	// HardCount: a letter appears less often than a row showed it.
	HardCount
)

// Refusal is the error of a guess that was not scored and cost no attempt.
type Refusal struct {
	Cause Cause
	// Letter is what hard mode asks for: at Place (from 1), or Count times.
	Letter       byte
	Place, Count int
}

// Error holds no letter of the game, so that it is safe in a log.
func (r Refusal) Error() string { return fmt.Sprintf("guess refused (cause %d)", r.Cause) }

// Play returns the game after guess, or a [Refusal].
func (g Game) Play(guess Guess) (Game, error) {
	word := guess.Word
	switch {
	case g.Over():
		return g, Refusal{Cause: GameOver}
	case word == "" || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }):
		return g, Refusal{Cause: NotLetters}
	case len(word) != len(g.Answer):
		return g, Refusal{Cause: WrongLength}
	case slices.Contains(g.Guesses, word):
		return g, Refusal{Cause: AlreadyTried}
	case !guess.Listed && word != g.Answer:
		return g, Refusal{Cause: NotListed}
	}
	if !g.Started() {
		g.Hard = guess.Hard
	}
	if g.Hard {
		if err := g.checkHard(word); err != nil {
			return g, err
		}
	}
	g.Guesses = append(slices.Clip(g.Guesses), word)
	return g, nil
}

func (g Game) checkHard(word string) error {
	var shown [26]int
	for _, earlier := range g.Guesses {
		var inRow [26]int
		for i, mark := range Score(g.Answer, earlier) {
			if mark == Correct && word[i] != earlier[i] {
				return Refusal{Cause: HardPlace, Letter: earlier[i], Place: i + 1}
			}
			if letter := earlier[i] - 'a'; mark != Absent {
				inRow[letter]++
				shown[letter] = max(shown[letter], inRow[letter])
			}
		}
	}
	for i, count := range shown {
		if letter := byte('a' + i); strings.Count(word, string(letter)) < count {
			return Refusal{Cause: HardCount, Letter: letter, Count: count}
		}
	}
	return nil
}

// Started reports whether any guess has been scored.
func (g Game) Started() bool { return len(g.Guesses) > 0 }

// Won reports whether the last guess was the answer.
func (g Game) Won() bool { return g.Started() && g.Guesses[len(g.Guesses)-1] == g.Answer }

// Over reports whether the game takes no more guesses.
func (g Game) Over() bool { return g.Won() || len(g.Guesses) >= Attempts }

// Score returns the number of guesses of a won game, and otherwise [Lost].
func (g Game) Score() int {
	if g.Won() {
		return len(g.Guesses)
	}
	return Lost
}

// Rows returns the marks of each guess.
func (g Game) Rows() [][]Mark {
	rows := make([][]Mark, len(g.Guesses))
	for i, guess := range g.Guesses {
		rows[i] = Score(g.Answer, guess)
	}
	return rows
}

// Keyboard returns each letter's best mark.
func (g Game) Keyboard() Keyboard {
	var keys Keyboard
	for row, marks := range g.Rows() {
		for i, mark := range marks {
			letter := g.Guesses[row][i] - 'a'
			keys[letter] = max(keys[letter], mark)
		}
	}
	return keys
}
