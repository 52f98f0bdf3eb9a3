package material

import (
	"fmt"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

const wordsPerPage = 15

// pageWith returns the page that lists word, or the first.
func (p *panel) pageWith(word string) int {
	at := slices.IndexFunc(p.library.Words.Schedule(), func(e wordle.Entry) bool { return e.Word == word })
	return max(0, at) / wordsPerPage
}

// showPage shows a page of the library. A page past the end gives the last.
func (p *panel) showPage(page int, notice string) chat.Reply {
	words := p.library.Words
	embed := discord.Embed{Title: p.Say("library.title"), Color: view.Blurple}
	pages := (len(words) + wordsPerPage - 1) / wordsPerPage
	page = max(0, min(page, pages-1))
	var rows [][]discord.Component
	if removed := p.receipt.Removed.Word; removed != "" {
		// This is far from Remove, whose double click would land on it.
		rows = append(rows, view.Row(p.Button(discord.Grey, "button.undo", toUndo.ID(view.Handle(removed)))))
	}
	add := view.Row(
		p.Button(discord.Blurple, "button.add_words", toAskAdd.ID(page)), p.LinkButton("button.import", toUploadWords),
	)
	setup := p.LinkButton("button.setup", route.Setup)
	if len(words) == 0 {
		embed.Description = view.Paragraphs(p.Say("library.empty"), p.Say("library.how"))
		return p.Show(view.Panel(notice, embed, append(rows, add, view.Row(setup))...))
	}
	listed, pick := p.list(words.Schedule()[page*wordsPerPage:], page)
	embed.Title = view.Dotted(embed.Title, p.Count("unit.words", len(words)))
	embed.Description = view.Paragraphs(listed, view.Small(p.Say("library.how")))
	rows = append(rows, view.Row(pick))
	if pages > 1 {
		embed.Footer.Text = p.PageOf(page, pages)
		turn := p.PageButtons(page, pages, toShowLibrary.ID)
		rows = append(rows, append(turn, p.Button(discord.Grey, "button.find", toAskFind.ID())))
	}
	rows = append(
		rows, append(add, p.LinkButton("button.export", toExportWords)),
		view.Row(setup, p.Button(discord.Red, "button.clear", toAskClear.ID(page))),
	)
	return p.Show(view.Panel(notice, embed, rows...))
}

// list has as many of entries as fit a page, and the select that picks one.
func (p *panel) list(entries []wordle.Entry, page int) (lines string, pick discord.Component) {
	pick = p.Menu("library.pick", toPickWord.ID(page))
	for _, e := range entries[:min(len(entries), wordsPerPage)] {
		word := p.Upper(e.Spelled())
		pick.Options = append(pick.Options, option(word, view.Handle(e.Word)))
		// Marking the used words would give today's away to an admin who plays.
		lines = view.Lines(lines, view.Dotted(
			"`"+word+"`", view.When(e.Date != 0, p.Day(e.Date)),
			view.When(p.library.Fixed.Overtakes(e), p.Say("library.too_late")),
			view.When(p.library.OnDayOff(e), p.Say("library.day_off")),
			view.When(e.Note.Meaning != "", p.Say("library.has_meaning")),
			view.When(e.Note.Hint != "", p.Say("library.has_hint")),
		))
	}
	return lines, pick
}

// option is a choice in a menu, whose value [chat.Request.Picked] reads.
func option[N ~uint64](label string, value N) discord.SelectOption {
	return discord.SelectOption{Label: label, Value: fmt.Sprint(value)}
}

func (p *panel) showMatches(typed string, matches []wordle.Entry) chat.Reply {
	listed, pick := p.list(matches, 0)
	notice := view.Sentences(
		p.Count("library.matches", len(matches), "Text", view.Escape(p.Upper(typed))),
		view.When(len(matches) > wordsPerPage, p.Say("library.narrow")),
	)
	embed := discord.Embed{Title: p.Say("library.title"), Color: view.Blurple, Description: listed}
	return p.Show(view.Panel(notice, embed, view.Row(pick), view.Row(
		p.Button(discord.Grey, "button.back", toShowLibrary.ID(0)),
		p.Button(discord.Grey, "button.find", toAskFind.ID()),
	)))
}

// confirmClear asks whether to remove every word. asked is how often it has asked before.
func (p *panel) confirmClear(page int, asked uint64, notice string) chat.Reply {
	answers := chat.Confirm{
		Keep:    p.Button(discord.Grey, "button.keep_words", toShowLibrary.ID(page)),
		Destroy: p.Button(discord.Red, "button.remove_all", toClear.ID(seenLibrary{p.library.Revision, asked})),
		Other:   p.LinkButton("button.export", toExportWords), Layout: chat.OverCancel, Asked: asked,
	}
	return p.Show(view.Panel(notice, discord.Embed{
		Title: p.Count("library.clear_title", len(p.library.Words)), Color: view.Amber,
		Description: view.Paragraphs(
			p.Say("library.clear"), view.When(p.library.IsDefault, p.Say("library.clear_default")),
		),
	}, answers.Rows(p.View)...))
}

// harmToPlay warns of what an edit does to words in play. Of those that are dropped it names only
// one that the admin has picked, since an admin may be playing.
func (p *panel) harmToPlay(before, after wordle.Library, picked pickedWord) string {
	harm := p.library.Fixed.Guard(before, after, p.Action.At)
	dropped := view.Each(harm.Dropped, func(word string) string {
		if view.Handle(word) == picked.Handle {
			return p.Say("library.in_play", "Word", p.Upper(word))
		}
		return p.Say("library.some_in_play")
	})
	repeated := view.Each(harm.Repeated, func(e wordle.Entry) string {
		return p.Say("library.repeated", "Word", p.Upper(e.Word), "Date", p.Day(e.Date))
	})
	annotated := view.When(harm.Annotated, p.Say("library.note_in_play"))
	return view.Lines(slices.Concat(slices.Compact(dropped), repeated, []string{annotated})...)
}

// wordList fills in one of the messages under "added", unless there are no words.
func wordList(v view.View, id string, words []string) string {
	if len(words) == 0 {
		return ""
	}
	return v.Say(id, "Number", v.Number(len(words)), "Words", v.Fit(view.Each(words, v.Upper), len(words), 120))
}

// added reports what became of the words that an admin typed or imported.
func added(v view.View, merged wordle.Merged, typed wordfile.List) string {
	refused := view.Each(typed.Refused, func(r wordfile.Refusal) string { return "• " + v.Refusal(r) })
	repeats := view.Each(typed.Duplicates, func(r wordfile.Refusal) string { return view.Escape(r.Text) })
	return view.Lines(
		wordList(v, "added.new", merged.Added),
		view.When(len(merged.Added)+len(merged.Redated)+len(merged.Annotated) == 0, v.Say("added.none")),
		wordList(v, "added.redated", merged.Redated), wordList(v, "added.annotated", merged.Annotated),
		wordList(v, "added.kept", merged.Kept), wordList(v, "added.repeated", repeats),
		wordList(v, "added.clashed", merged.Clashed), wordList(v, "added.spilled", merged.Spilled),
		wordList(v, "added.twins", merged.Twins),
		view.When(len(refused) > 0, view.Lines(
			"**"+v.Say("import.refused", "Number", v.Number(len(refused)))+"**", v.FitLines(refused, 800),
		)),
	)
}
