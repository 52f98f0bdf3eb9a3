// Package wordfile reads and writes a server's word library and its decks.
//
// [Reader.Read] turns a file into a [Table]. A [Layout] says what each column holds: it
// starts as a guess, which an admin may correct. [Table.Words] and [Table.Pairs]
// apply it, and name in [LeftOut] whatever they drop or change.
package wordfile

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tilebot/internal/game/calendar"
	"tilebot/internal/language"
)

// The limits of one file or typed list. A Layout can name only the first MaxColumns columns.
const (
	MaxBytes   = 1 << 20
	MaxWords   = 5000
	MaxColumns = 20

	// These bound the work on input that repeats or refusals keep under MaxWords.
	maxRows      = 2 * MaxWords
	maxCells     = (MaxWords + 1) * MaxColumns
	maxLineBytes = 128 << 10

	sampleRows = 100 // How many rows have a say in a guess about the whole file.
)

// workbookStarts are those of zip (xlsx, ods, docx, Numbers), older Office files, PDF, RTF,
// and the markup that spreadsheets save.
var workbookStarts = []string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF-", `{\rtf`, "<?xml", "<html", "<!DOCTYPE"}

// unifyLineEnds copies text only for a kind of line end that it has.
func unifyLineEnds(text string) string {
	for _, end := range []string{"\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return text
}

// Read reads a text, CSV or JSON file that has at least one row. Its error is a [Problem].
func (r Reader) Read(data []byte) (Table, error) {
	if len(data) > MaxBytes {
		return Table{}, Problem{Cause: TooLarge}
	}
	for _, start := range workbookStarts {
		if bytes.HasPrefix(data, []byte(start)) {
			return Table{}, Problem{Cause: Workbook}
		}
	}
	var decoded strings.Builder
	decoded.Grow(len(data))
	_, err := io.Copy(&decoded, transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	if err != nil || strings.Contains(decoded.String(), "\x00") {
		return Table{}, Problem{Cause: NotText}
	}

	table := Table{vocabulary: r.vocabulary()}
	if text := unifyLineEnds(decoded.String()); jsonStart.MatchString(text[:min(len(text), 1000)]) {
		err = table.readJSON(text)
	} else {
		err = table.readText(text)
	}
	if err != nil {
		return Table{}, err
	}
	if len(table.rows) == 0 {
		return Table{}, Problem{Cause: NoWords}
	}
	if !table.headed {
		table.skipTitles()
	}
	return table, nil
}

// longestLabel is the most bytes in a heading or a mark for no date. It spares longer cells the comparison.
const longestLabel = 64

// Reader reads files and typed text for one server.
type Reader struct {
	// Words is the language of the library.
	Words *language.Language
	// Names has the languages in which headings and dates are understood. Where two
	// disagree, the first counts. An export's headings are English.
	Names []*language.Language
}

// vocabulary is what a Reader's languages say. Each key is a [labelKey].
type vocabulary struct {
	words             *language.Language
	dates             calendar.DateReader
	headings          map[string]use
	noDates, counters map[string]bool
}

func (r Reader) vocabulary() vocabulary {
	v := vocabulary{
		words: r.Words, dates: r.dateReader(), headings: map[string]use{}, counters: map[string]bool{},
		noDates: map[string]bool{"": true, "-": true, "–": true, "—": true, "?": true},
	}
	for _, l := range slices.Backward(r.Names) {
		for heading := noUse; heading >= namedWord; heading-- {
			learn(v.headings, l.List(headingLists[heading]), heading)
		}
		learn(v.noDates, l.List("reader.no_dates"), true)
		learn(v.counters, l.List("reader.counters"), true)
	}
	return v
}

// labelKey is the same for labels that differ only in case, accents or the shape of an apostrophe.
func labelKey(label string) string { return calendar.Plain(strings.ReplaceAll(label, "’", "'")) }

func learn[T use | bool](table map[string]T, labels []string, value T) {
	for _, label := range labels {
		table[labelKey(label)] = value
	}
}
