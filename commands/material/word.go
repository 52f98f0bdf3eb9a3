package material

import (
	"context"
	"slices"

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
)

var wordPanel = chat.Feature{Controls: []chat.Control{
	chat.On(toAskSpelling, "library", asking(toRespell, spellingBox), chat.Urgent),
	chat.On(toRespell, "library", respell),
	chat.On(toAskDate, "library", asking(toSetDate, dateBox), chat.Urgent),
	chat.On(toSetDate, "library", setDate),
	chat.On(toAskMeaning, "library", asking(toSetMeaning, meaningPart.box), chat.Urgent),
	chat.On(toSetMeaning, "library", meaningPart.set),
	chat.On(toAskHint, "library", asking(toSetHint, hintPart.box), chat.Urgent),
	chat.On(toSetHint, "library", hintPart.set),
	chat.On(toRemove, "library", removeWord),
}}

// pickedWord is a word's handle, and the page of the panel that lists it.
type pickedWord struct {
	Page   int
	Handle uint64
}

func (w pickedWord) in(words wordle.Library) (wordle.Entry, bool) {
	i := slices.IndexFunc(words, func(e wordle.Entry) bool { return view.Handle(e.Word) == w.Handle })
	if i < 0 {
		return wordle.Entry{}, false
	}
	return words[i], true
}

func withWord(
	ctx context.Context, r *chat.Request, word pickedWord, reply func(view.Library, wordle.Entry) chat.Reply,
) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		if entry, found := word.in(library.Words); found {
			return reply(library, entry)
		}
		return chat.Update(drawLibrary(r.View, library, word.Page, r.Say("library.gone"))).Refusing()
	})
}

func pickWord(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return showWord(ctx, r, pickedWord{page, r.Picked()}, "")
}

func showWord(ctx context.Context, r *chat.Request, word pickedWord, notice string) (chat.Reply, error) {
	return withWord(ctx, r, word, func(library view.Library, entry wordle.Entry) chat.Reply {
		return chat.Update(drawWord(r.View, library, entry, notice))
	})
}

// drawWord draws the panel for one word.
func drawWord(v view.View, library view.Library, entry wordle.Entry, notice string) discord.Message {
	about := v.Say("library.undated")
	switch {
	case library.Fixed.Overtakes(entry):
		about = v.Say("library.overtaken", "Date", v.Day(entry.Date))
	case library.OnDayOff(entry):
		about = v.OnDaysOff(library, wordle.Library{entry})
	case entry.Date != 0:
		about = v.Say("library.dated", "Date", v.Day(entry.Date))
	case entry.Used:
		about = v.Say("library.used")
	}
	about = view.Paragraphs(about, noteLines(v, entry.Note))
	word := pickedWord{pageWith(library.Words, entry.Word), view.Handle(entry.Word)}
	title := view.Dotted(v.Say("library.title"), v.Upper(entry.Spelled()))
	return view.Panel(notice, discord.Embed{Title: title, Color: view.Blurple, Description: about}, view.Row(
		v.Button(discord.Blurple, "button.edit_meaning", toAskMeaning.ID(word)),
		v.Button(discord.Blurple, "button.hint", toAskHint.ID(word)),
	), view.Row(
		v.Button(discord.Grey, "button.back", toShowLibrary.ID(word.Page)),
		v.Button(discord.Blurple, "button.edit", toAskSpelling.ID(word)),
		v.Button(discord.Blurple, "button.set_date", toAskDate.ID(word)),
		v.Button(discord.Red, "button.remove", toRemove.ID(word)),
	))
}

// asking returns the handler of a button that opens a box about a word, which is submitted to a route.
func asking(
	to route.With[pickedWord], box func(v view.View, entry wordle.Entry, id string) discord.Modal,
) func(context.Context, *chat.Request, pickedWord) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, word pickedWord) (chat.Reply, error) {
		return withWord(ctx, r, word, func(_ view.Library, entry wordle.Entry) chat.Reply {
			return r.Ask(box(r.View, entry, to.ID(word)))
		})
	}
}

func spellingBox(v view.View, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(v.Say("library.edit_title"), id,
		discord.Component{Label: v.Say("library.word_label"), Value: v.Upper(entry.Spelled()), MaxLength: 32})
}

func dateBox(v view.View, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(v.Say("library.date_title", "Word", v.Upper(entry.Word)), id, discord.Component{
		Label: v.Say("library.date_label"), Placeholder: v.Say("library.date_hint"),
		Value: view.When(entry.Date != 0, entry.Date.String()), MaxLength: 40, Required: new(false),
	})
}
