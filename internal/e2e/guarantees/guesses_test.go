package guarantees

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

func TestTenGuessesAtOnceNeverPassSixRows(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, store string) {
		w := serving(t, store)
		for range 5 {
			ann := w.Player("ann")
			var guesses []*fake.Interaction
			for _, miss := range bottest.Misses(5, 10) {
				guesses = append(guesses, ann.Command("wordle guess", fake.String("word", miss)))
			}
			var counted []int
			for _, answer := range w.AtOnce(guesses...) {
				if !strings.Contains(answer.Message.Text(), "already over") {
					counted = append(counted, len(bottest.Rows(answer.Message)))
				}
			}
			if slices.Sort(counted); !slices.Equal(counted, []int{1, 2, 3, 4, 5, 6}) || len(bottest.Rows(ann.Do("wordle play"))) != 6 {
				t.Fatalf("the guesses that counted made rows %v", counted)
			}
			bottest.Want(t, ann.Do("wordle stats"), "Played **1**")
		}
	})
}

func TestAWinDeliveredTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	store := "REDIS_URL=" + redistest.Start(t).URL()
	// Both processes get every interaction, and the winning one twice.
	w := serving(t, store)
	w.Start(store)
	ann := w.Player("ann")
	for range 4 {
		ann.Guess(w.Answer("en5"))
		w.Discord.Advance(24 * time.Hour)
	}
	answer := w.Answer("en5")
	win := ann.Command("wordle guess", fake.String("word", answer))
	board := w.AtOnce(win, win)[0].Message
	bottest.WantRows(t, board, answer)
	if bottest.Want(t, board, "Streak: **5**"); board.Content != "" {
		t.Errorf("the repeat was told %q", board.Content)
	}
	bottest.Want(t, ann.Do("wordle stats"), "Played **5**", "Streak **5**")
}
