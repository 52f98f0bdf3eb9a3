package material

import (
	"fmt"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

const wordsPerPage = 15

// pageWith returns the page of the panel that lists word, or the first.
func pageWith(library wordle.Library, word string) int {
	return max(0, slices.IndexFunc(library.Schedule(), func(e wordle.Entry) bool {
		return e.Word == word
	})) / wordsPerPage
}

// drawLibrary draws a page of an admin's private panel. A page past the end gives the last.
func drawLibrary(v view.View, library view.Library, page int, notice string) discord.Message {
	words := library.Words
	embed := discord.Embed{Title: v.Say("library.title"), Color: view.Blurple}
	pages := (len(words) + wordsPerPage - 1) / wordsPerPage
	page = max(0, min(page, pages-1))
	add := v.Button(discord.Blurple, "button.add_words", toAskAdd.ID(page))
	if len(words) == 0 {
		embed.Description = view.Paragraphs(v.Say("library.empty"), v.Say("library.how"))
		return view.Panel(notice, embed, view.Row(add))
	}
	listed, pick := wordPage(v, library, words.Schedule()[page*wordsPerPage:], page)
	embed.Title = view.Dotted(embed.Title, v.Count("unit.words", len(words)))
	embed.Description = view.Paragraphs(listed, view.Small(v.Say("library.how")))
	embed.Footer.Text = view.When(pages > 1, v.PageOf(page, pages))
	rows := [][]discord.Component{view.Row(pick)}
	if pages > 1 {
		turn := v.PageButtons(page, pages, toShowLibrary.ID)
		rows = append(rows, append(turn, v.Button(discord.Grey, "button.find", toAskFind.ID())))
	}
	rows = append(rows, view.Row(add, v.Button(discord.Red, "button.clear", toAskClear.ID(page))))
	return view.Panel(notice, embed, rows...)
}

// wordPage lists as many of entries as fit a page, and returns the select that picks one.
func wordPage(v view.View, library view.Library, entries []wordle.Entry, page int) (string, discord.Component) {
	entries = entries[:min(len(entries), wordsPerPage)]
	pick := v.Menu("library.pick", toPickWord.ID(page))
	for _, entry := range entries {
		pick.Options = append(pick.Options, discord.SelectOption{
			Label: v.Upper(entry.Spelled()), Value: fmt.Sprint(view.Handle(entry.Word)),
		})
	}
	// Marking the used words would give today's away to an admin who plays.
	return view.Lines(view.Each(entries, func(e wordle.Entry) string {
		return view.Dotted(
			"`"+v.Upper(e.Spelled())+"`", view.When(e.Date != 0, v.Day(e.Date)),
			view.When(library.Fixed.Overtakes(e), v.Say("library.too_late")),
			view.When(library.OnDayOff(e), v.Say("library.day_off")),
			view.When(e.Note.Meaning != "", v.Say("library.has_meaning")),
			view.When(e.Note.Hint != "", v.Say("library.has_hint")),
		)
	})...), pick
}

// drawMatches draws the words that hold what an admin looked for.
func drawMatches(v view.View, library view.Library, typed string, matches []wordle.Entry) discord.Message {
	listed, pick := wordPage(v, library, matches, 0)
	notice := view.Sentences(
		v.Count("library.matches", len(matches), "Text", view.Escape(v.Upper(typed))),
		view.When(len(matches) > wordsPerPage, v.Say("library.narrow")),
	)
	return view.Panel(notice, discord.Embed{Title: v.Say("library.title"), Color: view.Blurple, Description: listed},
		view.Row(pick), view.Row(
			v.Button(discord.Grey, "button.back", toShowLibrary.ID(0)),
			v.Button(discord.Grey, "button.find", toAskFind.ID()),
		))
}

// confirmClear asks whether to remove every word. asked is how often it has asked before.
func confirmClear(v view.View, library view.Library, page int, asked uint64, notice string) discord.Message {
	answers := chat.Confirm{
		Keep:    v.Button(discord.Grey, "button.keep_words", toShowLibrary.ID(page)),
		Destroy: v.Button(discord.Red, "button.remove_all", toClear.ID(seenLibrary{library.Revision, asked})),
		Layout:  chat.Stacked, Asked: asked,
	}
	return view.Panel(notice, discord.Embed{
		Title: v.Count("library.clear_title", len(library.Words)), Color: view.Amber,
		Description: view.Paragraphs(
			v.Say("library.clear"), view.When(library.IsDefault, v.Say("library.clear_default")),
		),
	}, answers.Rows(v)...)
}

// warnOfWordsInPlay warns of what an edit does to words in play. It names those that are dropped only
// if they are among picked, which the admin has singled out, since an admin may be playing.
func warnOfWordsInPlay(v view.View, harm wordle.LiveChanges, picked ...string) string {
	dropped := view.Each(harm.Dropped, func(word string) string {
		if slices.Contains(picked, word) {
			return v.Say("library.in_play", "Word", v.Upper(word))
		}
		return v.Say("library.some_in_play")
	})
	repeated := view.Each(harm.Repeated, func(e wordle.Entry) string {
		return v.Say("library.repeated", "Word", v.Upper(e.Word), "Date", v.Day(e.Date))
	})
	return view.Lines(append(slices.Compact(dropped), repeated...)...)
}

// wordList fills in one of the messages under "added", unless there are no words.
func wordList(v view.View, id string, words []string) string {
	if len(words) == 0 {
		return ""
	}
	return v.Say(id, "Number", v.Number(len(words)), "Words", v.Fit(view.Each(words, v.Upper), len(words), 120))
}

func mergeLosses(v view.View, merged wordle.Merged) string {
	return view.Lines(
		wordList(v, "added.clashed", merged.Clashed), wordList(v, "added.spilled", merged.Spilled),
		wordList(v, "added.twins", merged.Twins),
	)
}

// added reports what became of the words that an admin typed or imported.
func added(v view.View, merged wordle.Merged, typed wordfile.List) string {
	refused := view.Each(typed.Refused, func(r wordfile.Refusal) string { return "• " + v.Refusal(r) })
	repeats := view.Each(typed.Duplicates, func(r wordfile.Refusal) string { return view.Escape(r.Text) })
	return view.Lines(
		wordList(v, "added.new", merged.Added),
		view.When(len(merged.Added)+len(merged.Redated)+len(merged.Annotated) == 0, v.Say("added.none")),
		wordList(v, "added.redated", merged.Redated), wordList(v, "added.annotated", merged.Annotated),
		wordList(v, "added.kept", merged.Kept),
		wordList(v, "added.repeated", repeats), mergeLosses(v, merged),
		view.When(len(refused) > 0, view.Lines(
			"**"+v.Say("import.refused", "Number", v.Number(len(refused)))+"**", v.FitLines(refused, 800),
		)),
	)
}
