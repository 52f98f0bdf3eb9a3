package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

func TestAWholeGameByButton(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	ann := playing(t).Player("ann")
	first := bottest.Misses(5, 1)[0]
	bottest.Want(t, ann.Guess(first), "/wordle settings")
	for typed, cause := range map[string]string{
		"cat": "has 3 letters", "zzzzz": "not in the dictionary", "**" + strings.ToUpper(first) + "!**": "already tried",
		"@everyone hi": "letters A–Z", "слово": "letters A–Z", strings.Repeat("a", 100): "has 100 letters",
	} {
		board := ann.Guess(typed)
		bottest.Want(t, board, cause, "5 guesses left")
		bottest.WantRows(t, board, first)
	}
	bottest.WantRows(t, ann.Guess("ＳＯＡＲÉ"), first, "soare")
	bottest.Want(t, ann.Do("wordle help"), "⬛⬛🟨⬛⬛ `SPEED`", "contrast", "my own words", "six-letter", "</wordle guess:")
}

func TestTenGuessesAtOnceNeverPassSixRows(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, store string) {
		w := playing(t, store)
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
	w := playing(t, store)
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

func TestMidnight(t *testing.T) {
	t.Parallel()
	w := playing(t, "TILEBOT_TIMEZONE=America/New_York")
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

func TestTheStreakBoardShowsLiveStreaksWithSharedRanks(t *testing.T) {
	t.Parallel()
	w := playing(t)
	ann, bob, cy, skipper, lapsed := w.Player("ann"), w.Player("bob"), w.Player("cy"), w.Player("skipper"), w.Player("lapsed")
	for day := range 7 {
		answer := w.Answer("en5")
		for player, plays := range map[*bottest.Player]bool{ann: true, bob: true, cy: day >= 3, skipper: day >= 3 && day != 5, lapsed: day < 5} {
			if plays {
				player.Guess(answer)
			}
		}
		w.Discord.Advance(24 * time.Hour)
	}
	for range 3 {
		board := lapsed.Do("wordle leaderboard")
		bottest.Want(t, board, "**1.** ann · 7 days\n**1.** bob · 7 days\n**3.** cy · 4 days\n**4.** skipper · 1 day\n\nlapsed, win today's word")
		if board.Ephemeral() {
			t.Fatal("the leaderboard is private")
		}
	}
	bottest.Want(t, skipper.Do("wordle stats"), "Streak **1**, best **2**")
	// Seven wins have earned a freeze, which covers the 17th.
	w.Discord.SetTime(time.Date(2026, 6, 19, 0, 29, 0, 0, time.UTC))
	bottest.Want(t, ann.Do("wordle leaderboard"), "ann · 7 days")
	w.Discord.Advance(time.Minute)
	bottest.Want(t, ann.Do("wordle leaderboard"), "No streaks yet")
}

func TestALargeBoardPagesWithinDiscordsLimits(t *testing.T) {
	t.Parallel()
	w := playing(t)
	answer := w.Answer("en5")
	var last *bottest.Player
	for wave := range 20 {
		var wins []*fake.Interaction
		for i := range 20 {
			last = w.Player(fmt.Sprintf("%03d", wave*20+i) + strings.Repeat("*", 29))
			wins = append(wins, last.Command("wordle guess", fake.String("word", answer)))
		}
		w.AtOnce(wins...)
	}
	board := last.Do("wordle leaderboard")
	bottest.Want(t, board, "Page 1 of 40", "\n\n**1.** 399")
	if copied := w.Player("reader").Click(board, "Next"); !copied.Ephemeral() || board.Latest() != board {
		t.Error("someone else's press turned the public page")
	}
	seen := map[string]bool{}
	for page := 1; ; page++ {
		for _, name := range regexp.MustCompile(`\*\* (\d{3})`).FindAllString(board.Text(), 10) {
			seen[name] = true
		}
		if next, _ := board.Button("Next"); next.Disabled {
			break
		}
		board = last.Click(board, "Next")
		bottest.Want(t, board, fmt.Sprintf("Page %d of 40", page+1))
	}
	if len(seen) != 400 {
		t.Errorf("the pages list %d players", len(seen))
	}
	bottest.Want(t, last.Click(board, "Previous"), "Page 39 of 40")
}
