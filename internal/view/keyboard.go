package view

import (
	"slices"
	"strings"

	"tilebot/internal/game/wordle"
)

// Keyboard draws what is known of each letter, once game has a guess.
func (p Pen) Keyboard(game wordle.Game) string {
	if !game.Started() {
		return ""
	}
	if p.Text {
		return p.findings(game)
	}
	keys := game.Marks()
	var rows []string
	for indent, letters := range p.Language.Keyboard() {
		row := Each([]rune(letters), func(letter rune) string {
			switch {
			case p.Lettered():
				return p.tile(letter, keys[letter])
			case keys[letter] == wordle.Absent:
				return "·"
			}
			return p.capital(letter)
		})
		if p.Lettered() {
			rows = append(rows, strings.Join(row, ""))
		} else {
			rows = append(rows, strings.Repeat(" ", indent*(indent+1)/2)+strings.Join(row, " "))
		}
	}
	if p.Lettered() {
		return Lines(rows...)
	}
	// Squares cannot hold letters: the keys show what is left, and the lines below them say what is known.
	return Lines("```", Lines(rows...), "```"+p.findings(game))
}

func (p Pen) capital(letter rune) string { return string(p.Language.Capital(letter)) }

// findings says in words what the guesses have shown.
func (p Pen) findings(game wordle.Game) string {
	var letters [4][]string
	marks := game.Marks()
	for _, letter := range p.Language.Letters() {
		letters[marks[letter]] = append(letters[marks[letter]], p.capital(letter))
	}
	letters[wordle.Elsewhere] = Each(game.Unplaced(), p.capital)
	line := func(mark wordle.Mark, found string) string {
		if len(letters[mark]) == 0 {
			return ""
		}
		return p.Decorate(p.palette[mark].square, p.view.Say(foundMessages[mark], "Letters", found)+When(p.Text, "."))
	}
	list := func(mark wordle.Mark) string { return strings.Join(letters[mark], When(p.Text, ",")+" ") }
	return Lines(
		line(wordle.Correct, p.placed(game)),
		line(wordle.Elsewhere, list(wordle.Elsewhere)),
		line(wordle.Absent, list(wordle.Absent)),
		When(p.Text, line(wordle.Untried, list(wordle.Untried))),
	)
}

// placed spells the word as far as it has been placed.
func (p Pen) placed(game wordle.Game) string {
	spelling := make([]string, game.Length())
	for i, letter := range []rune(game.Answer) {
		if spelling[i] = "_"; p.Text {
			spelling[i] = p.view.Say("tile.blank")
		}
		for _, guess := range game.Guesses {
			if []rune(guess)[i] == letter {
				spelling[i] = p.capital(letter)
			}
		}
	}
	if p.Text {
		return strings.Join(spelling, ", ")
	}
	return "`" + strings.Join(spelling, " ") + "`"
}

// Legend explains the tiles. Once game has guesses it uses only their tiles, and a plain
// square where they have none, since made-up letters would read as clues.
func (p Pen) Legend(game wordle.Game) string {
	letters := p.Language.Letters()
	entry := func(mark wordle.Mark) string {
		// The samples are A, B and C, from best to worst.
		tile := p.tile(letters[int(wordle.Correct-mark)%len(letters)], mark)
		if game.Started() {
			tile = p.palette[mark].square
		}
		for row, marks := range game.Rows() {
			for i, letter := range slices.Backward([]rune(game.Guesses[row])) {
				// A spare copy of a letter is grey too, although the word has that letter.
				if marks[i] == mark && (mark != wordle.Absent || !strings.ContainsRune(game.Answer, letter)) {
					tile = p.tile(letter, mark)
				}
			}
		}
		return tile + " " + p.view.Say(markMessages[mark])
	}
	return When(!p.Text, Lines(entry(wordle.Correct), entry(wordle.Elsewhere), entry(wordle.Absent)))
}
