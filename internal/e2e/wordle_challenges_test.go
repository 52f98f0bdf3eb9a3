package e2e

import (
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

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

func TestAChallengesPostListsItsResults(t *testing.T) {
	w := playing(t)
	ann, bob, cy := w.Player("ann"), w.Player("bob"), w.Player("cy")
	post := challenge(t, w, ann, " Zorbq ")
	bottest.WantPrivate(t, ann.Messages()[0], "ZORBQ")
	if bottest.Want(t, post, "ann", "5 letters"); post.Ephemeral() {
		t.Fatal("nobody else can see the challenge")
	}
	bottest.WantPrivate(t, ann.Click(post, "Play"), "You set")

	bottest.WantPrivate(t, bob.Click(post, "Play"), "challenge · 5 letters")
	bob.Guess("robot")
	wantList(t, bottest.Rows(bob.Click(post, "Play")), "robot")
	bottest.WantPrivate(t, bob.Guess("zorbq"), "in 2 guesses")
	w.AwaitText(post, "👑 **2/6** bob")
	giveUp(t, cy, cy.Click(post, "Play"))
	w.AwaitText(post, "👑 **2/6** bob\n**X/6** cy")

	bottest.Want(t, cy.Click(post, "Play"), "word was")
	bottest.Want(t, bob.Do("wordle stats"), "not finished")
	wantList(t, leaders(bob, "today"))
	w.Discord.Advance(7 * day)
	bottest.Want(t, w.Player("late").Click(post, "Play"), "ended")
}

func TestAnUnfitWordIsRefusedAsAChallenge(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	for typed, cause := range map[string]string{
		"shit": "can't be used", " ＳＨＩＴ!": "can't be used", "bitches": "can't be used",
		"fig": "3 letters", "pineapples": "10 letters", "two words": "letter",
	} {
		bottest.WantPrivate(t, ann.Do("wordle challenge", "word", typed), cause)
	}
	challenge(t, w, ann, "pansy")
	if posts := w.Player("bob").Messages(); len(posts) != 1 {
		t.Errorf("there are %d posts for one challenge", len(posts))
	}
}
