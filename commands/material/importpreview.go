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

// wordsPreview is an import of words that awaits its confirmation.
type wordsPreview struct {
	upload
	// Unsure says that the layout is a guess which may well be wrong.
	Unsure bool
	// File is what the layout makes of the table, and Words the same as a library.
	File    wordfile.List
	Words   wordle.Library
	Library view.Library
	// Asked is how often it has been shown before.
	Asked uint64
}

// importPreview shows how a file was read and what importing it would do at now, and asks how to go on.
func importPreview(v view.View, preview wordsPreview, now time.Time, notice string) discord.Message {
	form, library := wordColumns(v, preview.upload), preview.Library
	added := slices.Clone(library.Words)
	merged := added.Merge(preview.Words)
	remarks, files := listRemarks(
		v, append(remarksOn(v, preview.File.LeftOut), notAdded(v, preview.File, merged, added)),
	)
	embed := discord.Embed{
		Title: v.Say("import.nothing"), Color: view.Amber, Footer: discord.Footer{Text: v.Say("import.unchanged")},
	}
	buttons := view.Row(v.Button(discord.Grey, "button.cancel", toImportCancel.ID()))
	switch {
	case preview.Problem != nil:
		embed.Description = view.Paragraphs(wordProblem(v, *preview.Problem), form.summary())
	case len(preview.Words) == 0 && preview.Table.Columns() > 1:
		embed.Description = view.Paragraphs(v.Say("columns.no_word"), form.summary(), remarks)
	case len(preview.Words) == 0:
		embed.Description = view.Paragraphs(v.Say("file.no_words"), form.summary(), remarks)
	default:
		sample := view.Each(preview.Words.Schedule(), v.DatedWord)
		shown := v.Fit(sample, len(sample), 200)
		if shown != strings.Join(sample, ", ") {
			files = append(files, wordsFile(preview.Words, "to-import.csv", v.Say("import.words_file")))
		}
		embed.Title, buttons = v.Count("import.title", len(preview.Words)), importButtons(v, preview)
		embed.Description = view.Paragraphs(
			view.Lines(shown, unaccented(v, preview.Words), neverUp(v, preview)),
			view.Lines(form.summary(), doubt(v, preview)), remarks,
			view.Lines(ifAdded(v, merged), ifReplaced(v, preview, now)),
		)
	}
	return form.panel(notice, embed, buttons, files)
}

func importButtons(v view.View, preview wordsPreview) []discord.Component {
	var layout layoutCode
	if preview.Table.Columns() > 0 {
		layout = codeOf(preview.Layout)
	}
	add := v.Button(discord.Blurple, "button.add", toImportAdd.ID(addition{preview.Draft, layout}))
	replace := toImportReplace.ID(replacement{preview.Draft, preview.Library.Revision, preview.Asked, layout})
	answers := chat.Confirm{
		Keep:    v.Button(discord.Grey, "button.cancel", toImportCancel.ID()),
		Destroy: v.Button(discord.Red, "button.replace", replace), Layout: chat.DestroyFirst, Asked: preview.Asked,
	}
	return append(view.Row(add), answers.Rows(v)[0]...)
}

// doubt asks about the first column that might hold more words.
func doubt(v view.View, preview wordsPreview) string {
	layout, column := preview.Layout, wordfile.Column(1)
	if layout.Word == wordfile.Rest {
		layout.Word = 1
	}
	for column == layout.Word || column == layout.Date {
		column++
	}
	return view.When(preview.Unsure, v.Say("columns.unsure", "Place", strconv.Itoa(int(column))))
}

// unaccented names the words that are played without some of their accents.
func unaccented(v view.View, words wordle.Library) string {
	var changes []string
	for _, entry := range words {
		if entry.Note.Spelling != "" {
			changes = append(changes, v.Upper(entry.Note.Spelling)+" → "+v.Upper(entry.Word))
		}
	}
	return view.When(changes != nil, v.Say(
		"import.unaccented", "Words", v.Fit(changes, len(changes), 80), "Language", v.WordLanguage().Name(),
	))
}

// neverUp warns of the words whose dates will keep them from being played.
func neverUp(v view.View, preview wordsPreview) string {
	past := 0
	for _, entry := range preview.Words {
		if entry.Date != 0 && entry.Date < preview.Library.Today || preview.Library.Fixed.Overtakes(entry) {
			past++
		}
	}
	return view.Lines(view.When(past > 0, v.Count("import.past", past)), v.OnDaysOff(preview.Library, preview.Words))
}

// notAdded names the lines of a file that its merge into library left out. A merge of a
// library lists words in order.
func notAdded(v view.View, file wordfile.List, merged wordle.Merged, library wordle.Library) remarks {
	var left []string
	for _, row := range file.Rows {
		if _, clashed := slices.BinarySearch(merged.Clashed, row.Word); clashed {
			date := calendar.DateOf(row.Date, time.UTC)
			holder, _ := library.On(date)
			left = append(left, onLine(v, row.Line, v.Say(
				"import.clashed", "Word", v.Upper(row.Word), "Date", v.Day(date), "Holder", v.Upper(holder.Word),
			)))
		} else if _, twin := slices.BinarySearch(merged.Twins, row.Word); twin {
			holder, _ := library.Find(row.Word)
			left = append(left, onLine(v, row.Line, v.Say(
				"import.twin", "Word", v.Upper(row.Note.Spelling), "Holder", v.Upper(holder.Spelled()),
			)))
		} else if _, spilled := slices.BinarySearch(merged.Spilled, row.Word); spilled {
			left = append(left, onLine(v, row.Line, v.Say("import.spilled", "Word", v.Upper(row.Word))))
		}
	}
	return remarks{v.Say("import.not_added", "Number", v.Number(len(left))), left, left}
}

func ifAdded(v view.View, merged wordle.Merged) string {
	return view.Sentences(
		v.Count("import.adds", len(merged.Added)),
		view.When(len(merged.Redated) > 0, v.Count("import.redates", len(merged.Redated))),
		view.When(len(merged.Kept) > 0, v.Count("import.keeps", len(merged.Kept))),
		view.When(len(merged.Annotated) > 0, v.Count("import.annotates", len(merged.Annotated))),
	)
}

func ifReplaced(v view.View, preview wordsPreview, now time.Time) string {
	library, replaced := preview.Library, slices.Clone(preview.Library.Words)
	replaced.Replace(preview.Words)
	removed := slices.DeleteFunc(slices.Clone(library.Words), func(entry wordle.Entry) bool {
		_, stays := replaced.Find(entry.Word)
		return stays
	})
	wiped := library.Words.WipedBy(preview.Words)
	wordless, gap := library.Fixed.Gap(replaced, library.DaysOff, library.Today)
	return view.Lines(
		view.Sentences(
			view.When(len(library.Words) > 0, v.Count("import.replaces", len(removed))),
			view.When(len(wiped.Dates) > 0, v.Count("import.wipes_dates", len(wiped.Dates))),
			view.When(len(wiped.Meanings) > 0, v.Count("import.wipes_meanings", len(wiped.Meanings))),
			view.When(len(wiped.Hints) > 0, v.Count("import.wipes_hints", len(wiped.Hints))),
		),
		view.When(gap && library.IsDefault, v.Say("import.gap", "Date", v.Day(wordless))),
		warnOfWordsInPlay(v, library.Fixed.Guard(library.Words, replaced, now)),
	)
}

func wordsFile(library wordle.Library, name, description string) discord.File {
	var rows []wordfile.Row
	for _, entry := range library.Schedule() {
		row := wordfile.Row{Word: entry.Word, Note: entry.Note}
		if entry.Date != 0 {
			row.Date = entry.Date.Time()
		}
		rows = append(rows, row)
	}
	return discord.File{Name: name, Description: description, Data: wordfile.Write(rows)}
}
