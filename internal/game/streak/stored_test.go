package streak_test

import (
	"testing"
	"time"

	"tilebot/internal/game/streak"
	"tilebot/internal/testkit/ruletest"
)

func TestAnOutageIsStoredAsAPairOfTimes(t *testing.T) {
	from := time.Date(2026, time.August, 4, 19, 0, 0, 0, time.UTC)
	ruletest.WantStored(t, streak.Outages{down(from, from.Add(7*time.Hour))}, `[[1785870000000,1785895200000]]`)
	ruletest.WantUnreadable[streak.Outage](t, `[1785870000000]`, `{}`)
}
