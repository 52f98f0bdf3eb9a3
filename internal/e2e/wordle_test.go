package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestAWholeGameByButton(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	for puzzle, length := range map[string]int{"en5": 5, "en6": 6} {
		answer, misses := w.Answer(puzzle), bottest.Misses(length, 5)
		board := ann.Do("wordle play", "puzzle", puzzle)
		bottest.Want(t, board, fmt.Sprintf("Wordle #161 · %d letters", length), strings.Repeat("⬜", length))
		for _, miss := range misses {
			if updated := ann.Fill(board, "Guess", miss); updated.ID != board.ID {
				t.Fatal("the board was not updated in place")
			}
		}
		// A phone adds a capital and a space.
		board = ann.Fill(board, "Guess", strings.ToUpper(answer[:1])+answer[1:]+" ")
		bottest.WantRows(t, board, append(misses, answer)...)
		bottest.Want(t, board, "in 6 guesses", strings.Repeat("🟩", length), "Streak: **1**", "Next word: <t:1781136000:f>")
		bottest.Want(t, ann.Click(board, "Analyse"), "Solved", "Skill")

		shared := ann.Click(board, "Share")
		bottest.Want(t, shared, "ann", "6/6", strings.Repeat("🟩", length))
		if !board.Ephemeral() || shared.Ephemeral() {
			t.Error("the board must be private and its share public")
		}
		ann.Do("wordle leaderboard", "puzzle", puzzle)
		for _, message := range w.Discord.History() {
			visible := fmt.Sprint(message.Components)
			if !message.Ephemeral() {
				visible += message.Text()
			}
			// Boards write words in capitals, and our own sentences may hold the answer.
			for _, secret := range append(misses, answer) {
				inID := slices.ContainsFunc(message.Buttons(), func(b fake.Component) bool { return strings.Contains(b.CustomID, secret) })
				if inID || strings.Contains(visible, strings.ToUpper(secret)) {
					t.Fatalf("%s leaks in:\n%s", secret, visible)
				}
			}
		}
	}
}

func TestRefusedGuessesAreFree(t *testing.T) {
	ann := playing(t).Player("ann")
	first := bottest.Misses(5, 1)[0]
	bottest.Want(t, ann.Guess(first), "Change your tiles")
	for typed, cause := range map[string]string{
		"cat": "has 3 letters", "zzzzz": "not in the dictionary", "**" + strings.ToUpper(first) + "!**": "already tried",
		"@everyone hi": "letters A–Z", "слово": "letters A–Z", strings.Repeat("a", 100): "has 100 letters",
	} {
		board := ann.Guess(typed)
		bottest.Want(t, board, cause, "5 guesses left")
		bottest.WantRows(t, board, first)
	}
	bottest.WantRows(t, ann.Guess("ＳＯＡＲÉ"), first, "soare")
	bottest.Want(t, ann.Do("wordle help"), "⬛⬛🟨⬛⬛ `SPEED`", "my own words", "**Memory:**")
}

func TestMidnight(t *testing.T) {
	w := newWorld(t, fake.Options{})
	w.Run(func(config *bot.Config) { config.Timezone = "America/New_York" })
	at := func(instant string) {
		parsed, _ := time.Parse(time.RFC3339, instant)
		w.Discord.SetTime(parsed)
	}
	ann, bob, miss := w.Player("ann"), w.Player("bob"), bottest.Misses(5, 1)[0]

	// New York's clocks went forward on 8 March.
	at("2026-03-09T03:58:00Z")
	answer, unplayed := w.Answer("en5"), bob.Do("wordle play")
	bottest.Want(t, ann.Guess(miss), "#67")
	at("2026-03-09T03:59:59Z")
	// A command is judged by when it was made, however late it arrives.
	late := w.Player("cy").Command("wordle play")
	at("2026-03-09T04:00:00Z")
	bottest.Want(t, w.Player("di").Do("wordle play"), "#68")
	bottest.Want(t, w.Await(late).Message, "#67")

	at("2026-03-09T04:02:00Z")
	bottest.Want(t, ann.Do("wordle play"), "#67", "you can still finish it")
	bottest.Want(t, ann.Guess(answer), "#67", "in 2 guesses", "Streak: **1**")
	bottest.Want(t, ann.Do("wordle play"), "#68", "in 6 guesses")
	bottest.Want(t, ann.Guess(w.Answer("en5")), "#68", "Streak: **2**")
	stale := bob.Fill(unplayed, "Guess", miss)
	bottest.Want(t, stale, "#68", "not used")
	bottest.WantRows(t, stale)

	// And back on 1 November.
	at("2026-11-02T04:59:59Z")
	bottest.Want(t, ann.Do("wordle play"), "#305")
	at("2026-11-02T05:00:00Z")
	bottest.Want(t, ann.Do("wordle play"), "#306")
}
