package demo

import (
	"testing"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestTheOpeningCommandRunsOnlyInAnEmptyChannel(t *testing.T) {
	t.Parallel()
	options := Options{DataDir: t.TempDir()}
	for run := range 2 {
		stage, err := newStage(defaultCast(), bottest.Noon)
		bottest.Must(t, err)
		stage.opening = "memory play"
		demo := startOn(t, stage, options)
		if seen := demo.as("Ada").Messages(); len(seen) != 1 || seen[0].Origin.User.Username != "Max" {
			t.Errorf("in run %d, Ada sees %v", run, seen)
		}
		demo.stop()
	}
}

func TestAChannelRefusesTheRecapUntilItIsSwitchedBack(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	scores := fakediscord.ChannelArg("channel", b.channels[1])
	b.command(t, "Max", "wordle-admin setup", scores)
	b.win(t, "Ada")
	b.doubleClick("#refuse-scores", 0)
	b.until(`document.querySelector('#refuse-scores').ariaChecked === 'true'`)
	before := len(b.discord.Messages(b.channels[1]))
	b.nextDay()
	if got := len(b.discord.Messages(b.channels[1])); got != before {
		t.Errorf("the channel went from %d messages to %d", before, got)
	}

	b.clickNth("#refuse-scores", 0)
	b.see("#notice", "again")
	b.command(t, "Max", "wordle-admin setup", scores)
	b.win(t, "Ada")
	b.nextDay()
	b.see("#scores", "unread")
	b.clickNth("#scores", 0)
	b.see(latest, "1/6 Ada")
	b.reload()
	b.see(latest, "1/6 Ada")
	b.until(`document.querySelector('#scores .unread').hidden`)
}

func TestOnAPhoneTheControlsFoldIntoOneBar(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), pictured)
	const folded = `!document.querySelector('aside').checkVisibility() && document.querySelector('#scroller').offsetTop <= 40`
	b.until(folded)
	b.doubleClick("#fold", 0)
	b.until(`document.querySelector('#next-day').checkVisibility()`)
	b.maybeShoot("phone-controls")
	b.playAs("Ben")
	b.until(folded)
	b.see("#fold", "Ben")
	b.nextDay()
	b.until(folded)
}
