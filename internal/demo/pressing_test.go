package demo

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/language"
)

// tap presses the latest message's buttons that those messages of a language label, one after another.
func (b *tab) tap(in *language.Language, labels ...string) {
	b.t.Helper()
	for _, label := range labels {
		b.discord.Advance(time.Second) // A quicker press may count as half of a double click.
		b.answered(func() { b.clickNth(latest+" .button", slices.Index(b.texts(latest+" .button"), in.Say(label))) })
		b.until(`document.querySelector('#scroller').scrollWidth <= innerWidth`)
		b.maybeShoot(string(in.Code()) + "-" + label)
	}
}

func TestAnAdminWhoAlsoPlaysTypesOnlyTheFirstCommand(t *testing.T) {
	for _, code := range []language.Code{"en", "de", "ru"} {
		t.Run(string(code), func(t *testing.T) {
			t.Parallel()
			b, in := visit(t, defaultCast(), pictured), (*language.Set)(nil).First(code)
			b.playAs("Ben")
			answer := b.loseWordle()
			b.playAs("Max")
			b.run("/games")
			b.tap(language.English(), "button.me")
			b.choose("Language: " + in.Name())
			b.tap(in, "button.home", "button.setup")
			b.choose("#scores")
			b.see(latest, "#scores", "09:00")

			b.tap(in, "button.library")
			b.press(in.Say("button.import"))
			b.until(`document.querySelector('#dialog').open`)
			b.chooseFile("words.csv", "comet\nplanet\n")
			b.answered(func() { b.click("#dialog .button", "Submit") })
			b.tap(in, "button.add")
			b.see(latest, "COMET", "PLANET")

			b.tap(in, "button.setup", "button.home", "button.memory", "button.home", "button.wordle", "button.play")
			b.press(in.Say("button.guess"))
			b.submit("aahed")
			b.press(in.Say("button.guess"))
			b.see("#dialog .markdown", "AAHED")
			b.submit(answer)
			b.see("#log", strings.ToUpper(answer))
			b.see(latest, in.Say("home.offer_reminder"))
			b.choose(in.Say("list.labelled", "Label", in.Say("label.reminder"), "Text", "18:00"))
			b.tap(in, "button.home", "button.leaderboard")
			b.see(latest, "1. Max")
		})
	}
}
