package guarantees

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

var (
	tally      = regexp.MustCompile(`(\d+) of \d+ pairs · (\d+) moves?`)
	guessedRow = regexp.MustCompile("(?m)^[🟩🟨⬛]+ `([A-Z]+)`$")
	rankedRow  = regexp.MustCompile(`(?m)^\*\*(\d+)\.\*\* (\S+) · (\d+)`)
)

// movesOf returns the moves made on a solo board.
func movesOf(board *fake.Message) int {
	moves, _ := strconv.Atoi(tally.FindStringSubmatch(board.Content)[2])
	return moves
}

// flipsOf returns how many cards have been turned up on a solo board.
func flipsOf(board *fake.Message) int {
	if says(board, " is up.") {
		return 2*movesOf(board) + 1
	}
	return 2 * movesOf(board)
}

// guessesOf returns the words on a Wordle board.
func guessesOf(board *fake.Message) (words []string) {
	for _, match := range guessedRow.FindAllStringSubmatch(board.Text(), -1) {
		words = append(words, strings.ToLower(match[1]))
	}
	return words
}

// rowsOf returns the same words, each followed by a space.
func rowsOf(board *fake.Message) (rows string) {
	for _, word := range guessesOf(board) {
		rows += word + " "
	}
	return rows
}

// wording is a piece of text, and the verdict that it gives.
type wording struct{ text, verdict string }

// verdictOf returns that of the first wording that m has, or "".
func verdictOf(m *fake.Message, wordings []wording) string {
	if i := slices.IndexFunc(wordings, func(w wording) bool { return says(m, w.text) }); i >= 0 {
		return wordings[i].verdict
	}
	return ""
}

func buttonOf(m *fake.Message, label string) string {
	button, _ := m.Button(label)
	return button.CustomID
}

// ranking returns a leaderboard as "1 ann 8, 2 bob 9".
func ranking(p *bottest.Player, command string, options ...string) string {
	var rows []string
	for _, match := range rankedRow.FindAllStringSubmatch(p.Do(command, options...).Text(), -1) {
		rows = append(rows, strings.Join(match[1:], " "))
	}
	return strings.Join(rows, ", ")
}

// look is what players see of a board, whichever message it is in.
func look(board *fake.Message) string {
	text := board.Content
	for _, button := range board.Buttons() {
		text += fmt.Sprintf(" [%s%s %d %v]", button.EmojiName(), button.Label, button.Style, button.Disabled)
	}
	return text
}

func wantGuesses(t *testing.T, board *fake.Message, want []string) {
	t.Helper()
	if !slices.Equal(guessesOf(board), want) {
		t.Fatalf("want the guesses %v in:\n%s", want, board.Text())
	}
}

// replyIn returns the message that answers an interaction, also after a deferral,
// or nil if there is none yet.
func replyIn(answer fake.Answer) *fake.Message {
	if later := slices.Concat(answer.Edits, answer.Followups); answer.Message == nil && len(later) > 0 {
		return later[0]
	}
	return answer.Message
}
