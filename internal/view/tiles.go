package view

import (
	"fmt"
	"slices"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/player"
	"tilebot/internal/tiles"
	"tilebot/internal/wordle"
)

// Emojis holds the lettered tiles that have been uploaded. The nil Emojis has none.
type Emojis struct {
	codes map[tiles.Tile]string
	// lacking holds the colours that have a tile missing.
	lacking map[tiles.Colour]bool
}

// NewEmojis picks the tiles out of an app's emojis.
func NewEmojis(uploaded []discord.Emoji) *Emojis {
	ids := map[string]discord.ID{}
	for _, emoji := range uploaded {
		ids[emoji.Name] = emoji.ID
	}
	e := &Emojis{codes: map[tiles.Tile]string{}, lacking: map[tiles.Colour]bool{}}
	for _, tile := range tiles.All() {
		switch id := ids[tile.Name()]; {
		case id != 0:
			e.codes[tile] = fmt.Sprintf("<:%s:%d>", tile.Name(), id)
		case tile == tiles.Empty():
			e.lacking[tiles.Unused] = true
		default:
			e.lacking[tile.Colour] = true
		}
	}
	return e
}

// palette holds, for each [wordle.Mark], its square and its lettered colour.
type palette [4]struct {
	square string
	colour tiles.Colour
}

var (
	standardPalette = palette{{"⬜", tiles.Unused}, {"⬛", tiles.Grey}, {"🟨", tiles.Yellow}, {"🟩", tiles.Green}}
	contrastPalette = palette{{"⬜", tiles.Unused}, {"⬛", tiles.Grey}, {"🟦", tiles.Blue}, {"🟧", tiles.Orange}}
)

var meanings = [4]string{"not tried", "not in the word", "wrong spot", "right spot"}

// pen draws rows and keyboards in one player's way.
type pen struct {
	palette palette
	// lettered is nil unless every tile of the palette is uploaded.
	lettered map[tiles.Tile]string
	text     bool
}

func penFor(setting player.Tiles, emojis *Emojis) pen {
	p := pen{palette: standardPalette, text: setting == player.Text}
	if setting == player.Contrast {
		p.palette = contrastPalette
	}
	if emojis == nil || p.text {
		return p
	}
	for _, ink := range p.palette {
		if emojis.lacking[ink.colour] {
			return p
		}
	}
	p.lettered = emojis.codes
	return p
}

// decorate puts an emoji before text, except for screen readers.
func (p pen) decorate(emoji, text string) string { return when(!p.text, emoji+" ") + text }

func (p pen) tile(letter byte, mark wordle.Mark) string {
	if p.lettered == nil {
		return p.palette[mark].square
	}
	return p.lettered[tiles.Tile{Letter: letter, Colour: p.palette[mark].colour}]
}

func (p pen) squares(marks []wordle.Mark) string {
	return strings.Join(each(marks, func(mark wordle.Mark) string { return p.palette[mark].square }), "")
}

func (p pen) row(guess string, marks []wordle.Mark) string {
	if p.lettered == nil && !p.text {
		return p.squares(marks) + " `" + upper(guess) + "`"
	}
	cells := make([]string, len(marks))
	for i, mark := range marks {
		if p.text {
			cells[i] = upper(guess[i:i+1]) + " " + meaningIn(guess, marks, i)
		} else {
			cells[i] = p.tile(guess[i], mark)
		}
	}
	if p.text {
		return "**" + upper(guess) + "**: " + strings.Join(cells, ", ") + "."
	}
	return strings.Join(cells, "")
}

// meaningIn words a mark. A spare copy of a letter that the word does hold must
// not be called absent from it.
func meaningIn(guess string, marks []wordle.Mark, i int) string {
	for j, mark := range marks {
		if marks[i] == wordle.Absent && guess[j] == guess[i] && mark != wordle.Absent {
			return "no further copy"
		}
	}
	return meanings[marks[i]]
}

// grid draws the guesses and, while the game goes on, the rows to come.
func (p pen) grid(game wordle.Game) string {
	var rows []string
	for i, marks := range game.Rows() {
		rows = append(rows, when(p.text, fmt.Sprintf("Guess %d, ", i+1))+p.row(game.Guesses[i], marks))
	}
	blank := p.palette[wordle.Untried].square
	if p.lettered != nil {
		blank = p.lettered[tiles.Empty()]
	}
	for !p.text && !game.Over() && len(rows) < wordle.Attempts {
		rows = append(rows, strings.Repeat(blank, len(game.Answer)))
	}
	return lines(rows...)
}

var keyRows = [3]string{"qwertyuiop", "asdfghjkl", "zxcvbnm"}

func (p pen) keyboard(game wordle.Game) string {
	keys := game.Keyboard()
	var rows []string
	for indent, letters := range keyRows {
		switch {
		case p.text:
		case p.lettered != nil:
			rows = append(rows, strings.Join(each([]byte(letters), func(letter byte) string { return p.tile(letter, keys.Mark(letter)) }), ""))
		default:
			// Squares cannot hold letters: the keys show what is left, and the lines
			// below them say what is known.
			left := strings.Join(each([]byte(letters), func(letter byte) string {
				if keys.Mark(letter) == wordle.Absent {
					return "·"
				}
				return upper(string(letter))
			}), " ")
			rows = append(rows, strings.Repeat(" ", indent*(indent+1)/2)+left)
		}
	}
	switch {
	case p.text:
		return p.findings(game)
	case p.lettered != nil:
		return lines(rows...)
	}
	return lines("```", lines(rows...), "```"+p.findings(game))
}

// findings says in words what the guesses have shown.
func (p pen) findings(game wordle.Game) string {
	var letters [4][]string
	for i, mark := range game.Keyboard() {
		letters[mark] = append(letters[mark], string(rune('A'+i)))
	}
	line := func(mark wordle.Mark, found string) string {
		meaning := upper(meanings[mark][:1]) + meanings[mark][1:]
		return when(len(letters[mark]) > 0, p.decorate(p.palette[mark].square, meaning+": "+found+when(p.text, ".")))
	}
	list := func(mark wordle.Mark) string { return strings.Join(letters[mark], when(p.text, ",")+" ") }
	return lines(
		line(wordle.Correct, p.placed(game)),
		line(wordle.Elsewhere, list(wordle.Elsewhere)),
		line(wordle.Absent, list(wordle.Absent)),
		when(p.text && game.Started(), line(wordle.Untried, list(wordle.Untried))),
	)
}

// placed spells the word as far as it has been placed.
func (p pen) placed(game wordle.Game) string {
	spelling := make([]string, len(game.Answer))
	for i := range spelling {
		spelling[i] = when(p.text, "blank") + when(!p.text, "_")
		for _, guess := range game.Guesses {
			if guess[i] == game.Answer[i] {
				spelling[i] = upper(guess[i : i+1])
			}
		}
	}
	if p.text {
		return strings.Join(spelling, ", ")
	}
	return "`" + strings.Join(spelling, " ") + "`"
}

// legend explains the tiles. Once game has guesses it uses their letters, since
// made-up ones would read as clues.
func (p pen) legend(game wordle.Game) string {
	keys := game.Keyboard()
	entry := func(letter byte, mark wordle.Mark) string {
		if found := slices.Index(keys[:], mark); found >= 0 {
			letter = 'a' + byte(found)
		} else if game.Started() {
			return ""
		}
		return p.tile(letter, mark) + " " + meanings[mark]
	}
	return when(!p.text, lines(entry('a', wordle.Correct), entry('b', wordle.Elsewhere), entry('c', wordle.Absent)))
}
