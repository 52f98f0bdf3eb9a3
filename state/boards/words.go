package boards

import (
	"cmp"
	"maps"
	"slices"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state/libraries"
	"tilebot/state/players"
)

// words gives the rules the [player.Words] of one action.
type words struct {
	*players.World
	libraries libraries.Libraries
}

func (w words) Languages() *language.Set { return w.libraries.Languages() }

func (w words) Answer(series player.Series, date calendar.Date) (string, error) {
	word, err := w.libraries.WordOf(w.Reader, series, date)
	return word, cmp.Or(w.Err(), err)
}

func (w words) PastAnswer(series player.Series, date calendar.Date) (string, error) {
	word, err := w.libraries.PastWord(w.Reader, series, date, w.Now)
	return word, cmp.Or(w.Err(), err)
}

// LanguageOf gives a server's word the language that it was drawn in. A past date that got its
// word only after a change of language may need the letters of another.
func (w words) LanguageOf(series player.Series, date calendar.Date, answer string) language.Code {
	if series.Puzzle != wordle.ServerWords {
		return series.Puzzle.Language()
	}
	server, all := w.Settings(series.Server), w.Languages()
	for _, in := range append([]*language.Language{all.First(server.LanguageOn(date)), all.First(server.Language)}, all.All()...) {
		if in.Spells(answer) {
			return in.Code()
		}
	}
	return server.Language
}

func (w words) Listed(in *language.Language, series player.Series, word string) bool {
	if listed := in.IsGuess(word); listed || series.Puzzle != wordle.ServerWords {
		return listed
	}
	if w.Settings(series.Server).AnyGuess || !in.HasDictionary(language.Length(word)) {
		return true
	}
	_, listed := libraries.ReadWords(w.Reader, series.Server).Find(word)
	return listed
}

func (w words) formOn(series player.Series, date calendar.Date) player.Form {
	if length := series.Puzzle.Length(); length > 0 {
		return player.Form{Language: series.Puzzle.Language(), Length: length}
	}
	answer, err := w.Answer(series, date)
	if err != nil {
		return player.Form{}
	}
	return player.Form{Language: w.LanguageOf(series, date, answer), Length: language.Length(answer)}
}

func (w words) noteOf(board player.Board) wordle.Note {
	series, game := board.Ref.Series, board.Game
	if series.Puzzle != wordle.ServerWords || !game.Dealt() {
		return wordle.Note{}
	}
	server := w.Settings(series.Server)
	if server.Pins[board.Ref.Date] == game.Answer {
		return server.Notes[game.Answer]
	}
	notes := libraries.ReadNotes(w.Reader, series.Server)
	if note, found := notes[game.Answer]; found || game.Language == server.Language {
		return note
	}
	// The library is in the letters of the server's language, which has changed since.
	in := w.Languages().First(game.Language)
	for _, word := range slices.Sorted(maps.Keys(notes)) {
		if in.Fold(word) == game.Answer {
			return notes[word].Over(wordle.Note{Spelling: word})
		}
	}
	return wordle.Note{}
}
