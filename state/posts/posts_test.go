package posts_test

import (
	"testing"
	"time"

	"tilebot/internal/testkit/statetest"
	"tilebot/state/core"
	"tilebot/state/setups"
)

func TestWhatBecomesOfAnEdit(t *testing.T) {
	const never = 365 * statetest.Day
	for name, c := range map[string]struct {
		outcome core.Outcome
		// again is when it is next due, and followed says that a later change is shown.
		again    time.Duration
		followed bool
	}{
		"made":               {core.Outcome{Result: core.Done}, never, true},
		"refused as it is":   {core.Outcome{Result: core.Missed}, never, true},
		"not needed":         {core.Outcome{Result: core.Skipped}, never, true},
		"failed":             {core.Outcome{Result: core.Retry}, time.Minute, true},
		"in doubt":           {core.Outcome{Result: core.Retry, InDoubt: true}, 5 * time.Second, true},
		"told to wait":       {core.Outcome{Result: core.Retry, Wait: 2 * time.Second}, 2 * time.Second, true},
		"deleted":            {core.Outcome{Result: core.Gone}, never, false},
		"out of bot's reach": {core.Outcome{Result: core.Barred}, never, false},
	} {
		t.Run(name, func(t *testing.T) {
			b := statetest.New(t)
			race, edits := b.RaceUnderWay(), b.Edits()
			c.outcome.Began, c.outcome.Ended = b.Now, b.Now
			b.Must(statetest.ErrorOf(edits.Settle(t.Context(), statetest.ClaimOne(b, edits, 0), c.outcome)))
			b.WantNoneDue(edits.Kind, c.again-time.Millisecond)
			if c.again != never {
				statetest.Settle(b, edits, statetest.ClaimOne(b, edits, time.Millisecond), core.Done)
			}
			b.Now = c.outcome.Ended.Add(2 * time.Minute)
			b.GuessInRace(2, race, "trace")
			if due := b.Due(edits.Kind); (len(due) == 1) != c.followed {
				t.Errorf("after another guess, %v are due", due)
			}
		})
	}
}

func TestResultsArePausedWhenTheirChannelRefusesThem(t *testing.T) {
	b := statetest.New(t)
	b.Configure(setups.Setup{Results: statetest.Channel})
	statetest.Settle(b, b.Edits(), statetest.ClaimOne(b, b.Edits(), 0), core.Barred)
	b.Win(1)
	b.WantNoneDue(b.Edits().Kind, time.Hour)
	if server := b.Configure(setups.Setup{}); !server.Results.Paused {
		t.Errorf("the results are %+v", server.Results)
	}
}
