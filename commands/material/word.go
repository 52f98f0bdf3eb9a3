package material

import (
	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

const (
	toAskSpelling route.With[pickedWord] = "bs"
	toRespell     route.With[pickedWord] = "br"
	toAskDate     route.With[pickedWord] = "bt"
	toSetDate     route.With[pickedWord] = "bd"
	toAskMeaning  route.With[pickedWord] = "bg"
	toSetMeaning  route.With[pickedWord] = "bm"
	toAskHint     route.With[pickedWord] = "bi"
	toSetHint     route.With[pickedWord] = "bh"
	toRemove      route.With[pickedWord] = "bx"
	// toUndo has the handle of the word that was removed.
	toUndo route.With[uint64] = "bu"
)

var wordPanel = chat.Feature{Controls: []chat.Control{
	asking(toAskSpelling, toRespell, spellingBox),
	chat.On(toRespell, "library", editing(respell, false)),
	asking(toAskDate, toSetDate, dateBox),
	chat.On(toSetDate, "library", editing(setDate, false)),
	asking(toAskMeaning, toSetMeaning, meaningPart.box),
	chat.On(toSetMeaning, "library", editing(meaningPart.set, true)),
	asking(toAskHint, toSetHint, hintPart.box),
	chat.On(toSetHint, "library", editing(hintPart.set, true)),
	chat.On(toRemove, "library", editing(removeWord, false)),
	chat.On(toUndo, "library", undoRemove),
}}

// pickedWord is a word's handle, and the page of the panel that lists it.
type pickedWord struct {
	Page   int
	Handle uint64
}

func (p *panel) entry(word pickedWord) (wordle.Entry, bool) {
	for _, entry := range p.library.Words {
		if view.Handle(entry.Word) == word.Handle {
			return entry, true
		}
	}
	return wordle.Entry{}, false
}

func (p *panel) showGone(word pickedWord) chat.Reply {
	return p.showPage(word.Page, p.Say("library.gone")).Refusing()
}

func pickWord(p *panel, page int) chat.Reply { return p.showPicked(pickedWord{page, p.Picked()}, "") }

func (p *panel) showPicked(word pickedWord, notice string) chat.Reply {
	if entry, found := p.entry(word); found {
		return p.showWord(entry, notice)
	}
	return p.showGone(word)
}

func (p *panel) showWord(entry wordle.Entry, notice string) chat.Reply {
	about := p.Say("library.undated")
	switch {
	case p.library.Fixed.Overtakes(entry):
		about = p.Say("library.overtaken", "Date", p.Day(entry.Date))
	case p.library.OnDayOff(entry):
		about = p.OnDaysOff(p.library, wordle.Library{entry})
	case entry.Date != 0:
		about = p.Say("library.dated", "Date", p.Day(entry.Date))
	case entry.Used:
		about = p.Say("library.used")
	}
	about = view.Paragraphs(about, view.Lines(
		view.When(entry.Note.Meaning != "", p.Say("board.meaning", "Text", view.Escape(entry.Note.Meaning))),
		view.When(entry.Note.Hint != "", p.Say("board.hint", "Text", view.Escape(entry.Note.Hint))),
	))
	word := pickedWord{p.pageWith(entry.Word), view.Handle(entry.Word)}
	title := view.Dotted(p.Say("library.title"), p.Upper(entry.Spelled()))
	return p.Show(view.Panel(notice, discord.Embed{Title: title, Color: view.Blurple, Description: about}, view.Row(
		p.Button(discord.Blurple, "button.edit_meaning", toAskMeaning.ID(word)),
		p.Button(discord.Blurple, "button.hint", toAskHint.ID(word)),
	), view.Row(
		p.Button(discord.Grey, "button.back", toShowLibrary.ID(word.Page)),
		p.Button(discord.Blurple, "button.edit", toAskSpelling.ID(word)),
		p.Button(discord.Blurple, "button.set_date", toAskDate.ID(word)),
		p.Button(discord.Red, "button.remove", toRemove.ID(word)),
	)))
}

// asking declares a button that opens a box about a word.
func asking(button, submit route.With[pickedWord], box func(*panel, wordle.Entry, string) discord.Modal) chat.Control {
	return chat.On(button, "library", readingWith(func(p *panel, word pickedWord) chat.Reply {
		if entry, found := p.entry(word); found {
			return p.Ask(box(p, entry, submit.ID(word)))
		}
		return p.showGone(word)
	}), chat.Urgent)
}

func spellingBox(p *panel, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(p.Say("library.edit_title"), id,
		discord.Component{Label: p.Say("library.word_label"), Value: p.Upper(entry.Spelled()), MaxLength: 32})
}

func dateBox(p *panel, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(p.Say("library.date_title", "Word", p.Upper(entry.Word)), id, discord.Component{
		Label: p.Say("library.date_label"), Placeholder: p.Say("library.date_hint"),
		Value: view.When(entry.Date != 0, entry.Date.String()), MaxLength: 40, Required: new(false),
	})
}
