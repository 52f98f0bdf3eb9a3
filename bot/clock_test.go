package bot

import (
	"testing"
	"time"

	"tilebot/internal/discord"
)

func TestTheTimeIsNotKnownFromOneWitness(t *testing.T) {
	ahead := time.Now().Add(13 * time.Hour)
	// A proxy on a host whose clock is wrong repeats that clock.
	echoed := discord.Application{Now: time.Now(), LimitsNow: time.Now().Add(-13 * time.Hour)}
	for _, app := range []discord.Application{{}, {Now: ahead}, {LimitsNow: ahead}, {Now: ahead, LimitsNow: ahead.Add(time.Hour)}, echoed} {
		var c clock
		if c.consider(app); c.known() {
			t.Errorf("from %v and %v the time is taken to be %v", app.Now, app.LimitsNow, c.now())
		}
	}
}
