package material

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

// preview shows how the file was read and what importing it would do now, and asks how to go on.
func (u wordsUpload) preview(p *panel, notice string) chat.Reply {
	added := slices.Clone(p.library.Words)
	merged := added.Merge(u.words)
	shown := preview{
		problem: u.problem, lead: u.Say("file.no_words"), footer: u.Say("import.unchanged"),
		remarks: append(leftOut(u.View, u.file.LeftOut), u.notAdded(merged, added)),
	}
	if len(u.words) == 0 {
		if u.table.Columns() > 1 {
			shown.lead = u.Say("columns.no_word")
		}
		return u.show(shown, notice)
	}
	all := view.Each(u.words.Schedule(), u.DatedWord)
	sample := u.Fit(all, len(all), 200)
	if sample != strings.Join(all, ", ") {
		shown.files = wordsFile(u.words, "to-import.csv", u.Say("import.words_file"))
	}
	shown.title, shown.buttons = u.Count("import.title", len(u.words)), u.buttons(p.library.Revision)
	shown.lead, shown.doubt = view.Lines(sample, u.unaccented(), p.neverUp(u.words)), u.doubt()
	shown.effects = view.Lines(p.ifAdded(merged), p.ifReplaced(u.words))
	return u.show(shown, notice)
}

func (u wordsUpload) buttons(revision int64) [][]discord.Component {
	var layout layoutCode
	if u.table.Columns() > 0 {
		layout = codeOf(u.layout)
	}
	replace := toImportReplace.ID(replacement{u.draft, revision, u.asked, layout})
	return chat.Confirm{
		Keep:    u.Button(discord.Blurple, "button.add", toImportAdd.ID(addition{u.draft, layout})),
		Destroy: u.Button(discord.Red, "button.replace", replace), Other: u.cancelButton(), Asked: u.asked,
	}.Rows(u.View)
}

// doubt asks about the first column that might hold more words.
func (u wordsUpload) doubt() string {
	layout, column := u.layout, wordfile.Column(1)
	if layout.Word == wordfile.Rest {
		layout.Word = 1
	}
	for column == layout.Word || column == layout.Date {
		column++
	}
	return view.When(u.unsure, u.Say("columns.unsure", "Place", strconv.Itoa(int(column))))
}

// unaccented names the words that are played without some of their accents.
func (u wordsUpload) unaccented() string {
	var changes []string
	for _, entry := range u.words {
		if entry.Note.Spelling != "" {
			changes = append(changes, u.Upper(entry.Note.Spelling)+" → "+u.Upper(entry.Word))
		}
	}
	return view.When(changes != nil, u.Say(
		"import.unaccented", "Words", u.Fit(changes, len(changes), 80), "Language", u.Words.Name(),
	))
}

// neverUp warns of the words whose dates will keep them from being played.
func (p *panel) neverUp(words wordle.Library) string {
	past := 0
	for _, entry := range words {
		if entry.Date != 0 && entry.Date < p.library.Today || p.library.Fixed.Overtakes(entry) {
			past++
		}
	}
	return view.Lines(countIfAny(p.View, "import.past", past), p.OnDaysOff(p.library, words))
}

func countIfAny(v view.View, id string, n int) string { return view.When(n > 0, v.Count(id, n)) }

// notAdded names the lines of the file that its merge into library left out. A merge of a
// library lists words in order.
func (u wordsUpload) notAdded(merged wordle.Merged, library wordle.Library) remarks {
	var left []string
	for _, row := range u.file.Rows {
		var reason string
		if _, clashed := slices.BinarySearch(merged.Clashed, row.Word); clashed {
			date := calendar.DateOf(row.Date, time.UTC)
			holder, _ := library.On(date)
			reason = u.Say(
				"import.clashed", "Word", u.Upper(row.Word), "Date", u.Day(date), "Holder", u.Upper(holder.Word),
			)
		} else if _, twin := slices.BinarySearch(merged.Twins, row.Word); twin {
			holder, _ := library.Find(row.Word)
			reason = u.Say("import.twin", "Word", u.Upper(row.Note.Spelling), "Holder", u.Upper(holder.Spelled()))
		} else if _, spilled := slices.BinarySearch(merged.Spilled, row.Word); spilled {
			reason = u.Say("import.spilled", "Word", u.Upper(row.Word))
		}
		if reason != "" {
			left = append(left, onLine(u.View, row.Line, reason))
		}
	}
	return remarks{u.Say("import.not_added", "Number", u.Number(len(left))), left, left}
}

func (p *panel) ifAdded(merged wordle.Merged) string {
	return view.Sentences(
		p.Count("import.adds", len(merged.Added)),
		countIfAny(p.View, "import.redates", len(merged.Redated)),
		countIfAny(p.View, "import.keeps", len(merged.Kept)),
		countIfAny(p.View, "import.annotates", len(merged.Annotated)),
	)
}

func (p *panel) ifReplaced(with wordle.Library) string {
	library, replaced := p.library, slices.Clone(p.library.Words)
	replaced.Replace(with)
	removed := slices.DeleteFunc(slices.Clone(library.Words), func(entry wordle.Entry) bool {
		_, stays := replaced.Find(entry.Word)
		return stays
	})
	wiped := library.Words.WipedBy(with)
	wordless, gap := library.Fixed.Gap(replaced, library.DaysOff, library.Today)
	return view.Lines(
		view.Sentences(
			view.When(len(library.Words) > 0, p.Count("import.replaces", len(removed))),
			countIfAny(p.View, "import.wipes_dates", len(wiped.Dates)),
			countIfAny(p.View, "import.wipes_meanings", len(wiped.Meanings)),
			countIfAny(p.View, "import.wipes_hints", len(wiped.Hints)),
		),
		view.When(gap && library.IsDefault, p.Say("import.gap", "Date", p.Day(wordless))),
		p.harmToPlay(library.Words, replaced, pickedWord{}),
	)
}
