package bottest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/control"
)

// Must fails the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Says reports whether there is a message, and its text has that part.
func Says(m *fakediscord.Message, part string) bool {
	return m != nil && strings.Contains(m.Text(), part)
}

// Want fails the test unless the message's text has every part.
func Want(t testing.TB, m *fakediscord.Message, parts ...string) {
	t.Helper()
	if m == nil {
		t.Fatalf("no message; want %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(m.Text(), part) {
			t.Fatalf("no %q in:\n%s", part, m.Text())
		}
	}
}

// WantPrivate fails the test unless only its player sees the message, and it has every part.
func WantPrivate(t testing.TB, m *fakediscord.Message, parts ...string) {
	t.Helper()
	Want(t, m, parts...)
	if !m.Ephemeral() {
		t.Fatalf("everyone can see:\n%s", m.Text())
	}
}

// Button returns the custom ID of the button with that label.
func Button(t testing.TB, m *fakediscord.Message, label string) string {
	t.Helper()
	button, found := m.Button(label)
	if !found {
		t.Fatalf("no button %q on:\n%s\n%+v", label, m.Text(), m.Buttons())
	}
	return button.CustomID
}

var guessedRow = regexp.MustCompile("(?m)^[🟩🟨⬛🟧🟦]+ `([A-Z]+)`$")

// Rows returns the guesses on a Wordle board, in lower case.
func Rows(board *fakediscord.Message) (guesses []string) {
	for _, match := range guessedRow.FindAllStringSubmatch(board.Text(), -1) {
		guesses = append(guesses, strings.ToLower(match[1]))
	}
	return guesses
}

// WantRows fails the test unless a Wordle board has just those guesses.
func WantRows(t testing.TB, board *fakediscord.Message, want ...string) {
	t.Helper()
	if !slices.Equal(Rows(board), want) {
		t.Fatalf("want the guesses %v in:\n%s", want, board.Text())
	}
}

var rankedLine = regexp.MustCompile(`(?m)^\*\*(\d+)\.\*\* (.+?) · ([\dX./]+)`)

// Ranking returns a leaderboard page's lines as "rank name figure", less the caller's own line
// below them.
func Ranking(page *fakediscord.Message) (lines []string) {
	listed, _, _ := strings.Cut(page.Embeds[0].Description, "\n\n")
	for _, match := range rankedLine.FindAllStringSubmatch(listed, -1) {
		lines = append(lines, strings.Join(match[1:], " "))
	}
	return lines
}

// Cards returns the buttons of a memory board's cards.
func Cards(m *fakediscord.Message) []fakediscord.Component {
	cards := []control.Route{control.Flip, control.FlipDaily, control.FlipDuel, control.FlipParty}
	return slices.DeleteFunc(m.Buttons(), func(button fakediscord.Component) bool {
		route, _ := control.Parse(button.CustomID)
		return !slices.Contains(cards, route)
	})
}

// Showing returns the cards that are face up but not matched.
func Showing(m *fakediscord.Message) []int {
	var up []int
	for i, card := range Cards(m) {
		if card.Emoji != nil && !card.Disabled {
			up = append(up, i)
		}
	}
	return up
}

// Faces returns the emoji of each card of a memory board that has been cleared.
func Faces(cleared *fakediscord.Message) (faces []string) {
	for _, card := range Cards(cleared) {
		faces = append(faces, card.EmojiName())
	}
	return faces
}

var tally = regexp.MustCompile(`(\d+) of \d+ pairs · (\d+) moves?`)

// Tally returns the pairs found and the moves made on a solo board, or false if m is none.
func Tally(m *fakediscord.Message) (pairs, moves int, ok bool) {
	match := tally.FindStringSubmatch(m.Content)
	if match == nil {
		return 0, 0, false
	}
	pairs, _ = strconv.Atoi(match[1])
	moves, _ = strconv.Atoi(match[2])
	return pairs, moves, true
}

// Look is what players see of a memory board, whichever message it is in.
func Look(board *fakediscord.Message) string {
	text := board.Content
	for _, button := range board.Buttons() {
		text += fmt.Sprintf(" [%s%s %d %v]", button.EmojiName(), button.Label, button.Style, button.Disabled)
	}
	return text
}

// WantDuels fails the test unless p's stats have that many duels, and no other memory game if that is none.
func WantDuels(t testing.TB, p *Player, won, drawn, lost int) {
	t.Helper()
	want := fmt.Sprintf("Duels: **%d** won, **%d** drawn, **%d** lost", won, drawn, lost)
	if won+drawn+lost == 0 {
		want = "has not finished a game"
	}
	Want(t, p.Do("memory stats"), want)
}
