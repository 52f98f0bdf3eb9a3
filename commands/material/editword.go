package material

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

// editing returns the handler that applies edit to the word that a control names. With a mistake, or
// if stay is set, the panel stays on the word.
func editing(
	edit func(*panel, wordle.Entry) (libraries.Receipt, error), stay bool,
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
		case stay && err == nil:
			return p.showPicked(word, p.receipt.Notice), nil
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
	return libraries.Receipt{Notice: notice, Removed: entry}, p.library.Words.Remove(entry.Word)
}

// undoRemove puts back the word with that handle, if removing it was the admin's last edit.
func undoRemove(ctx context.Context, r *chat.Request, handle uint64) (chat.Reply, error) {
	reply, p, err := editLibrary(ctx, r, pickedWord{}, func(p *panel) (libraries.Receipt, error) {
		entry, words := p.receipt.Removed, &p.library.Words
		if view.Handle(entry.Word) != handle || p.Words.CheckOwn(entry.Word) != nil {
			return libraries.Receipt{}, p.Refuse("library.undo_gone")
		}
		word := p.Upper(entry.Spelled())
		receipt := libraries.Receipt{Notice: p.Say("library.restored", "Word", word), Word: entry.Word}
		err := words.Add(entry)
		if errors.Is(err, wordle.ErrDateTaken) {
			receipt.Notice = view.Sentences(receipt.Notice, p.Say("library.date_lost", "Date", p.Day(entry.Date)))
			entry.Date = 0
			err = words.Add(entry)
		}
		switch {
		case errors.Is(err, wordle.ErrWordKept):
			return libraries.Receipt{}, p.Refuse("library.kept", "Word", word)
		case err != nil:
			return libraries.Receipt{}, chat.Mistake(wordList(p.View, "added.spilled", []string{entry.Word}))
		}
		return receipt, nil
	})
	if text, refused := r.WordRefusal(err); refused {
		return p.showPage(0, text).Refusing(), nil
	}
	return reply, err
}

// notePart is the meaning or the hint of a library's word, as an admin edits it.
type notePart int

const (
	meaningPart notePart = iota
	hintPart
)

var (
	noteTitles  = [...]string{meaningPart: "note.meaning_title", hintPart: "note.hint_title"}
	noteLabels  = [...]string{meaningPart: "note.meaning_label", hintPart: "note.hint_label"}
	noteSaved   = [...]string{meaningPart: "note.meaning_saved", hintPart: "note.hint_saved"}
	noteRemoved = [...]string{meaningPart: "note.meaning_removed", hintPart: "note.hint_removed"}
	noteLengths = [...]int{meaningPart: wordle.LongestMeaning, hintPart: wordle.LongestHint}
)

func (part notePart) in(note *wordle.Note) *string {
	return [...]*string{meaningPart: &note.Meaning, hintPart: &note.Hint}[part]
}

func (part notePart) box(p *panel, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(p.Say(noteTitles[part], "Word", p.Upper(entry.Word)), id, discord.Component{
		Style: discord.Paragraph, Label: p.Say(noteLabels[part]), Value: *part.in(&entry.Note),
		MaxLength: noteLengths[part], Required: new(false),
	})
}

func (part notePart) set(p *panel, entry wordle.Entry) (libraries.Receipt, error) {
	text := wordfile.Line(p.In.Typed())
	if *part.in(&entry.Note) = text; !entry.Note.Fits() {
		return libraries.Receipt{}, chat.Mistake(p.Count("note.too_long", noteLengths[part]))
	}
	notice := p.Say(noteSaved[part], "Word", p.Upper(entry.Word))
	if text == "" {
		notice = p.Say(noteRemoved[part], "Word", p.Upper(entry.Word))
	}
	return libraries.Receipt{Notice: notice, Word: entry.Word}, p.library.Words.Annotate(entry.Word, entry.Note)
}
