package shared_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/boards"
)

func TestADuelDoesNotDecideAPlayersHomeServer(t *testing.T) {
	b := statetest.New(t)
	b.Accept(2, b.Invite(1, 2))
	if host, guest := b.Record(1), b.Record(2); host.Home != 0 || guest.Home != 0 {
		t.Errorf("their homes are %d and %d", host.Home, guest.Home)
	}
}

func TestADuelCountsOnceForWhoeverDeletedTheirDataInItAndCameBack(t *testing.T) {
	b := statetest.New(t)
	duel := b.Invite(1, 2)
	b.Accept(2, duel)
	b.Must(b.Erase(t.Context(), b.By(2)))
	b.Pass(time.Second)
	b.Win(2)
	b.ClearDuel(2, duel)
	b.SweepAll()
	if won, lost := b.Record(2).Memory.Won, b.Record(1).Memory.Lost; won != 1 || lost != 1 {
		t.Errorf("it counts as %d wins and %d losses", won, lost)
	}
}

func TestAGameOfAModeThatThisReleaseLacksWaitsForOneThatHasIt(t *testing.T) {
	for waited, played := range map[time.Duration]int{time.Hour: 1, 2 * statetest.Day: 0} {
		b := statetest.New(t)
		race, all := b.RaceUnderWay(), b.Modes
		b.Modes, b.Forgetting.Modes = nil, nil
		b.Must(b.Erase(t.Context(), b.By(2)))
		b.Pass(waited)
		b.SweepAll()

		b.Modes = all
		b.Pass(time.Minute)
		b.SweepAll()
		stored, err := boards.Races.Game(t.Context(), b.Games, race)
		if b.Must(err); !slices.Equal(stored.Seats(), []ids.Player{1}) || !stored.Game(0).Won() {
			t.Errorf("after %s the race is %+v", waited, stored)
		}
		if got := b.Record(1).Together.Tallies[wordle.RaceGame].Played; got != played {
			t.Errorf("after %s it has counted %d times", waited, got)
		}
		if record := b.Stored(fmt.Sprintf("game:%d:%d", race.Channel, race.ID)); !strings.Contains(record, `"counted":true`) {
			t.Errorf("after %s it is kept for good: %s", waited, record)
		}
	}
}
