package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestDuelsThatAreOnlyResignedEarnNoPlace(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	for range 5 {
		board := bob.Click(ann.DoWith("memory duel", fake.UserArg("opponent", bob.User)), "Accept")
		bottest.Want(t, bob.Resign(board), "too early")
	}
	wantList(t, bottest.Ranking(ann.Do("memory leaderboard", "by", "duels")))
	bottest.Want(t, ann.Do("memory stats"), "**5** won", "**0**")
}

func TestADailyDealSetsNoBest(t *testing.T) {
	ann := playing(t).Player("ann")
	end := ann.Clear(ann.Do("memory daily"))
	bottest.Want(t, end, "Cleared")
	wantNo(t, end, "ersonal best")
	wantList(t, bottest.Ranking(ann.Do("memory leaderboard", "by", "best")))
	if today := bottest.Ranking(ann.Do("memory leaderboard", "by", "today")); len(today) != 1 {
		t.Errorf("today's board has %q", today)
	}
}

func TestAZoneThatWouldEndAStreakIsPointedOutInTime(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	moveTo(ann, "Etc/GMT+12")
	finish(ann, "en5", w.Answer("en5"), 1)

	// It is late on the 11th for her, and already the 13th in Kiritimati.
	w.Discord.SetTime(june(11, 12))
	wordOfThe11th := w.Answer("en5")
	w.Discord.SetTime(june(12, 11))
	const warning = "change back"
	bottest.Want(t, ann.Do("wordle settings", "timezone", "Pacific/Kiritimati"), warning)
	bottest.Want(t, ann.Do("wordle play"), warning)

	wantNo(t, ann.Do("wordle settings", "timezone", "Etc/GMT+12"), warning)
	bottest.Want(t, ann.Guess(wordOfThe11th), "Streak: **2**")
}

func TestDeletingDataGivesNoSecondTryAtAChallenge(t *testing.T) {
	w := playing(t)
	ann, bob := w.Player("ann"), w.Player("bob")
	lost, opened := challenge(t, w, bob, "plum"), challenge(t, w, bob, "kiwi")
	board := ann.Click(lost, "Play")
	giveUp(t, ann, board)
	ann.Click(opened, "Play")
	for range 2 {
		deleteData(t, ann)
		w.Discord.Advance(3*day + time.Hour)
		bottest.WantPrivate(t, ann.Click(lost, "Play"), "already played")
	}
	wantNo(t, bob.Click(lost, "Refresh"), "ann")
	bottest.Want(t, ann.Fill(ann.Click(opened, "Play"), "Guess", "kiwi"), "You found")
}

func TestAPlayerHasOnlySoManyChallengesAtOnce(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	var posts []*fake.Message
	for range 4 {
		author := w.Player("author")
		for range 25 {
			posts = append(posts, challenge(t, w, author, "kiwi"))
		}
		bottest.WantPrivate(t, author.Do("wordle challenge", "word", "plum"), "25 challenges", "<t:")
	}
	for _, post := range posts[:75] {
		bottest.Button(t, ann.Click(post, "Play"), "Guess")
	}
	bottest.WantPrivate(t, ann.Click(posts[75], "Play"), "75 challenges", "<t:")
	bottest.Button(t, ann.Click(posts[0], "Play"), "Guess")

	w.Discord.Advance(7 * day)
	bottest.Button(t, ann.Click(challenge(t, w, w.Player("late"), "plum"), "Play"), "Guess")
}

func TestAServersMovesEndNoMembersStreak(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	win := func(streak int) {
		t.Helper()
		// Someone who has just arrived, with the date that she has, finds out her word.
		spare, zone := w.Player("spare"), "UTC"
		if strings.Contains(ann.Do("wordle settings").Text(), "Tokyo") {
			zone = "Asia/Tokyo"
		}
		moveTo(spare, zone)
		word, _ := giveUp(t, spare, spare.Do("wordle play"))
		bottest.Want(t, ann.Guess(word), fmt.Sprintf("Streak: **%d**", streak))
	}
	win(1)
	// Each move comes on an evening when she has yet to play, and Tokyo is a date ahead.
	for i, date := range []int{11, 13} {
		w.Discord.SetTime(june(date, 20))
		admin.Do("wordle-admin setup", "timezone", "Asia/Tokyo")
		if win(i + 2); i == 0 {
			admin.Do("wordle-admin setup", "timezone", "default")
			ann.Do("wordle help")
		}
	}
	bottest.Want(t, ann.Do("wordle settings"), "Tokyo")
	w.Discord.Advance(time.Hour)
	win(4)
}
