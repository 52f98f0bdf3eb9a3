package retention_test

import (
	"testing"
	"time"

	"tilebot/internal/game/retention"
	"tilebot/internal/game/streak"
	"tilebot/internal/testkit/ruletest"
)

const day = 24 * time.Hour

func after(days int) time.Time { return ruletest.Noon.Add(time.Duration(days) * day) }

func wantAway(t *testing.T, use retention.Use, days int) {
	t.Helper()
	if got := use.Away(); got != time.Duration(days)*day {
		t.Errorf("%.2f days have been counted, want %d", got.Hours()/24, days)
	}
}

func TestDataGoesNeverEarlyAndOnlyALittleLate(t *testing.T) {
	for name, c := range map[string]struct {
		rule       retention.Rule
		keep, late int
	}{"a server": {retention.Servers, 30, 3}, "a player": {retention.Players, 730, 14}} {
		use, reviewed := c.rule.Used(after(0)), after(0)
		// The latest use can be any that did not have to be noted.
		latest := after(0)
		for use.Covers(latest.Add(time.Hour)) {
			latest = latest.Add(time.Hour)
		}
		for use.Away() < time.Duration(c.keep)*day && reviewed.Before(after(1000)) {
			reviewed = c.rule.Next(use)
			use = use.Absent(reviewed, nil)
		}
		if reviewed.Sub(latest) < time.Duration(c.keep)*day || reviewed.After(after(c.keep+c.late)) {
			t.Errorf("%s last used by %s is deleted at %s", name, latest, reviewed)
		}
	}
}

func TestSomeoneWhoKeepsComingBackIsSeldomNotedAndNeverReviewed(t *testing.T) {
	use, noted := retention.Players.Used(after(0)), 0
	for days := range 70 {
		if !after(days).Before(retention.Players.Next(use)) {
			t.Fatalf("a review is due on day %d", days)
		}
		if !use.Covers(after(days)) {
			use, noted = retention.Players.Used(after(days)), noted+1
		}
	}
	if noted != 9 {
		t.Errorf("%d uses were noted in ten weeks", noted)
	}
}

// gone is a server that the review of day 10 has found without the bot.
var gone = retention.Servers.Used(after(0)).Absent(after(10), nil)

func TestAServersTimeStartsWhenItIsFoundWithoutTheBot(t *testing.T) {
	wantAway(t, gone, 0)
	wantAway(t, gone.Absent(after(15), nil), 5)
	back := gone.Absent(after(15), nil).Present(after(16))
	wantAway(t, back, 0)
	wantAway(t, back.Absent(after(30), nil).Absent(after(31), nil), 1)
}

func TestTimeThatNoReviewVouchesForIsNotCounted(t *testing.T) {
	outages := streak.Outages{{From: after(5), To: after(12)}, {From: after(14), To: after(15)}}
	wantAway(t, gone.Absent(after(20), outages), 7)
	wantAway(t, gone.Absent(after(11), nil).Spared(after(100)).Absent(after(102), nil), 3)
}

func TestAClockThatGoesBackCountsNothingTwice(t *testing.T) {
	wantAway(t, gone.Absent(after(20), nil).Absent(after(12), nil).Absent(after(21), nil), 11)
}

func TestTimeAwayIsStoredInSeconds(t *testing.T) {
	ruletest.WantStored(t, gone.Absent(after(11), nil),
		`{"until":1781179200000,"reviewed":1782043200000,"away":86400,"counting":true}`)
}
