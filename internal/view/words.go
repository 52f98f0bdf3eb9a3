package view

import (
	"cmp"
	"slices"
	"strings"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// A word is written in its own language's way, whatever the reader's.

// WordLanguage returns the language of the library, or of the game being drawn.
func (v View) WordLanguage() *language.Language { return cmp.Or(v.Words, v.Language) }

// ForGame returns the view for a game's words.
func (v View) ForGame(game wordle.Game) View {
	var installed bool
	if v.Words, installed = v.Languages.Find(game.Language); !installed {
		// No language's tiles can be relied on to have its letters.
		v.Emojis = nil
	}
	return v
}

// Upper writes a word in capitals.
func (v View) Upper(word string) string { return v.WordLanguage().Upper(word) }

// Answer reveals the word of a game, in its true spelling.
func (v View) Answer(game wordle.Game) string {
	in := v.ForGame(game).WordLanguage()
	return in.Upper(cmp.Or(game.Spelling, in.Spelled(game.Answer)))
}

// DailyAnswer reveals the word of a puzzle. A server's own word is spelled only as its admins did.
func (v View) DailyAnswer(puzzle wordle.Puzzle, game wordle.Game, note wordle.Note) string {
	if puzzle == wordle.ServerWords {
		game.Spelling = cmp.Or(note.Spelling, game.Answer)
	}
	return v.Answer(game)
}

// LanguageName names a language, unless it is the reader's.
func (v View) LanguageName(code language.Code) string {
	in, installed := v.Languages.Find(code)
	if !installed {
		return string(code)
	}
	return When(in.Code() != v.Language.Code(), in.Name())
}

// Alphabet lists the letters of words, with their longer runs cut short: "A–Z, Ñ".
func (v View) Alphabet() string {
	capitals := []rune(v.Upper(string(v.WordLanguage().Letters())))
	slices.Sort(capitals)
	var parts []string
	for len(capitals) > 0 {
		run := 1
		for run < len(capitals) && capitals[run] == capitals[run-1]+1 {
			run++
		}
		if run < 4 {
			run, parts = 1, append(parts, string(capitals[0]))
		} else {
			parts = append(parts, string(capitals[0])+"–"+string(capitals[run-1]))
		}
		capitals = capitals[run:]
	}
	return strings.Join(parts, ", ")
}
