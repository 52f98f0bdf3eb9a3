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

// editing returns the handler that applies edit to the word that a control names. With a mistake the
// panel stays on the word.
func editing(
	edit func(*panel, wordle.Entry) (libraries.Receipt, error),
) func(context.Context, *chat.Request, pickedWord) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, word pickedWord) (chat.Reply, error) {
		var entry wordle.Entry
		reply, p, err := editLibrary(ctx, r, word, func(p *panel) (libraries.Receipt, error) {
			var found bool
			if entry, found = p.entry(word); !found {
				return libraries.Receipt{}, wordle.ErrWordGone
			}
			return edit(p, entry)
		})
		switch text, refused := r.WordRefusal(err); {
		case refused:
			return p.showWord(entry, text).Refusing(), nil
		case errors.Is(err, wordle.ErrWordGone):
			return p.showGone(word), nil
		}
		return reply, err
	}
}

func respell(p *panel, entry wordle.Entry) (receipt libraries.Receipt, err error) {
	if receipt.Word, err = p.Word(p.In.Typed(), p.Words, p.Words.CheckOwn); err != nil {
		return receipt, err
	}
	entry.Note.Spelling = p.Words.Spelling(p.In.Typed())
	words, spelling := &p.library.Words, p.Upper(cmp.Or(entry.Note.Spelling, receipt.Word))
	if words.Respell(entry.Word, receipt.Word) != nil || words.Annotate(receipt.Word, entry.Note) != nil {
		return receipt, p.Refuse("library.kept", "Word", spelling)
	}
	receipt.Notice = p.Say("library.respelled", "Word", p.Upper(entry.Word), "Spelling", spelling)
	if !p.library.Fixed.Overtakes(wordle.Entry{Word: receipt.Word, Date: entry.Date}) {
		return receipt, nil
	}
	receipt.Notice = view.Sentences(receipt.Notice, p.Say("library.date_cleared", "Word", spelling))
	return receipt, words.SetDate(receipt.Word, 0)
}

func setDate(p *panel, entry wordle.Entry) (libraries.Receipt, error) {
	library, word, receipt := &p.library, p.Upper(entry.Word), libraries.Receipt{Word: entry.Word}
	if strings.TrimSpace(p.In.Typed()) == "" {
		receipt.Notice = p.Say("library.date_cleared", "Word", word)
		return receipt, library.Words.SetDate(entry.Word, 0)
	}
	typed, err := p.Reader().ParseDate(p.In.Typed())
	if err != nil {
		return receipt, err
	}
	date := calendar.DateOf(typed, typed.Location())
	switch playedOn, playing := library.Fixed.Playing(entry.Word, p.Action.At); {
	case library.Fixed.Overtakes(wordle.Entry{Word: entry.Word, Date: date}) && date >= library.Today:
		err = p.Refuse("library.date_in_play", "Date", p.Day(date))
	case date == entry.Date:
	case date < library.Today:
		err = p.Refuse("library.date_passed", "Date", p.Day(date))
	case library.DaysOff.Covers(date):
		err = p.Refuse("library.date_off", "Date", p.Day(date))
	case playing && date != playedOn:
		err = p.Refuse("library.date_fixed", "Word", word, "Date", p.Day(playedOn))
	case library.Words.SetDate(entry.Word, date) != nil:
		err = p.Refuse("library.date_taken", "Date", p.Day(date))
	}
	receipt.Notice = p.Say("library.date_set", "Word", word, "Date", p.Day(date))
	return receipt, err
}

func removeWord(p *panel, entry wordle.Entry) (libraries.Receipt, error) {
	notice := p.Say("library.removed", "Word", p.Upper(entry.Word))
	return libraries.Receipt{Notice: notice}, p.library.Words.Remove(entry.Word)
}
