package recaps_test

import (
	"testing"
	"time"

	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/core"
	"tilebot/state/setups"
)

func TestARecapIsTriedAgainOnItsOwnDayAndPausedWhenRefused(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	duty := b.DailyRecaps()
	b.Now = b.Configure(setups.Setup{Channel: 70}).Recap.Next
	first, doubted := statetest.ClaimOne(b, duty, 0), b.Now
	b.Must(statetest.ErrorOf(duty.Settle(t.Context(), first, core.Outcome{Result: core.Retry, InDoubt: true, Began: b.Now, Ended: b.Now})))
	again := statetest.ClaimOne(b, duty, 5*time.Second)
	if again.Date != first.Date || !again.Doubted.Equal(doubted) || again.Sections[0].ServerStreak != 1 {
		t.Errorf("the second try is %+v", again)
	}
	b.Now = b.Today().End(time.UTC)
	if result := statetest.Settle(b, duty, again, core.Retry); result != core.Missed {
		t.Errorf("once its day is over, a retry has the result %d", result)
	}
	statetest.Settle(b, duty, statetest.ClaimOne(b, duty, recap.DefaultHour*time.Hour), core.Barred)
	b.WantNoneDue(duty.Kind, 9*statetest.Day)
}

func TestTheChampionsRoleFollowsTheWinnerWhoIsListed(t *testing.T) {
	b := statetest.New(t)
	duty := b.RoleChanges()
	wantChange := func(after time.Duration, want recap.RoleChange, result core.Result) {
		t.Helper()
		change := statetest.ClaimOne(b, duty, after)
		statetest.WantSame(t, "changes", want, change.RoleChange)
		statetest.Settle(b, duty, change, result)
	}
	b.Win(1)
	b.Win(2)
	b.Pass(statetest.Day)
	b.Win(1)
	b.Pass(25 * statetest.Day)
	b.Configure(setups.Setup{Champion: 5})
	wantChange(0, recap.RoleChange{Role: 5, Player: 1, Give: true}, core.Retry)
	b.WantNoneDue(duty.Kind, time.Second)
	wantChange(time.Minute, recap.RoleChange{Role: 5, Player: 1, Give: true}, core.Done)

	b.Must(statetest.ErrorOf(b.Hide(t.Context(), b.By(9), 1)))
	wantChange(0, recap.RoleChange{Role: 5, Player: 1}, core.Done)
	wantChange(0, recap.RoleChange{Role: 5, Player: 2, Give: true}, core.Barred)
	b.WantNoneDue(duty.Kind, statetest.Day)
}

func TestASeasonBelongsToThePuzzleThatWasTheDefault(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	b.Pass(statetest.Day)
	b.Configure(setups.Setup{Puzzle: wordle.English6})
	if puzzle, err := b.Copy().SeasonPuzzle(t.Context(), statetest.Server, b.Today().Month()); err != nil || puzzle != wordle.English5 {
		t.Errorf("the season is of %q: %v", puzzle, err)
	}
}
