package demo

import (
	"regexp"
	"slices"
	"strings"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view/tiles"
)

// seenRow is a guess as a member reads it off a board.
type seenRow struct {
	word  string
	marks []wordle.Mark
	// line is all of its line, which on a co-op board names its author.
	line string
}

var (
	letteredTile = regexp.MustCompile(`<:(\w+?)_(correct|elsewhere|absent|unused)\w*:\d+>`)
	squaresRow   = regexp.MustCompile("^([🟩🟧🟨🟦⬛]+) `(\\p{Lu}+)`")
	spokenRow    = regexp.MustCompile(`\*\*(\p{Lu}+)\*\*: (.+)`)

	tileMarks   = map[string]wordle.Mark{"correct": wordle.Correct, "elsewhere": wordle.Elsewhere, "absent": wordle.Absent}
	squareMarks = map[rune]wordle.Mark{'🟩': wordle.Correct, '🟧': wordle.Correct, '🟨': wordle.Elsewhere, '🟦': wordle.Elsewhere, '⬛': wordle.Absent}
)

// readRows returns a board's guesses, oldest first, in whichever tile setting it is drawn.
func (in boardLanguages) readRows(board string) (rows []seenRow) {
	for line := range strings.Lines(board) {
		row, at := seenRow{line: line}, len(rows)
		if match := squaresRow.FindStringSubmatch(line); match != nil {
			row.word = in.words.Lower(match[2])
			for _, square := range match[1] {
				row.marks = append(row.marks, squareMarks[square])
			}
		} else if match := spokenRow.FindStringSubmatch(line); match != nil {
			// A board in words has its latest guess first.
			row.word, row.marks, at = in.words.Lower(match[1]), in.spokenMarks(match[1], match[2]), 0
		}
		for _, tile := range letteredTile.FindAllStringSubmatch(line, -1) {
			row.word, row.marks = row.word+in.tileLetter(tile[1]), append(row.marks, tileMarks[tile[2]])
		}
		// The keyboard's rows are tiles too, but spell no word.
		if in.words.IsGuess(row.word) {
			rows = slices.Insert(rows, at, row)
		}
	}
	return rows
}

// tileLetter reads the start of a tile's name, such as "n_tilde".
func (in boardLanguages) tileLetter(name string) string {
	for _, letter := range in.words.Letters() {
		if (tiles.Tile{Letter: letter, Colour: tiles.Green}).Name() == name+"_correct" {
			return string(letter)
		}
	}
	return name
}

func (in boardLanguages) spokenMarks(word, spoken string) []wordle.Mark {
	marks := make([]wordle.Mark, language.Length(word))
	for i, letter := range []rune(word) {
		var phrase string
		phrase, spoken, _ = strings.Cut(spoken, ", ")
		says := func(id string) bool {
			return strings.HasPrefix(phrase, in.wording.Say(id, "Letter", string(letter)))
		}
		switch {
		case says("letter.correct"):
			marks[i] = wordle.Correct
		case says("letter.elsewhere"):
			marks[i] = wordle.Elsewhere
		default:
			marks[i] = wordle.Absent
		}
	}
	return marks
}

// possibleAnswers lists the common words that would have given these rows.
func (in boardLanguages) possibleAnswers(rows []seenRow, length int) []string {
	return slices.DeleteFunc(slices.Clone(in.words.Answers(length)), func(answer string) bool {
		return slices.ContainsFunc(rows, func(row seenRow) bool {
			return language.Length(row.word) == length && !slices.Equal(wordle.Score(answer, row.word), row.marks)
		})
	})
}
