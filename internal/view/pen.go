package view

import (
	"slices"
	"strings"

	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view/tiles"
)

// palette holds, for each [wordle.Mark], its square and its lettered colour.
type palette [4]struct {
	square string
	colour tiles.Colour
}

var (
	standardPalette = palette{{"⬜", tiles.Unused}, {"⬛", tiles.Grey}, {"🟨", tiles.Yellow}, {"🟩", tiles.Green}}
	contrastPalette = palette{{"⬜", tiles.Unused}, {"⬛", tiles.Grey}, {"🟦", tiles.Blue}, {"🟧", tiles.Orange}}
)

// The messages that word each [wordle.Mark]: on its own, of one letter, and of many.
var (
	markMessages   = [4]string{wordle.Absent: "tile.absent", "tile.elsewhere", "tile.correct"}
	letterMessages = [4]string{wordle.Absent: "letter.absent", "letter.elsewhere", "letter.correct"}
	foundMessages  = [4]string{"found.untried", "found.absent", "found.elsewhere", "found.correct"}
)

// Pen draws rows and keyboards in one player's way.
type Pen struct {
	view View
	// Language is that of the letters, which need not be the reader's.
	Language *language.Language
	palette  palette
	// lettered is nil unless every tile of the palette is uploaded.
	lettered map[tiles.Tile]string
	// Text says that marks are put into words, for screen readers.
	Text bool
}

// PenFor returns the pen for a player's setting.
func (v View) PenFor(setting player.Tiles) Pen {
	p := Pen{view: v, Language: v.WordLanguage(), palette: standardPalette, Text: setting == player.Text}
	if setting == player.Contrast {
		p.palette = contrastPalette
	}
	if !p.Text {
		p.lettered = v.Emojis.covering(p.Language, p.palette)
	}
	return p
}

// ReadersPen draws examples, which are in the reader's own letters.
func (v View) ReadersPen(setting player.Tiles) Pen {
	v.Words = v.Language
	return v.PenFor(setting)
}

// SharedPen draws a public board so that all who use it can read it.
func (v View) SharedPen(needs together.Needs, game wordle.Game) Pen {
	setting := player.Standard
	switch {
	case needs.Text:
		setting = player.Text
	case needs.Contrast:
		setting = player.Contrast
	}
	return v.ForGame(game).PenFor(setting)
}

// Decorate puts an emoji before text, except for screen readers.
func (p Pen) Decorate(emoji, text string) string { return When(!p.Text, emoji+" ") + text }

func (p Pen) tile(letter rune, mark wordle.Mark) string {
	if p.lettered == nil {
		return p.palette[mark].square
	}
	return p.lettered[tiles.Tile{Letter: letter, Colour: p.palette[mark].colour}]
}

// Lettered reports whether the tiles have their letters on them.
func (p Pen) Lettered() bool { return p.lettered != nil }

// Squares draws marks without their letters.
func (p Pen) Squares(marks []wordle.Mark) string {
	return strings.Join(Each(marks, func(mark wordle.Mark) string { return p.palette[mark].square }), "")
}

// Row draws a guess with its marks.
func (p Pen) Row(guess string, marks []wordle.Mark) string {
	if !p.Lettered() && !p.Text {
		return p.Squares(marks) + " `" + p.view.Upper(guess) + "`"
	}
	cells, letters := make([]string, len(marks)), []rune(guess)
	for i, mark := range marks {
		if p.Text {
			cells[i] = p.spoken(letters, marks, i)
		} else {
			cells[i] = p.tile(letters[i], mark)
		}
	}
	if p.Text {
		return "**" + p.view.Upper(guess) + "**: " + strings.Join(cells, ", ") + "."
	}
	return strings.Join(cells, "")
}

// spoken words the mark of a guess's letter. A spare copy of a letter that the word
// does hold must not be called absent from it.
func (p Pen) spoken(guess []rune, marks []wordle.Mark, i int) string {
	held := 0
	for j, mark := range marks {
		if guess[j] == guess[i] && mark != wordle.Absent {
			held++
		}
	}
	switch letter := p.capital(guess[i]); {
	case marks[i] != wordle.Absent || held == 0:
		return p.view.Say(letterMessages[marks[i]], "Letter", letter)
	case held == 1:
		return p.view.Say("letter.no_second", "Letter", letter)
	case held == 2:
		return p.view.Say("letter.no_third", "Letter", letter)
	default:
		return p.view.Say("letter.no_more", "Letter", letter)
	}
}

// Tally words a row without its letters.
func (p Pen) Tally(marks []wordle.Mark) string {
	counts := [4]int{}
	for _, mark := range marks {
		counts[mark]++
	}
	return p.view.Say(
		"tile.tally", "Correct", p.view.Number(counts[wordle.Correct]),
		"Elsewhere", p.view.Number(counts[wordle.Elsewhere]),
	)
}

// Letterless draws the guesses for others to see.
func (p Pen) Letterless(game wordle.Game) string {
	if p.Text {
		return Lines(p.numbered(Each(game.Rows(), p.Tally))...)
	}
	return Lines(Each(game.Rows(), p.Squares)...)
}

func (p Pen) numbered(rows []string) []string {
	for i, row := range rows {
		rows[i] = p.view.Say("tile.row", "Number", p.view.Number(i+1), "Row", row)
	}
	return rows
}

// Grid draws the guesses and, while the game goes on, the rows to come. A screen reader
// starts at the top on every turn, so it gets the latest guess first.
func (p Pen) Grid(game wordle.Game) string {
	return p.AnnotatedGrid(game, make([]string, len(game.Guesses)))
}

// AnnotatedGrid draws the grid with a note after each guess.
func (p Pen) AnnotatedGrid(game wordle.Game, notes []string) string {
	var rows []string
	for i, marks := range game.Rows() {
		rows = append(rows, Sentences(p.Row(game.Guesses[i], marks), notes[i]))
	}
	if p.Text {
		rows = p.numbered(rows)
		slices.Reverse(rows)
		return Lines(rows...)
	}
	blank := p.palette[wordle.Untried].square
	if p.lettered != nil {
		blank = p.lettered[tiles.Empty()]
	}
	for !game.Over() && len(rows) < len(game.Guesses)+game.Left() {
		rows = append(rows, strings.Repeat(blank, game.Length()))
	}
	return Lines(rows...)
}

// InReadingOrder puts a game's ending under its grid, or first for a screen reader.
func (p Pen) InReadingOrder(grid, ending string) string {
	if p.Text {
		return Paragraphs(ending, grid)
	}
	return Paragraphs(grid, ending)
}
