package demo

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/control"
)

// pressTwice double-clicks a button of the message that selector finds.
func (b *tab) pressTwice(message, label string) {
	b.t.Helper()
	b.see(message+" .controls", label)
	b.doubleClick(message+" .button", slices.Index(b.texts(message+" .button"), label))
	b.until(`!document.querySelector('[aria-busy]')`)
}

// guessTwice has Ada make a guess that fits her newest board with that route, with double clicks.
func (b *tab) guessTwice(message string, route control.Route) {
	b.t.Helper()
	var board *fakediscord.Message
	for _, m := range b.as("Ada").Messages() {
		if has(m, route) {
			board = m
		}
	}
	if board == nil {
		return
	}
	b.pressTwice(message, "Guess")
	b.until(`document.activeElement.matches('dialog input')`)
	b.keys(anyOf(inEnglish.possibleAnswers(inEnglish.readRows(board.Text()), 5)))
	b.answered(func() { b.doubleClick("dialog .primary", 0) })
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.awaitPlayer("Ada")
}

func (b *tab) setCrowd(on bool) {
	b.t.Helper()
	b.doubleClick("#crowd", 0)
	b.awaitCrowd(on)
}

func TestScreenshotsOfPlayingTogether(t *testing.T) {
	for screen, width := range map[string]int64{"phone": pictured, "desktop": desktop} {
		for _, tiles := range []string{"standard", "contrast", "text"} {
			t.Run(screen+"-"+tiles, func(t *testing.T) {
				t.Parallel()
				b, taken := visitToLook(t, width), 0
				shoot := func(name string) {
					taken++
					b.shoot(fmt.Sprintf("together-%s-%s-%02d-%s", screen, tiles, taken, name))
				}
				b.run("/wordle settings " + tiles)
				b.pictureCoop(shoot)
				b.pictureRace(shoot)
				b.pictureParty(shoot)
				b.pictureResults(shoot)
			})
		}
	}
}

func (b *tab) pictureCoop(shoot func(name string)) {
	b.doubleClick("#together .suggestion", 0)
	b.see(post, "Co-op")
	shoot("coop-new")
	b.guessTwice(post, control.AskCoopGuess)
	b.guessTwice(post, control.AskCoopGuess)
	shoot("coop-too-soon")
	b.setCrowd(true)
	b.hurry(`/Cleo|Next word/.test(document.querySelector(%s).innerText)`, post)
	b.reload()
	shoot("coop-crowd")
	b.hurryTo("Next word")
	shoot("coop-end")
	b.pressTwice(post, "Next word")
	shoot("coop-next")
	b.setCrowd(false)
}

func (b *tab) pictureRace(shoot func(name string)) {
	b.doubleClick("#together .suggestion", 1)
	b.see(post, "Racers")
	b.setCrowd(true)
	b.hurryTo("4 of")
	shoot("race-lobby")
	b.pressTwice(post, "Start")
	shoot("race-start")
	b.pressTwice(post, "Play")
	b.see(latest, "guesses left")
	shoot("race-play")
	b.guessTwice(latest, control.AskRaceGuess)
	b.hurry(`/2\/6|guess 2/.test(document.querySelector(%s).innerText)`, post)
	b.reload()
	shoot("race-board")
	b.centre(post, 0)
	shoot("race-post")
	b.hurry(`/(🟩|🟧){5}|found the word|Rematch/u.test(document.querySelector(%s).textContent)`, post)
	b.click("#tools button", "Next hour")
	b.see(post, "Rematch")
	shoot("race-late-board")
	b.centre(post, 0)
	shoot("race-end")
	b.setCrowd(false)
	b.pressTwice(post, "Rematch")
	shoot("race-rematch")
}

func (b *tab) pictureParty(shoot func(name string)) {
	b.doubleClick("#together .suggestion", 2)
	b.see(post, "Memory party")
	shoot("party-new")
	b.pressTwice(post, "A1")
	shoot("party-first-card")
	b.doubleClick("#burst", 0)
	b.see("#notice", "Pressed")
	shoot("party-burst")
	b.setCrowd(true)
	b.hurry(`document.querySelectorAll(%s).length >= 6`, post+" .success")
	b.reload()
	shoot("party-crowd")
	b.hurry(`/(Ben|Cleo|Max) has the move/.test(document.querySelector(%s).innerText)`, post)
	b.setCrowd(false)
	b.doubleClick(post+" .button:not(.success, .primary)", 0)
	b.until(`!document.querySelector('[aria-busy]')`)
	shoot("party-out-of-turn")
	b.setCrowd(true)
	b.hurryTo("All pairs")
	b.centre(post, 0)
	shoot("party-end")
	b.setCrowd(false)
}

func (b *tab) pictureResults(shoot func(name string)) {
	b.playAs("Max")
	b.run("/wordle-admin setup results:#general")
	b.see("#log", "Results post: in")
	shoot("results-setup")
	answer := b.running.loseWordle(b.t, "Cleo")
	b.playAs("Ada")
	b.pressTwice(post, "Play")
	b.run("/wordle guess "+approach(answer)[0], "/wordle guess "+answer)
	b.see(post, "Ada", "Cleo")
	b.centre(post, 0)
	shoot("results-post")
	b.pressTwice(latest, "Share")
	b.reload()
	shoot("results-shared")
	b.run("/wordle leaderboard by:coop", "/wordle leaderboard by:races", "/memory leaderboard by:party")
	shoot("leaderboards")
}
