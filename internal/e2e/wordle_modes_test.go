package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/bottest"
)

func setHard(p *bottest.Player, hard bool) *fake.Message {
	return p.DoWith("wordle settings", fake.Bool("hard", hard))
}

func TestHardModeCountsLetters(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "level")
	ann := w.Player("ann")
	setHard(ann, true)
	bottest.Want(t, guessIn(ann, "server", "lolly"), "hard mode")
	bottest.Want(t, ann.Guess("lemon"), "**L** 2 times", "5 guesses left")
	bottest.Want(t, ann.Guess("allay"), "letter 1", "5 guesses left")
	// A yellow may stay put, and a grey may return.
	ann.Guess("lolls")
	wantList(t, bottest.Rows(ann.Guess("label")), "lolly", "lolls", "label")
	bottest.Want(t, ann.Click(ann.Guess("level"), "Share"), "4/6", "hard mode")
}

func TestAGameKeepsTheModeOfItsFirstGuessThroughARestart(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running := w.Run(nil)
	add(w.Admin("admin"), "crane")
	hard, easy := w.Player("hard"), w.Player("easy")
	board := hard.Do("wordle play", "puzzle", "server")
	setHard(hard, true)
	hard.Fill(board, "Guess", "train")
	guessIn(easy, "server", "train")
	setHard(hard, false)
	setHard(easy, true)

	running.Stop()
	w.Run(nil)
	bottest.Want(t, hard.Fill(board, "Guess", "moist"), "In hard mode", "5 guesses left")
	wantList(t, bottest.Rows(easy.Guess("moist")), "train", "moist")
}

func TestPracticeHasEveryLengthAndTouchesNoStreak(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	ann.Guess(w.Answer("en5"))
	stats := ann.Do("wordle stats").Text()
	bottest.WantPrivate(t, ann.Do("wordle practice"), "practice · 5 letters")
	for length := 4; length <= 8; length++ {
		word, end := giveUp(t, ann, ann.DoWith("wordle practice", fake.Int("length", length)))
		if len(word) != length || !language.English().IsAnswer(word) {
			t.Errorf("the %d-letter word was %q", length, word)
		}
		wantNo(t, end, "Streak")
		bottest.Want(t, ann.Click(end, "Practice"), fmt.Sprintf("practice · %d letters", length))
	}
	bottest.Want(t, ann.Do("wordle stats"), stats)
	wantList(t, leaders(ann, "streak"), "1 ann 1")
	wantList(t, leaders(ann, "today"), "1 ann 1/6")
}

func TestAReplacedPracticeBoardTakesNoGuess(t *testing.T) {
	ann := playing(t).Player("ann")
	old := ann.Do("wordle practice")
	ann.Do("wordle practice")
	bottest.WantPrivate(t, ann.Fill(old, "Guess", misses(5)[0]), "any more")
	wantList(t, bottest.Rows(ann.Guess(misses(5)[1])), misses(5)[1])
}

func TestABareGuessGoesToTheBoardInUse(t *testing.T) {
	w := playing(t)
	admin, ann := w.Admin("admin"), w.Player("ann")
	there, _ := anotherServer(w)
	add(admin, "planets")
	post := challenge(t, w, admin, "kiwi")
	// Every board refuses this word, so asking uses no attempt.
	goesTo := func(p *bottest.Player, board string) {
		t.Helper()
		bottest.Want(t, p.Guess("no"), board)
		w.Discord.Advance(time.Second)
	}
	goesTo(ann, "#161 · 5 letters")
	guessIn(ann, "en6", misses(6)[0])
	goesTo(ann, "#161 · 6 letters")
	ann.DoWith("wordle practice", fake.Int("length", 8))
	goesTo(ann, "practice")
	ann.Click(post, "Play")
	goesTo(ann, "challenge")
	ann.Do("wordle play", "puzzle", "server")
	goesTo(ann, "server's word")
	goesTo(ann.In(there), "challenge")

	ann.Do("wordle play", "puzzle", "server")
	ann.Guess("planets")
	question := ann.Guess("kiwi")
	bottest.Want(t, question, "Which game is **KIWI** for?")
	bottest.Want(t, w.Await(ann.Press(question, question.Buttons()[1].CustomID)).Message, "challenge", "You found **KIWI**")
}

func TestAnalyseCountsTheWordsThatEachGuessLeft(t *testing.T) {
	w := playing(t)
	add(w.Admin("admin"), "crane")
	ann := w.Player("ann")
	if _, offered := guessIn(ann, "server", "moist").Button("Analyse"); offered {
		t.Error("a game can be analysed before it is over")
	}
	guessIn(w.Player("bob"), "server", "crane")
	left := 0
	for _, answer := range language.English().Answers(5) {
		if !strings.ContainsAny(answer, "moist") {
			left++
		}
	}
	review := w.Reply(ann.PressButton(ann.Guess("crane"), "Analyse"))
	bottest.WantPrivate(t, review, fmt.Sprintf("%d words left", left), fmt.Sprintf("Skill 99 · Luck 99\nSolved! It was one of %d words", left), "The 2 players in this server took 1.5 guesses on average. You took 2.")
}

func TestACorrectedTypoGoesToTheSameBoard(t *testing.T) {
	w := playing(t)
	ann := w.Player("ann")
	bottest.Want(t, guessIn(ann, "en6", "planxt"), "not in the dictionary")
	bottest.Want(t, ann.Guess(misses(6)[0]), "#161 · 6 letters", "5 guesses left")

	practice := ann.Do("wordle practice")
	w.Discord.Advance(16 * time.Minute)
	bottest.Want(t, ann.Fill(practice, "Guess", "cranx"), "not in the dictionary")
	bottest.Want(t, ann.Guess(misses(5)[0]), "practice", "5 guesses left")
}
