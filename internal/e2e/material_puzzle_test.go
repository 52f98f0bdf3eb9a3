package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestAnEmptyLibrarySaysWhatToDo(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	bottest.WantPrivate(t, admin.Do("wordle play", "puzzle", "server"), "**Setup**, then **Library**")
	bottest.Want(t, admin.Do("wordle-admin setup", "puzzle", "server"), "empty", "Add some words")
	refusal := ann.Guess("crane")
	bottest.WantPrivate(t, refusal, "none is planned", "another daily word")
	wantNo(t, refusal, "admin")

	add(admin, "react")
	bottest.Want(t, ann.Guess("react"), "server's word #161", "in 1 guess")
}

func TestALibraryOfOneWordGivesItEveryDay(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "REACT")
	ann := w.Player("ann")
	for i := range 4 {
		bottest.Want(t, guessIn(ann, "server", "react"), fmt.Sprintf("server's word #%d · 5 letters", 161+i), "in 1 guess", fmt.Sprintf("Streak: **%d**", i+1))
		w.Discord.Advance(day)
	}
}

func TestLibraryWordsOutsideTheDictionaryAreScored(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	admin.Click(upload(admin, "react,2026-06-10\nzorbq,2026-06-11\neeeee,\n"), "Add")
	bottest.Want(t, guessIn(ann, "server", "eeeee"), "⬛🟩⬛⬛⬛ `EEEEE`")
	bottest.Want(t, guessIn(ann, "server", "zorbq"), "⬛⬛🟨⬛⬛ `ZORBQ`")
	bottest.Want(t, guessIn(ann, "server", "qqqqq"), "dictionary")
	bottest.Want(t, guessIn(ann, "en5", "eeeee"), "dictionary")
	bottest.Want(t, w.Reply(ann.PressButton(guessIn(ann, "server", "react"), "Analyse")), "`EEEEE`", "`ZORBQ`", "Solved")

	w.Discord.Advance(day)
	bottest.Want(t, guessIn(ann, "server", "robot"), "🟨🟩🟨⬛⬛ `ROBOT`")
	bottest.Want(t, guessIn(ann, "server", "zorbq"), "in 2 guesses", "Streak: **2**")
}

func TestNoWordRepeatsUntilAllAreUsed(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin := w.Run(nil), w.Admin("admin")
	undated := []string{"apple", "cherry", "damsons", "kiwi"}
	add(admin, undated...)
	admin.Click(upload(admin, "birthday,2026-06-12\nnever,2027-01-01"), "Add")

	var drawn []string
	for date := 10; date <= 18; date++ {
		w.Discord.SetTime(june(date, 12))
		if word := serverWord(t, w); date != 12 {
			drawn = append(drawn, word)
		} else if word != "birthday" {
			t.Errorf("the word set for the 12th gave way to %s", word)
		}
		if date == 11 {
			running.Stop()
			running = w.Run(nil)
		}
	}
	for round := range slices.Chunk(drawn, len(undated)) {
		wantList(t, slices.Sorted(slices.Values(round)), undated...)
	}
}

func TestADayWithNoEligibleWordSaysSo(t *testing.T) {
	w := playing(t)
	admin := w.Admin("admin")
	admin.Click(upload(admin, "later,2026-06-11"), "Add")
	bottest.WantPrivate(t, w.Player("ann").Do("wordle play", "puzzle", "server"), "no word today", "The next word comes on")
}

func TestEditingNeverChangesAWordInPlay(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	add(admin, "zorbq")
	guessIn(ann, "server", "robot")
	for i, edit := range []func(){
		func() { bottest.Want(t, admin.Fill(pick(t, w, admin, "zorbq"), "Edit", "cherry"), "in play") },
		func() {
			bottest.Want(t, admin.Fill(pick(t, w, admin, "cherry"), "Set date", "2026-06-10"), "in play")
		},
		func() { admin.Click(upload(admin, "damson,2026-06-10"), "Replace all") },
		func() { admin.Click(admin.Click(admin.Do("wordle-admin library"), "Clear"), "Remove all") },
	} {
		if edit(); serverWord(t, w) != "zorbq" {
			t.Fatalf("edit %d changed the word", i)
		}
	}
	bottest.Want(t, guessIn(ann, "server", "zorbq"), "in 2 guesses")
}

func TestAGameWonAfterMidnightLeadsToTheNewWord(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "react")
	ann := w.Player("ann")
	w.Discord.SetTime(june(11, 0).Add(-2 * time.Minute))
	guessIn(ann, "server", "crane")
	w.Discord.Advance(4 * time.Minute)
	end := ann.Guess("react")
	bottest.Want(t, end, "#161", "in 2 guesses")
	wantNo(t, end, "<t:")
	bottest.WantPrivate(t, ann.Click(end, "Play"), "server's word #162", "6 guesses")
}

func TestEachServerHasItsOwnWordGameAndStreak(t *testing.T) {
	w := playing(t)
	there, owner := anotherServer(w)
	add(w.Admin("admin"), "react")
	add(owner, "planet")
	ann := w.Player("ann")
	guessIn(ann, "server", "react")
	w.Discord.Advance(day)
	bottest.Want(t, guessIn(ann, "server", "react"), "Streak: **2**")
	wantList(t, bottest.Ranking(ann.In(there).Do("wordle leaderboard", "puzzle", "server")))

	bottest.Want(t, guessIn(ann.In(there), "server", "planet"), "6 letters", "Streak: **1**")
	wantList(t, bottest.Ranking(ann.Do("wordle leaderboard", "puzzle", "server")), "1 ann 2")
	wantList(t, bottest.Ranking(owner.Do("wordle leaderboard", "puzzle", "server")), "1 ann 1")
	wantList(t, leaders(ann, "streak"))
	wantList(t, exported(owner), "planet")
}
