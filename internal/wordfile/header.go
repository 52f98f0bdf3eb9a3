package wordfile

import (
	"regexp"
	"slices"
	"strings"
)

const maxTitleRows = 10

// use is what a column holds, going by its heading or else by its cells.
type use int

const (
	namedWord   use = iota + 1
	namedAnswer     // the word, unless another column is a namedWord
	namedDate
	namedMeaning
	namedHint
	namedVaguely // a heading that leaves it to the cells
	noUse
	holdsWords
	holdsDates
	holdsText
	holdsNoDates // such as "later", which may be the only word of a file
)

// headingLists has the message that lists the headings of each use.
var headingLists = map[use]string{
	namedWord: "reader.word_headings", namedAnswer: "reader.answer_headings", namedDate: "reader.date_headings",
	namedMeaning: "reader.meaning_headings", namedHint: "reader.hint_headings",
	namedVaguely: "reader.vague_headings", noUse: "reader.other_headings",
}

var title = regexp.MustCompile(
	`^(?:Exported|Generated) |^\p{Lu}.{0,30} (?i:words|word ?list|wordle|answers|vocabulary)$`,
)

// headingOf passes over a remark, as in "Date (optional)". It returns 0 for a cell that is no known heading.
func (v vocabulary) headingOf(cell string) use {
	label, _, _ := strings.Cut(cell, " (")
	if len(label) > longestLabel {
		return 0
	}
	return v.headings[labelKey(strings.ReplaceAll(strings.Trim(label, "*: "), "_", " "))]
}

// headingsIn returns the known ones. A row with a number or a date has none, as it is no header.
func (v vocabulary) headingsIn(cells []string) (known []use) {
	for _, cell := range cells[:min(len(cells), MaxColumns)] {
		if isNumber(cell) || v.isDate(cell) {
			return nil
		}
		if heading := v.headingOf(cell); heading != 0 {
			known = append(known, heading)
		}
	}
	return known
}

// isSpacedHeader reports whether a plain line is nothing but headings, as "word date" is.
func (v vocabulary) isSpacedHeader(line string) bool {
	for label := range strings.FieldsSeq(line) {
		if len(line) > longestLabel || v.headingOf(label) == 0 {
			return false
		}
	}
	return strings.Contains(line, " ") && !title.MatchString(line)
}

// hasHeader guesses whether the first row of a library names its columns.
func (t Table) hasHeader() bool {
	known := t.headingsIn(t.rows[0].cells)
	namesWords := slices.Contains(known, namedWord) || slices.Contains(known, namedAnswer)
	namesDates := slices.Contains(known, namedDate) && len(t.rows[0].cells) > 1
	return t.headed || len(known) > 1 || len(t.rows) > 1 && (namesWords || namesDates)
}

// skipTitles takes out all that stands above an unmistakable header, or else the titles at the top.
func (t *Table) skipTitles() {
	top := t.rows[:min(len(t.rows), maxTitleRows)]
	titles := slices.IndexFunc(top, func(r record) bool {
		known := t.headingsIn(r.cells)
		isUnmistakable := slices.Contains(known, namedWord) || slices.Contains(known, namedDate)
		return len(known) > 1 && (isUnmistakable || r.line == top[0].line)
	})
	if titles < 0 {
		titles = 0
		for titles+1 < len(top) && t.isTitle(top[titles], top[titles+1:]) {
			titles++
		}
	}
	for _, r := range top[:titles] {
		name(&t.skipped, r.line, r.text, Title)
	}
	t.rows = t.rows[titles:]
}

// isTitle tells "Our Server" from a row, given those below.
func (t *Table) isTitle(r record, rows []record) bool {
	below := rows[0]
	known := t.headingsIn(below.cells)
	isAboveHeader := len(known) > 1 || slices.Contains(known, namedWord)
	if len(r.cells) == 1 {
		first, rest := cutWord(r.cells[0])
		isPhrase := rest != "" && !isNumber(first)
		return isPhrase || isAboveHeader && len(below.cells) > 1
	}
	// A blank line sets nothing apart in a list that has one after every row.
	isCompact := len(rows) > 1 && rows[1].line == below.line+1
	isAboveFigures := hasDigit(below.cell(1)) || isNumber(below.cell(2)) || t.isDate(below.cell(2))
	isSetApart := below.line > r.line+1 && !hasDigit(r.text) && (isCompact || isAboveFigures)
	// Below a dated word, a lone "word" is the next one.
	isHeaded := len(known) > 1 || isAboveHeader && !slices.ContainsFunc(r.cells, t.isDate)
	return r.plain && (title.MatchString(r.text) || isHeaded || isSetApart)
}
