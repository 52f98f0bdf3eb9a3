package shared_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/boards"
)

func TestAPlayerHostsOnlySoManyGamesUnderWay(t *testing.T) {
	const most = 25
	b := statetest.New(t)
	oneMore := func() error {
		action := b.By(1)
		return b.Host(t.Context(), action, player.HostedGame{Game: together.Ref{ID: action.ID}})
	}
	race := b.RaceUnderWay()
	for range most - 1 {
		b.Invite(1, 2)
	}
	b.Pass(time.Minute)
	b.Must(b.Erase(t.Context(), b.By(1)))
	if err := oneMore(); !errors.Is(err, player.HostingFullError{Limit: most}) {
		t.Errorf("past the limit, and after a deletion, a game gave %v", err)
	}
	b.GuessInRace(2, race, "crane")
	b.Must(oneMore())
}

func TestAGameLastsUntilItIsCountedAndThenExpires(t *testing.T) {
	b := statetest.New(t)
	key := "game:800:" + b.RaceUnderWay().ID.Text()
	for _, expires := range []bool{false, true} {
		b.Must(b.Settle(t.Context(), b.Now))
		if left := b.Life(key); (left > 0) != expires {
			t.Errorf("at %s, the race has %s left", b.Now, left)
		}
		b.Pass(wordle.RaceLasts)
	}
}

func TestAGameOfOneModeIsNoneOfAnother(t *testing.T) {
	b := statetest.New(t)
	race := b.RaceUnderWay()
	before := b.Stored("game:800:" + race.ID.Text())
	coop, err := boards.Coops.Move(t.Context(), b.Games, b.By(1), race, func(coop wordle.Coop) (wordle.Coop, error) { return coop, nil })
	if !errors.Is(err, together.ErrExpired) || coop.ID != 0 || b.Stored("game:800:"+race.ID.Text()) != before {
		t.Errorf("a race was played as %+v: %v", coop, err)
	}
}

func TestTheJobsOfAGameThatHasGoneEnd(t *testing.T) {
	b := statetest.New(t)
	b.Delete("game:800:" + b.RaceUnderWay().ID.Text())
	b.Must(b.Erase(t.Context(), b.By(1)))
	b.Pass(wordle.RaceLasts)
	b.Must(b.Settle(t.Context(), b.Now))
	if keys := fmt.Sprint(b.Keys()); strings.Contains(keys, "count:") || strings.Contains(keys, "forget:") || strings.Contains(keys, ":game:") {
		t.Errorf("the store holds %s", keys)
	}
}
