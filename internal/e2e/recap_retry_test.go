package e2e

import (
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

// recapMeets returns a world in which the recap of #161 has just met fault, as
// every post will until the faults are cleared.
func recapMeets(t *testing.T, fault fake.Fault) (*bottest.World, *bottest.Bot, *bottest.Player) {
	t.Helper()
	w := newWorld(t, fake.Options{})
	running, admin := w.Run(nil), w.Admin("admin")
	sendRecapsTo(admin, w.Channel)
	admin.Guess(w.Answer("en5"))
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Kind == fake.KindPostMessage {
			return fault
		}
		return fake.Fault{}
	})
	w.Discord.SetTime(june(11, 9))
	running.AwaitOutput("a recap is put off")
	return w, running, admin
}

func TestARecapThatWasRefusedIsTriedForTheRestOfItsDay(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for name, fault := range map[string]fake.Fault{
		"Cloudflare's 403": {Code: fake.CodeCloudflare},
		"a proxy's 404":    {Status: 404},
		"a long 429":       {Status: 429, RetryAfter: time.Hour},
		"a ban":            {Ban: time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			w, running, admin := recapMeets(t, fault)
			running.Stop()
			w.Discord.SetFaults(nil)
			w.Discord.SetTime(june(11, 23))
			w.Run(nil)
			awaitRecap(t, w, w.Channel, 161)
			awaitNextLook(t, admin, june(12, 9))
			wantRecaps(t, w, w.Channel, 161)
		})
	}
}

func TestARecapInDoubtIsTriedOnlyWhileItsNonceHolds(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		landed bool
		later  time.Duration
		want   []int
	}{
		"lost, and Discord is back soon":   {false, 20 * time.Second, []int{161}},
		"landed, and Discord is back soon": {true, 20 * time.Second, []int{161}},
		"landed, and Discord is back late": {true, time.Hour, []int{161}},
		"lost, and Discord is back late":   {false, time.Hour, nil},
	} {
		t.Run(name, func(t *testing.T) {
			w, running, admin := recapMeets(t, fake.Fault{Status: 503, AfterEffect: c.landed})
			w.Discord.SetFaults(nil)
			w.Discord.Advance(c.later)
			awaitNextLook(t, admin, june(12, 9))
			running.Stop()
			wantRecaps(t, w, w.Channel, c.want...)
		})
	}
}

func TestRecapsDueWhileDiscordIsDownWaitForIt(t *testing.T) {
	w := newWorld(t, fake.Options{})
	running, admin := w.Run(nil), w.Admin("admin")
	sendRecapsTo(admin, w.Channel)
	admin.Guess(w.Answer("en5"))
	w.Discord.SetFaults(func(fake.Request) fake.Fault { return fake.Fault{Status: 503} })
	w.Discord.SetTime(june(11, 9))
	running.AwaitOutput("some recaps have to wait")
	w.Discord.SetFaults(nil)
	w.Discord.SetTime(june(11, 20))
	awaitRecap(t, w, w.Channel, 161)
}
