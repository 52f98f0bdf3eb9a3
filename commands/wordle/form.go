package wordle

import (
	"cmp"
	"math/rand/v2"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

var (
	inLanguage  = chat.LanguageOption("option.language")
	formOptions = []chat.Option{
		chat.Number("length", "option.length", language.MinLength, language.MaxLength), inLanguage,
	}
)

// wordForm is what a control asks of a new game's word.
type wordForm struct {
	Length   int
	Language language.Code `arg:"omitzero"`
}

// form takes a length of zero for one that no word has, and not for any.
func (w wordForm) form() player.Form {
	return player.Form{Length: cmp.Or(w.Length, -1), Language: w.Language}
}

// askedForm returns what the length and language options ask of a word. Each is zero if it was left out.
func askedForm(r *chat.Request) player.Form {
	code := language.Code(r.Option("language"))
	if length, given := discord.Option[int](r.In, "length"); given {
		return wordForm{length, code}.form()
	}
	return player.Form{Language: code}
}

// playIn returns the language of a new game: the one that was asked for, if any, else the server's.
func playIn(r *chat.Request, code language.Code) (*language.Language, error) {
	in, found := r.Languages.Find(cmp.Or(code, r.Words.Code()))
	if !found {
		return nil, player.ErrLanguageGone
	}
	return in, nil
}

// randomWord returns a game of an answer that has that form.
func randomWord(r *chat.Request, form player.Form) (wordle.Game, error) {
	in, err := playIn(r, form.Language)
	if err != nil {
		return wordle.Game{}, err
	}
	length := cmp.Or(form.Length, in.DailyLengths()[0])
	switch answers := in.Answers(length); {
	case length < language.MinLength || length > language.MaxLength:
		return wordle.Game{}, r.Refuse("puzzle.length")
	case len(answers) == 0:
		return wordle.Game{}, chat.Mistake(r.Count("puzzle.no_such_length", length, "Language", in.Name()))
	default:
		return wordle.NewGame(answers[rand.N(len(answers))], in.Code()), nil
	}
}
