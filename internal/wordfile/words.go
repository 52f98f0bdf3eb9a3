package wordfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// Row is a word that can go into a library.
type Row struct {
	Line int       // counted from 1
	Word string    // folded
	Date time.Time // midnight UTC, or zero when the word has no date
	Note wordle.Note
}

// List is the words of an input, in its order. No two share a folded word or a date.
type List struct {
	Rows []Row
	LeftOut
}

// Entries returns the rows as a library has them.
func (l List) Entries() []wordle.Entry {
	entries := make([]wordle.Entry, len(l.Rows))
	for i, row := range l.Rows {
		entries[i] = wordle.Entry{Word: row.Word, Note: row.Note}
		if !row.Date.IsZero() {
			entries[i].Date = calendar.DateOf(row.Date, time.UTC)
		}
	}
	return entries
}

// ReadTyped reads words separated by spaces, commas, semicolons or lines. It
// knows no headers, titles or dates. When every word is refused it returns the
// refusals and no error.
func (r Reader) ReadTyped(text string) (List, error) {
	if len(text) > MaxBytes {
		return List{}, Problem{Cause: TooLarge}
	}
	c := newCollector(vocabulary{words: r.Words})
	for i, line := range strings.Split(unifyLineEnds(text), "\n") {
		if err := c.addRun(Row{Line: i + 1}, line); err != nil {
			return List{}, err
		}
	}
	if c.offered == 0 {
		return List{}, Problem{Cause: NoWords}
	}
	return c.List, nil
}

// Words reads the table as a library, which may come out empty. A date without a year is
// the next such day from today on. The error is a [Problem]: too many words, or a date
// whose day and month nothing in the file tells apart.
func (t Table) Words(layout Layout, today time.Time) (List, error) {
	// Sheets that were pasted together repeat their header, but a lone "word" lower down is a word.
	isHeader := func(i int) bool {
		cells := t.rows[i].cells
		return layout.Header && (i == 0 || len(cells) > 1 && slices.Equal(cells, t.rows[0].cells))
	}
	isRead := func(at Column, cell string) bool { return layout.names(at) || layout.isRest(at, cell) }
	rows, left := t.body(isHeader, isRead)

	c := newCollector(t.vocabulary)
	c.LeftOut, c.today = left, today
	for _, r := range rows {
		_, date := t.wordAndDate(r, layout)
		c.order.Learn(t.dates.ReadCell(date), today)
	}
	for _, r := range rows {
		if err := c.addRecord(r, layout); err != nil {
			return List{}, err
		}
	}
	return c.List, nil
}

func (l Layout) names(at Column) bool {
	return at == l.Word || at == l.Date || at == l.Meaning || at == l.Hint
}

// isRest reports whether a cell holds words by virtue of [Rest].
func (l Layout) isRest(at Column, cell string) bool {
	return l.Word == Rest && !l.names(at) && cell != "" && !isNumber(cell)
}

// wordAndDate allows for a plain line that leaves out its date, or has it on the other side.
func (v vocabulary) wordAndDate(r record, layout Layout) (word, date string) {
	word, date = r.cell(layout.Word), r.cell(layout.Date)
	mayBeTurned := r.plain && layout.Word != Rest && layout.Date != 0
	if mayBeTurned && (word == "" || v.isDate(word)) && !v.isDate(date) {
		word, date = date, word
	}
	if v.isNoDate(date) {
		date = ""
	}
	return word, date
}

// collector checks words one by one. The first to pass keeps its word and its date.
type collector struct {
	List
	vocabulary
	offered   int
	today     time.Time
	order     calendar.DateOrder
	wordRows  map[string]int
	dateLines map[time.Time]int
}

func newCollector(v vocabulary) *collector {
	return &collector{vocabulary: v, wordRows: map[string]int{}, dateLines: map[time.Time]int{}}
}

func (c *collector) addRecord(r record, layout Layout) error {
	word, date := c.wordAndDate(r, layout)
	written := c.dates.ReadCell(date)
	day, err := written.Resolve(c.order, c.today)
	fault, beside := dateFaults[err], layout.Date+1
	switch {
	case fault == Ambiguous:
		return Problem{Unusable, refusal(r.line, date, fault)}
	case word == "" && layout.Word != Rest:
		name(&c.Refused, r.line, r.text, NoWord)
		return nil
	case date != "" && fault != noFault:
		name(&c.Refused, r.line, date, cmp.Or(damage(date), fault))
		return nil
	case date != "" && !written.HasYear():
		name(&c.Changed, r.line, date, YearAssumed).Became = day.Format(time.DateOnly)
	case date == "" && layout.Date != 0 && c.isDate(r.cell(beside)):
		name(&c.Changed, r.line, r.cell(beside), StrayDate).Place = int(beside)
	}
	row := Row{Line: r.line, Date: day, Note: wordle.Note{Meaning: r.cell(layout.Meaning), Hint: r.cell(layout.Hint)}}
	if layout.Word == Rest {
		return c.addRest(row, r, layout)
	}
	return c.add(row, word)
}

// addRest takes the words of every column that has no other use. A space parts two only in a line that spaces parted.
func (c *collector) addRest(row Row, r record, layout Layout) error {
	offered := c.offered
	for i, cell := range r.cells {
		if !layout.isRest(columnAt(i), cell) {
			continue
		}
		add := c.add
		if r.plain && len(r.cells) > 1 || strings.ContainsAny(cell, ",;|\t") {
			add = c.addRun
		}
		if err := add(row, cell); err != nil {
			return err
		}
	}
	if c.offered == offered {
		name(&c.Refused, r.line, r.text, NoWord)
	}
	return nil
}

// addRun adds each word of a text such as "crane, slate audio".
func (c *collector) addRun(row Row, run string) error {
	for typed := range strings.FieldsFuncSeq(run, isBreak) {
		if err := c.add(row, typed); err != nil {
			return err
		}
	}
	return nil
}

// add gives a word the date and the note of row. The word and the note are as typed.
func (c *collector) add(row Row, typed string) error {
	c.offered++
	row.Word = c.fold(typed)
	flaw, isFlawed := errors.AsType[language.Flaw](c.words.CheckOwn(row.Word))
	earlier, isRepeat := c.wordRows[row.Word]
	isOneTooMany := len(c.Rows) == MaxWords && !isFlawed && !isRepeat
	switch {
	case c.offered > maxRows || isOneTooMany:
		return problemOn(row.Line, TooManyWords)
	case damage(typed) != noFault:
		name(&c.Refused, row.Line, typed, damage(typed))
	case isFlawed:
		name(&c.Refused, row.Line, typed, NotAWord).Flaw = flaw
	case isRepeat:
		c.repeat(&c.Rows[earlier], row, typed)
	case !row.Date.IsZero() && c.dateLines[row.Date] != 0:
		name(&c.Refused, row.Line, typed, SameDate).Place = c.dateLines[row.Date]
	default:
		row.Note.Spelling = c.spelling(row, typed)
		row.Note = c.fitNote(row)
		c.wordRows[row.Word] = len(c.Rows)
		c.dateLines[row.Date] = row.Line
		c.Rows = push(c.Rows, row)
	}
	return nil
}

// spelling returns the accents that a row's word does without. It names a word that loses more, as "*robin*" does.
func (c *collector) spelling(row Row, typed string) string {
	written := c.words.Lower(norm.NFC.String(strings.Trim(typed, `"'“”„«»[],:`)))
	if written == row.Word {
		return ""
	}
	spelling := c.words.Spelling(typed)
	if kept := cmp.Or(spelling, row.Word); kept != written {
		name(&c.Changed, row.Line, typed, Respelled).Became = kept
	}
	return spelling
}

// repeat names a row that has the word of an earlier one, which takes any date, meaning or hint that it lacks.
func (c *collector) repeat(earlier *Row, row Row, typed string) {
	name(&c.Duplicates, row.Line, typed, SameWord).Place = earlier.Line
	if earlier.Note.Spelling == c.words.Spelling(typed) {
		earlier.Note = earlier.Note.Over(c.fitNote(row))
	}
	if earlier.Date.IsZero() && !row.Date.IsZero() && c.dateLines[row.Date] == 0 {
		earlier.Date = row.Date
		c.dateLines[row.Date] = row.Line
		taken := name(&c.Changed, row.Line, typed, DateTaken)
		taken.Place = earlier.Line
		taken.Became = row.Date.Format(time.DateOnly)
	}
}

func (c *collector) fitNote(row Row) wordle.Note {
	row.Note.Meaning = c.fit(row.Line, row.Note.Meaning, wordle.LongestMeaning, MeaningCut)
	row.Note.Hint = c.fit(row.Line, row.Note.Hint, wordle.LongestHint, HintCut)
	return row.Note
}

// fit returns a part of a note as it can be kept.
func (c *collector) fit(line int, typed string, limit int, cut Reason) string {
	if reason := damage(typed); reason != noFault {
		name(&c.Changed, line, typed, reason)
		return ""
	}
	kept := shorten(typed, limit)
	if strings.HasSuffix(kept, "…") && kept != shorten(typed, limit+1) {
		name(&c.Changed, line, typed, cut)
	}
	return kept
}
