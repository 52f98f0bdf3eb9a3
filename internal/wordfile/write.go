package wordfile

import (
	"bytes"
	"encoding/csv"
	"strings"
	"unicode"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

// Write returns a library as CSV, which reads back as the same words, dates and notes. One with no
// meaning or hint has two columns, and if it is ASCII no byte order mark, as people's scripts expect.
func Write(entries []wordle.Entry) []byte {
	table, hasNotes := [][]string{{"word", "date", "meaning", "hint"}}, false
	for _, entry := range entries {
		date := ""
		if entry.Date != 0 {
			date = entry.Date.String()
		}
		table = append(table, []string{entry.Spelled(), date, entry.Note.Meaning, entry.Note.Hint})
		hasNotes = hasNotes || entry.Note.Meaning != "" || entry.Note.Hint != ""
	}
	if hasNotes {
		return WriteTable(table)
	}
	var file bytes.Buffer
	for i := range table {
		table[i] = table[i][:2]
	}
	_ = csv.NewWriter(&file).WriteAll(table) // Writing to memory cannot fail.
	if bytes.ContainsFunc(file.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return WriteTable(table)
	}
	return file.Bytes()
}

// WritePairs returns a deck as CSV, which reads back as the same pairs.
func WritePairs(pairs []memory.Pair) []byte {
	table := [][]string{{"front", "back"}}
	for _, pair := range pairs {
		table = append(table, pair[:])
	}
	return WriteTable(table)
}

// WriteTable returns CSV that Excel opens as UTF-8, and in which no cell is a formula.
func WriteTable(table [][]string) []byte {
	guarded := make([][]string, len(table))
	for i, row := range table {
		for _, cell := range row {
			if needsGuard(cell) {
				cell = "'" + cell
			}
			guarded[i] = append(guarded[i], cell)
		}
	}
	file := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	_ = writer.WriteAll(guarded) // Writing to memory cannot fail.
	return file.Bytes()
}

// needsGuard reports whether a cell, after any apostrophes, starts as a formula or a comment does.
func needsGuard(cell string) bool {
	start := strings.TrimLeftFunc(cell, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	return strings.IndexAny(start, "=+-@＝＋－＠#/`:") == 0
}

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}
