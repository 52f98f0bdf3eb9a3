package bot

import (
	"testing"
	"testing/synctest"
	"time"

	"tilebot/internal/discord"
)

func TestAFailedReplyHoldsForADayOrUntilOneLands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c contact
		want := func(failing bool, when string) {
			t.Helper()
			if c.failing(failureHolds) != failing {
				t.Errorf("%s, failing is %t", when, !failing)
			}
		}
		press, tooLate := &discord.Interaction{}, &discord.Error{Status: 404, Code: 10062}
		unwanted := []*discord.Interaction{{Replayed: true}, {Type: discord.Autocomplete}}
		for _, in := range unwanted {
			c.replied(in, c.sending(), tooLate)
		}
		want(false, "after answers that were no longer wanted")

		c.replied(press, c.sending(), tooLate)
		time.Sleep(23 * time.Hour)
		want(true, "late in the day")
		time.Sleep(time.Hour)
		want(false, "after a day")

		sent := c.sending()
		time.Sleep(answerWithin)
		want(true, "while a reply hangs")
		c.replied(press, sent, nil)
		want(false, "once it has landed")
	})
}
