// Package words holds the English word lists and the rules for turning what a
// person typed into a word. Look-ups take a folded word: see [Fold].
package words

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// MinLength and MaxLength bound the number of letters in a word.
const (
	MinLength = 4
	MaxLength = 8
)

// Each list is sorted, one word to a line, and is written by the program in gen.
var (
	//go:embed lists/guesses.txt
	guessText string
	//go:embed lists/answers.txt
	answerText string
	//go:embed lists/blocked.txt
	blockedText string

	guessesOfLength = splitLazily(guessText)
	answersOfLength = splitLazily(answerText)
)

// IsGuess reports whether word is in the dictionary. Every answer is.
func IsGuess(word string) bool { return hasLine(guessText, word) }

// IsAnswer reports whether word is common and harmless enough to be drawn as an answer.
func IsAnswer(word string) bool { return hasLine(answerText, word) }

// Blocked reports whether word is a slur, an obscenity or an inflection of one.
// A blocked word is never an answer, but it may be a guess.
func Blocked(word string) bool { return hasLine(blockedText, word) }

// Answers returns the sorted answers of one length, or nil for a length out of
// range. The slice is shared: callers must not change it.
func Answers(length int) []string { return answersOfLength(length) }

// Guesses returns the sorted dictionary words of one length, answers included,
// or nil for a length out of range. The slice is shared: callers must not change it.
func Guesses(length int) []string { return guessesOfLength(length) }

// hasLine is a binary search over sorted lines that each end in a newline.
func hasLine(text, want string) bool {
	for text != "" {
		start := strings.LastIndexByte(text[:len(text)/2], '\n') + 1
		line, after, _ := strings.Cut(text[start:], "\n")
		switch {
		case want < line:
			text = text[:start]
		case want > line:
			text = after
		default:
			return true
		}
	}
	return false
}

// splitLazily returns a function that lists the words of one length in text.
// Each list is built on first use, and its strings point into text.
func splitLazily(text string) func(length int) []string {
	var lists [MaxLength + 1]func() []string
	for length := MinLength; length <= MaxLength; length++ {
		lists[length] = sync.OnceValue(func() []string {
			var list []string
			for word := range strings.FieldsSeq(text) {
				if len(word) == length {
					list = append(list, word)
				}
			}
			return slices.Clip(list)
		})
	}
	return func(length int) []string {
		if length < MinLength || length > MaxLength {
			return nil
		}
		return lists[length]()
	}
}
