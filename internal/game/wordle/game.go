// Package wordle holds the rules of the word game, played alone, in co-op and in races. It knows no Discord, store
// or clock: callers pass in what a rule needs.
package wordle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilebot/internal/language"
)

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

const (
	// Attempts is how many guesses a game allows.
	Attempts = 6
	// Lost is the score of a lost game, as averages count it.
	Lost = Attempts + 1
)

// Game is one player's attempt at one word.
type Game struct {
	Answer  string  `json:"answer,omitzero"`
	Guesses Guesses `json:"guesses,omitempty"`
	// Hard is fixed by the first guess.
	Hard bool `json:"hard,omitzero"`
	// Language is that of the words. It is empty for English.
	Language language.Code `json:"in,omitzero"`
	// Spelling is how whoever set the answer wrote it, if that differs.
	Spelling string `json:"as,omitzero"`
	// Extra is how many guesses the game allows beyond [Attempts].
	Extra int `json:"-"`
	// Hinted is set once the player has looked at the word's hint.
	Hinted bool `json:"hinted,omitzero"`
}

// NewGame returns a game that has no guess yet.
func NewGame(answer string, in language.Code) Game {
	if in == language.EnglishCode {
		in = ""
	}
	return Game{Answer: answer, Language: in}
}

// Guess is a word put to a game.
type Guess struct {
	// Word is already folded to lower case.
	Word string
	// Listed says that a dictionary in force holds Word.
	Listed bool
	// Hard is the player's setting, which only a first guess takes up.
	Hard bool
	// In is the game's language. It may be nil for English.
	In *language.Language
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
	Letter       rune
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
	case !cmp.Or(guess.In, language.English()).Spells(word):
		return g, Refusal{Cause: NotLetters}
	case language.Length(word) != g.Length():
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
	answer, letters := []rune(g.Answer), []rune(word)
	for _, guess := range g.Guesses {
		for i, letter := range []rune(guess) {
			if letter == answer[i] && letter != letters[i] {
				return Refusal{Cause: HardPlace, Letter: letter, Place: i + 1}
			}
		}
	}
	found := g.found()
	for _, letter := range found {
		if copies := strings.Count(found, string(letter)); strings.Count(word, string(letter)) < copies {
			return Refusal{Cause: HardCount, Letter: letter, Count: copies}
		}
	}
	return nil
}

// found returns the answer's letters in alphabetical order, each as often as one row has shown it.
func (g Game) found() (letters string) {
	for _, letter := range slices.Sorted(strings.SplitSeq(g.Answer, "")) {
		copies := strings.Count(letters, letter)
		if slices.ContainsFunc(g.Guesses, func(guess string) bool { return strings.Count(guess, letter) > copies }) {
			letters += letter
		}
	}
	return letters
}

// Unplaced returns the letters that are known to be in the answer, but not where. One
// with several such copies is there as often.
func (g Game) Unplaced() []rune {
	left := g.found()
	for _, letter := range g.placed() {
		left = strings.Replace(left, string(letter), "", 1)
	}
	return []rune(left)
}

// placed returns the answer's letters that have been shown in their place.
func (g Game) placed() (letters []rune) {
	for i, letter := range []rune(g.Answer) {
		if slices.ContainsFunc(g.Guesses, func(guess string) bool { return []rune(guess)[i] == letter }) {
			letters = append(letters, letter)
		}
	}
	return letters
}

// Length returns the number of letters in the answer.
func (g Game) Length() int { return language.Length(g.Answer) }

// Dealt reports whether the game has a word.
func (g Game) Dealt() bool { return g.Answer != "" }

// Started reports whether any guess has been scored.
func (g Game) Started() bool { return len(g.Guesses) > 0 }

// Won reports whether the last guess was the answer.
func (g Game) Won() bool { return g.Started() && g.last() == g.Answer }

func (g Game) last() string { return g.Guesses[len(g.Guesses)-1] }

// Over reports whether the game takes no more guesses.
func (g Game) Over() bool { return g.Won() || g.Left() <= 0 }

// Left returns how many guesses have not been used.
func (g Game) Left() int { return Attempts + g.Extra - len(g.Guesses) }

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

// Marks returns the best mark of each letter that has been tried.
func (g Game) Marks() map[rune]Mark {
	best := map[rune]Mark{}
	for row, marks := range g.Rows() {
		for i, letter := range []rune(g.Guesses[row]) {
			best[letter] = max(best[letter], marks[i])
		}
	}
	return best
}
