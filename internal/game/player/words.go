package player

import (
	"errors"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// ErrLanguageGone refuses a guess in a language that the host has removed. The game is kept.
var ErrLanguageGone = errors.New("the game's language is not installed")

// Words answers what a player's record cannot.
type Words interface {
	// Answer returns the word of a date that is today somewhere, or a [NoWordError].
	Answer(series Series, date calendar.Date) (string, error)
	// PastAnswer returns the word of any earlier date.
	PastAnswer(series Series, date calendar.Date) (string, error)
	// Listed reports whether word is a valid guess in series, which is the zero
	// Series for practice and challenges.
	Listed(in *language.Language, series Series, word string) bool
	// LanguageOf returns the language in which the answer of a date is played.
	LanguageOf(series Series, date calendar.Date, answer string) language.Code
	// Languages returns those in which games can be played.
	Languages() *language.Set
}

// NoWordError says why a puzzle has no word for a date.
type NoWordError string

func (e NoWordError) Error() string { return string(e) }

// Fold returns what someone typed as a word of a game, and the game's language.
func Fold(typed string, game wordle.Game, languages *language.Set) (string, *language.Language, error) {
	in, found := languages.Find(game.Language)
	if !found {
		return typed, nil, ErrLanguageGone
	}
	return in.Fold(typed), in, nil
}
