package wordle

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/language"
)

// Puzzle names a series of daily words, with streaks and boards of its own. Unless it is
// [ServerWords], it is a language's code and a length, such as "es5".
type Puzzle string

// The puzzles that have had names from the start.
const (
	English5 Puzzle = "en5"
	English6 Puzzle = "en6"
	// ServerWords draws on one server's own library.
	ServerWords Puzzle = "server"
)

// PuzzleOf returns a language's puzzle of that length.
func PuzzleOf(in language.Code, length int) Puzzle { return Puzzle(in) + Puzzle(strconv.Itoa(length)) }

// UsualPuzzle returns the one that a server in that language gets, unless it chooses another.
func UsualPuzzle(in *language.Language) Puzzle { return PuzzleOf(in.Code(), in.DailyLengths()[0]) }

// Puzzles lists the daily puzzles of those languages, and then [ServerWords].
func Puzzles(languages *language.Set) (puzzles []Puzzle) {
	for _, in := range languages.All() {
		for _, length := range in.DailyLengths() {
			puzzles = append(puzzles, PuzzleOf(in.Code(), length))
		}
	}
	return append(puzzles, ServerWords)
}

// Among reports whether p is one of the [Puzzles] of those languages.
func (p Puzzle) Among(languages *language.Set) bool {
	in, found := languages.Find(p.Language())
	return p == ServerWords || found && p.Language() != "" && slices.Contains(in.DailyLengths(), p.Length())
}

// Length returns the length of the puzzle's words, or 0 where it varies.
func (p Puzzle) Length() int {
	if p == "" || p[len(p)-1] < '0'+language.MinLength || p[len(p)-1] > '0'+language.MaxLength {
		return 0
	}
	return int(p[len(p)-1] - '0')
}

// Language returns that of the puzzle's words, or "" where it varies.
func (p Puzzle) Language() language.Code {
	if p.Length() == 0 {
		return ""
	}
	return language.Code(p[:len(p)-1])
}

// firstCodes has the puzzles that posted buttons name by a small number.
var firstCodes = []Puzzle{"", English5, English6, ServerWords}

// CodeStep is what the other codes count languages in. What is left over is the length.
const CodeStep = 1000

// CodeOf returns the number by which buttons name a puzzle, or 0 for none. It is the same on every bot.
func CodeOf(p Puzzle) uint64 {
	if i := slices.Index(firstCodes, p); i >= 0 {
		return uint64(i)
	}
	return p.Language().Number()*CodeStep + uint64(p.Length())
}

// PuzzleCoded undoes [CodeOf].
func PuzzleCoded(code uint64) Puzzle {
	switch {
	case code < uint64(len(firstCodes)):
		return firstCodes[code]
	case code < CodeStep:
		return ""
	}
	return PuzzleOf(language.Numbered(code/CodeStep), int(code%CodeStep))
}

// Number returns the number of a date's puzzle; 1 January 2026 is number 1.
func Number(date calendar.Date) int {
	return int(date - calendar.DateOf(time.Date(2025, 12, 31, 0, 0, 0, 0, time.UTC), time.UTC))
}

// Span says for which past dates a puzzle has its words.
type Span struct {
	// Since is the first, or zero if nobody has opened the puzzle yet.
	Since calendar.Date `json:"since"`
	// Cut says that the puzzle may be older, but that its earlier words were not kept.
	Cut bool `json:"cut,omitzero"`
}

// Has reports whether the span reaches back to date.
func (s Span) Has(date calendar.Date) bool { return s.Since != 0 && date >= s.Since }

// With returns the span once date has been given its word.
func (s Span) With(date calendar.Date) Span {
	s.Since = min(cmp.Or(s.Since, date), date)
	return s
}
