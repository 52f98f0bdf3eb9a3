package demo

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tilebot/internal/fakediscord"
)

func TestScreenshotsOfComingBack(t *testing.T) {
	for _, tiles := range []string{"standard", "text"} {
		t.Run(tiles, func(t *testing.T) {
			t.Parallel()
			b, prefix := visitToLook(t, pictured), "comeback-"+tiles+"-"
			b.run("/wordle settings " + tiles)
			b.skipTo("#months-end")
			b.pictureSeason(prefix)
			b.pictureFreeze(prefix)
			b.pictureArchive(prefix)
			b.pictureSetup(prefix)
		})
	}
}

// skipTo double-clicks one of the clock's buttons, and waits for the jump.
func (b *tab) skipTo(button string) {
	b.t.Helper()
	b.doubleClick(button, 0)
	b.see("#notice", "It is now")
}

// hastily double-clicks a button of the latest message, and keeps the latest two.
func (b *tab) hastily(label string) {
	b.t.Helper()
	b.pressTwice(latest, label)
	b.until(`!document.querySelector('.thinking')`)
	b.keep(2)
}

// winSlowly has Ada find today's word in a few guesses.
func (b *tab) winSlowly() {
	b.t.Helper()
	answer := b.running.loseWordle(b.t, "Cleo")
	b.command(b.t, "Ben", "wordle guess", fakediscord.String("word", answer))
	for _, guess := range append(approach(answer), answer) {
		b.run("/wordle guess " + guess)
	}
}

func (b *tab) pictureSeason(prefix string) {
	b.playAs("Max")
	b.run("/wordle-admin setup #general ping:@Players champion:@Champion")
	b.see("#log", "Saved")
	b.playAs("Ada")
	b.show("/wordle settings reminder:20:00")
	b.winSlowly()
	b.hastily("Analyse")
	b.skipTo("#next-day")
	b.keep(1)
	b.shoot(prefix + "podium")
	b.show("/wordle leaderboard period:last")
	b.openDM()
	b.shoot(prefix + "dm")
	b.hastily("Play")
	b.openChannel()
	b.shootKept(prefix + "season")
}

func (b *tab) pictureFreeze(prefix string) {
	for range 6 {
		b.win(b.t, "Ada")
		b.skipTo("#next-day")
	}
	b.keep(2)
	b.openDM()
	b.keep(1)
	b.skipTo("#next-day")
	b.hastily("Stop reminders")
	b.openChannel()
	b.show("/wordle play")
	b.winSlowly()
	b.keep(1)
	b.show("/wordle stats")
	b.shootKept(prefix + "freeze")
}

func (b *tab) pictureArchive(prefix string) {
	b.show("/wordle archive")
	b.hastily("Earlier month")
	b.hastily("Later month")
	// The second click may have opened the list of days.
	b.keys(kb.Escape)
	b.choose("")
	b.keep(1)
	b.pressTwice(latest, "Guess")
	b.submit("slate")
	b.show("/wordle archive", "/wordle archive yesterday")
	b.loseWordle()
	b.hastily("Analyse")
	b.show("/wordle archive today", "/wordle archive 2020-01-01", "/wordle archive soon", "/wordle archive")
	b.shootKept(prefix + "archive")
}

func (b *tab) pictureSetup(prefix string) {
	b.playAs("Max")
	b.show("/wordle-admin setup ping:@Champion champion:@Moderator", "/wordle-admin setup results:#general")
	b.see("#log", "have finished")
	b.show("/wordle-admin setup")
	b.hastily("Turn ping off")
	b.shoot(prefix + "setup-phone")
	b.shootKept(prefix + "setup")
}
