package guarantees

import (
	"slices"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// movesOf returns the moves made on a solo board.
func movesOf(board *fake.Message) int {
	_, moves, ok := bottest.Tally(board)
	if !ok {
		panic("no solo board: " + board.Text())
	}
	return moves
}

// flipsOf returns how many cards have been turned up on a solo board.
func flipsOf(board *fake.Message) int {
	if bottest.Says(board, " is up.") {
		return 2*movesOf(board) + 1
	}
	return 2 * movesOf(board)
}

// rowsOf returns the words on a Wordle board, each followed by a space.
func rowsOf(board *fake.Message) (rows string) {
	for _, word := range bottest.Rows(board) {
		rows += word + " "
	}
	return rows
}

// wording is a piece of text, and the verdict that it gives.
type wording struct{ text, verdict string }

// verdictOf returns that of the first wording that m has, or "".
func verdictOf(m *fake.Message, wordings []wording) string {
	if i := slices.IndexFunc(wordings, func(w wording) bool { return bottest.Says(m, w.text) }); i >= 0 {
		return wordings[i].verdict
	}
	return ""
}

func buttonOf(m *fake.Message, label string) string {
	button, _ := m.Button(label)
	return button.CustomID
}
