package wordfile

import (
	"slices"
	"strings"
)

// uses has the use of each column.
type uses []use

// first returns the first column with the first of the wanted uses that any has, or 0.
func (u uses) first(wanted ...use) Column {
	for _, want := range wanted {
		if at := slices.Index(u, want); at >= 0 {
			return columnAt(at)
		}
	}
	return 0
}

func (u uses) count(want use) int {
	return len(slices.DeleteFunc(slices.Clone(u), func(held use) bool { return held != want }))
}

// GuessWords returns the likeliest layout of a library. It is not sure if another column may hold the words.
func (t Table) GuessWords() (layout Layout, sure bool) {
	header := len(t.rows) > 0 && t.hasHeader()
	u := t.uses(header)
	layout = Layout{
		Word:    u.first(namedWord, namedAnswer, holdsWords, holdsText, holdsNoDates),
		Date:    u.first(namedDate, holdsDates),
		Meaning: u.first(namedMeaning),
		Hint:    u.first(namedHint),
		Header:  header,
	}
	if layout.Word == 0 {
		return layout, false
	}
	if header {
		return layout, u.count(u[layout.Word-1]) == 1
	}
	isGrid := layout.Date == 0 && u.count(holdsWords) > max(1, 2*u.count(holdsText))
	if isGrid {
		return Layout{Word: Rest}, len(t.rows) == 1
	}
	if after := u[layout.Word:].first(holdsText, holdsWords); after != 0 {
		layout.Meaning = layout.Word + after
	}
	return layout, u.count(holdsWords) < 2
}

// GuessPairs returns the likeliest layout of a deck: the first two columns, but for one that
// numbers or dates the rows.
func (t Table) GuessPairs() Layout {
	header := t.headed || len(t.rows) > 0 && len(t.headingsIn(t.rows[0].cells)) > 1
	u := t.uses(header)
	front, back := u.first(namedWord, namedAnswer), u.first(namedMeaning)
	switch {
	case front != 0 && back != 0:
	case len(u) > 2 && (u[0] == noUse || u.first(namedDate, holdsDates) == 1):
		front, back = 2, 3
	case len(u) > 2 && u.first(namedDate, holdsDates) == 2:
		front, back = 1, 3
	default:
		front, back = 1, 2
	}
	return Layout{Word: front, Meaning: back, Header: header}
}

func (t Table) uses(header bool) uses {
	u := make(uses, t.Columns())
	for i := range u {
		rows := t.rows
		if header {
			u[i] = t.headingOf(rows[0].cell(columnAt(i)))
			rows = rows[1:]
		}
		if u[i] == 0 || u[i] == namedVaguely {
			u[i] = t.contentOf(rows, columnAt(i))
		}
	}
	return u
}

// contentOf judges a column by its first cells. Remarks, weekdays and words that repeat as categories do are text.
func (v vocabulary) contentOf(rows []record, at Column) use {
	var cells, alone, dates, numbers, parts int
	words := map[string]bool{}
	for _, r := range rows {
		cell := r.cell(at)
		if cells == sampleRows || v.isNoDate(cell) {
			continue
		}
		cells++
		switch {
		case v.isDate(cell):
			dates++
		case isNumber(cell):
			numbers++
		case len(r.cells) == 1: // A word without its date stands in the first column, even if that is the dates'.
			alone++
		}
		pieces := []string{cell}
		if r.plain && at > 1 && !strings.ContainsAny(cell, ".,") { // The rest of a line may be more words.
			pieces = strings.FieldsFunc(shorten(cell, 2*maxQuoted), isBreak)
		}
		for _, piece := range slices.DeleteFunc(pieces, isNumber) {
			parts++
			word := v.fold(piece)
			isAside := strings.HasPrefix(cell, "(") || v.dates.IsWeekday(word)
			if !isAside && v.words.CheckOwn(word) == nil {
				words[word] = true
			}
		}
	}
	switch {
	case dates > 0 && dates*2 >= cells, dates*2 > cells-alone:
		return holdsDates
	case cells == 0 && slices.ContainsFunc(rows, func(r record) bool { return r.cell(at) != "" }):
		return holdsNoDates
	case cells == 0 || numbers*2 > cells:
		return noUse
	case len(words)*4 >= parts*3:
		return holdsWords
	}
	return holdsText
}
