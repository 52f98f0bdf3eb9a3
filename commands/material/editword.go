package material

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/libraries"
)

// editWord applies edit to the word that a control names. With a mistake the panel stays on the word.
func editWord(
	ctx context.Context, r *chat.Request, word pickedWord,
	edit func(*view.Library, wordle.Entry) (libraries.Receipt, error),
) (chat.Reply, error) {
	var entry wordle.Entry
	reply, library, err := editLibrary(ctx, r, word.Page, func(library *view.Library) (
		receipt libraries.Receipt, picked string, err error,
	) {
		var found bool
		if entry, found = word.in(library.Words); !found {
			return receipt, "", wordle.ErrWordGone
		}
		receipt, err = edit(library, entry)
		return receipt, entry.Word, err
	})
	switch text, refused := r.WordRefusal(err); {
	case refused:
		return chat.Update(drawWord(r.View, library, entry, text)).Refusing(), nil
	case errors.Is(err, wordle.ErrWordGone):
		return chat.Update(drawLibrary(r.View, library, word.Page, r.Say("library.gone"))).Refusing(), nil
	}
	return reply, err
}

func respell(ctx context.Context, r *chat.Request, picked pickedWord) (chat.Reply, error) {
	return editWord(ctx, r, picked, func(library *view.Library, entry wordle.Entry) (receipt libraries.Receipt, err error) {
		if receipt.Word, err = r.Word(r.In.Typed(), r.Words, r.Words.CheckOwn); err != nil {
			return receipt, err
		}
		entry.Note.Spelling = r.Words.Spelling(r.In.Typed())
		spelling := r.Upper(cmp.Or(entry.Note.Spelling, receipt.Word))
		if library.Words.Respell(entry.Word, receipt.Word) != nil ||
			library.Words.Annotate(receipt.Word, entry.Note) != nil {
			return receipt, r.Refuse("library.kept", "Word", spelling)
		}
		receipt.Notice = r.Say("library.respelled", "Word", r.Upper(entry.Word), "Spelling", spelling)
		if !library.Fixed.Overtakes(wordle.Entry{Word: receipt.Word, Date: entry.Date}) {
			return receipt, nil
		}
		receipt.Notice = view.Sentences(receipt.Notice, r.Say("library.date_cleared", "Word", spelling))
		return receipt, library.Words.SetDate(receipt.Word, 0)
	})
}

func setDate(ctx context.Context, r *chat.Request, picked pickedWord) (chat.Reply, error) {
	return editWord(ctx, r, picked, func(library *view.Library, entry wordle.Entry) (libraries.Receipt, error) {
		word, receipt := r.Upper(entry.Word), libraries.Receipt{Word: entry.Word}
		if strings.TrimSpace(r.In.Typed()) == "" {
			receipt.Notice = r.Say("library.date_cleared", "Word", word)
			return receipt, library.Words.SetDate(entry.Word, 0)
		}
		typed, err := r.Reader().ParseDate(r.In.Typed())
		if err != nil {
			return receipt, err
		}
		date := calendar.DateOf(typed, typed.Location())
		switch playedOn, playing := library.Fixed.Playing(entry.Word, r.Action.At); {
		case library.Fixed.Overtakes(wordle.Entry{Word: entry.Word, Date: date}) && date >= library.Today:
			err = r.Refuse("library.date_in_play", "Date", r.Day(date))
		case date == entry.Date:
		case date < library.Today:
			err = r.Refuse("library.date_passed", "Date", r.Day(date))
		case library.DaysOff.Covers(date):
			err = r.Refuse("library.date_off", "Date", r.Day(date))
		case playing && date != playedOn:
			err = r.Refuse("library.date_fixed", "Word", word, "Date", r.Day(playedOn))
		case library.Words.SetDate(entry.Word, date) != nil:
			err = r.Refuse("library.date_taken", "Date", r.Day(date))
		}
		receipt.Notice = r.Say("library.date_set", "Word", word, "Date", r.Day(date))
		return receipt, err
	})
}

func removeWord(ctx context.Context, r *chat.Request, picked pickedWord) (chat.Reply, error) {
	return editWord(ctx, r, picked, func(library *view.Library, entry wordle.Entry) (libraries.Receipt, error) {
		notice := r.Say("library.removed", "Word", r.Upper(entry.Word))
		return libraries.Receipt{Notice: notice}, library.Words.Remove(entry.Word)
	})
}
