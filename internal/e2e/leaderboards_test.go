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
	"tilebot/internal/testkit/slow"
)

func TestStatsAndEachBoardSumUpAWeek(t *testing.T) {
	w := playing(t)
	ann, bob, cy := w.Player("ann"), w.Player("bob"), w.Player("cy")
	// From 27 June to 2 July; 0 is a day off.
	week := map[*bottest.Player][]int{ann: {2, 2, 3, lost, 1, 2}, bob: {0, 1, 1, 1, 1, lost}, cy: {0, 0, 6, 1, 1, 2}}
	for i := range 6 {
		w.Discord.SetTime(june(27+i, 12))
		answer := w.Answer("en5")
		for player, scores := range week {
			if scores[i] > 0 {
				finish(player, "en5", answer, scores[i])
			}
		}
	}
	wantList(t, leaders(ann, "streak"), "1 cy 4", "2 ann 2")
	wantList(t, leaders(ann, "today"), "1 ann 2/6", "1 cy 2/6", "3 bob X/6")
	wantList(t, leaders(ann, "wins"), "1 ann 2", "1 cy 2", "3 bob 1")
	wantList(t, leaders(ann, "average"), "1 bob 2.20", "2 ann 2.83")
	wantList(t, bottest.Ranking(ann.Do("wordle leaderboard", "by", "wins", "puzzle", "en6")))

	stats := bob.DoWith("wordle stats", fake.UserArg("player", ann.User))
	bottest.Want(t, stats, "ann", "Played **6**", "**83%**", "Streak **2**, best **3**", "█ 1\n2 │", "█ 3\n3 │", "█ 1\n4 │ 0", "X │█")
	bottest.Want(t, ann.Do("wordle stats", "puzzle", "en6"), "6 letters", "not finished")
}

func TestTheTodayBoardIsOfTheCallersDate(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "react")
	w.Admin("owner").Do("wordle-admin setup", "puzzle", "server")
	ann, kiwi := w.Player("ann"), w.Player("kiwi")
	moveTo(kiwi, "Pacific/Auckland")
	finish(ann, "server", "react", 2)
	finish(kiwi, "server", "react", 3)
	wantList(t, leaders(ann, "today"), "1 ann 2/6")
	wantList(t, leaders(kiwi, "today"), "1 kiwi 3/6")
	w.Discord.SetTime(june(11, 0))
	wantList(t, leaders(ann, "today"), "1 kiwi 3/6")
}

func TestAnAbandonedGameBecomesALossByItself(t *testing.T) {
	w := playing(t)
	ann, west := w.Player("ann"), w.Player("west")
	moveTo(west, "America/New_York")
	ann.Guess(w.Answer("en5"))
	w.Discord.Advance(day)
	ann.Guess(misses(5)[0])
	wantList(t, leaders(west, "today"))
	wantList(t, leaders(west, "streak"), "1 ann 1")

	w.Discord.SetTime(june(12, 0))
	// This is the bot's own sweep, so the board is read without settling it.
	bottest.Eventually(t, func() error {
		board := w.Reply(west.Command("wordle leaderboard", fake.String("by", "today")))
		if !slices.Equal(bottest.Ranking(board), []string{"1 ann X/6"}) {
			return fmt.Errorf("today's board is:\n%s", board.Text())
		}
		return nil
	})
	wantList(t, leaders(west, "streak"))
	bottest.Want(t, ann.Do("wordle stats"), "Played **2**", "**50%**")
}

func TestAWinAnywhereShowsOnEveryServerUsedInThirtyDays(t *testing.T) {
	w := playing(t)
	there, owner := anotherServer(w)
	_, stranger := anotherServer(w)
	ann, bob := w.Player("ann"), w.Player("bob")
	w.Discord.SetMember(w.Guild, ann.User, fake.Member{Nick: "Annie"})
	ann.Do("wordle help")
	answer := w.Answer("en5")
	ann.In(there).Guess(answer)
	wantList(t, leaders(bob, "streak"), "1 Annie 1")
	wantList(t, leaders(owner, "streak"), "1 ann 1")
	wantList(t, leaders(stranger, "streak"))
	bottest.Want(t, ann.InDM().Guess(answer), "already over")

	w.Discord.Advance(30*day - time.Minute)
	ann.InDM().Guess(w.Answer("en5"))
	wantList(t, leaders(bob, "today"), "1 Annie 1/6")
	ann.In(there).Do("wordle stats")
	w.Discord.Advance(day)
	wantList(t, leaders(bob, "wins"))
	wantList(t, leaders(owner, "wins"), "1 ann 1")
	wantList(t, leaders(ann, "wins"), "1 Annie 1")
}

func TestHideTakesAMemberOffThisServersBoards(t *testing.T) {
	w := playing(t)
	there, owner := anotherServer(w)
	admin, ann, bob := w.Admin("admin"), w.Player("ann"), w.Player("bob")
	toggle := func() *fake.Message { return admin.DoWith("wordle-admin hide", fake.UserArg("member", ann.User)) }
	ann.In(there).Guess(w.Answer("en5"))
	wantList(t, leaders(ann, "streak"), "1 ann 1")
	bottest.WantPrivate(t, toggle(), "ann", "off")
	wantList(t, leaders(bob, "streak"))

	w.Discord.Advance(day)
	ann.Guess(w.Answer("en5"))
	finish(bob, "en5", w.Answer("en5"), 2)
	wantList(t, leaders(ann, "streak"), "1 bob 1")
	wantList(t, leaders(ann, "today"), "1 bob 2/6")
	wantList(t, leaders(owner, "streak"), "1 ann 2")

	bottest.WantPrivate(t, toggle(), "ann", "back")
	wantList(t, leaders(bob, "streak"), "1 ann 2", "2 bob 1")

	// Deleting one's data is no way back on.
	toggle()
	deleteData(t, ann)
	w.Discord.Advance(day)
	ann.Guess(w.Answer("en5"))
	wantList(t, leaders(bob, "today"))
}

func TestTheStreakBoardShowsLiveStreaksWithSharedRanks(t *testing.T) {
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
	w := playing(t)
	answer := w.Answer("en5")
	var last *bottest.Player
	players := slow.Size(40, 400)
	pages := players / 10
	for wave := range players / 20 {
		var wins []*fake.Interaction
		for i := range 20 {
			last = w.Player(fmt.Sprintf("%03d", wave*20+i) + strings.Repeat("*", 29))
			wins = append(wins, last.Command("wordle guess", fake.String("word", answer)))
		}
		w.AtOnce(wins...)
	}
	board := last.Do("wordle leaderboard")
	bottest.Want(t, board, fmt.Sprint("Page 1 of ", pages), fmt.Sprintf("\n\n**1.** %03d", players-1))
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
		bottest.Want(t, board, fmt.Sprintf("Page %d of %d", page+1, pages))
	}
	if len(seen) != players {
		t.Errorf("the pages list %d players", len(seen))
	}
	bottest.Want(t, last.Click(board, "Previous"), fmt.Sprintf("Page %d of %d", pages-1, pages))
}
