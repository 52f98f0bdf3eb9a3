package together_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/ruletest"
)

var (
	noon, second = ruletest.Noon, ruletest.Second
	ann, bob, cy = ruletest.Ann, ruletest.Bob, ruletest.Cy
)

func gameOf(members ...together.Member) together.SharedGame {
	game := ruletest.Begun(1, noon)
	for _, member := range members {
		game.Sit(member)
	}
	return game
}

func TestWhenAGameTakesMoves(t *testing.T) {
	timed, ended, used := gameOf(), gameOf(), gameOf()
	timed.Deadline, ended.Ended = second(60), second(30)
	used.Touch(second(10))
	used.Touch(second(5))
	const day = 24 * 60 * 60
	for name, c := range map[string]struct {
		game together.SharedGame
		at   int
		want error
	}{
		"no game":                      {together.SharedGame{Touched: noon}, 0, together.ErrExpired},
		"within a day of its use":      {used, day + 9, nil},
		"a day after":                  {used, day + 10, together.ErrExpired},
		"before the deadline":          {timed, 59, nil},
		"at the deadline":              {timed, 60, together.ErrOver},
		"made before an end, but late": {ended, 29, together.ErrOver},
	} {
		if got := c.game.Admit(second(c.at)); !errors.Is(got, c.want) || c.game.Live(second(c.at)) != (c.want == nil) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAGameClosesAtItsDeadlineUnlessItHasEnded(t *testing.T) {
	for name, c := range map[string]struct{ ended, closed, want time.Time }{
		"too early":     {time.Time{}, second(59), time.Time{}},
		"late":          {time.Time{}, second(90), second(60)},
		"ended already": {second(30), second(90), second(30)},
	} {
		game := gameOf()
		game.Deadline, game.Ended = second(60), c.ended
		if game.Close(c.closed); !game.Ended.Equal(c.want) {
			t.Errorf("%s: it ended at %s, want %s", name, game.Ended, c.want)
		}
	}
}

func TestEachMemberHasOneSeat(t *testing.T) {
	game := gameOf(ann, bob, cy, bob)
	if game.Sit(cy) != 2 || game.Seat(9) != -1 || !slices.Equal(game.Seats(), []ids.Player{1, 2, 3}) {
		t.Errorf("the members are %v", game.Members)
	}
	// A transaction may try several moves on one value.
	one, other := game, game
	one.Sit(together.Member{ID: 4})
	if other.Sit(together.Member{ID: 5}); one.Seat(4) != 3 {
		t.Errorf("a seat in a copy has made the members %v", one.Members)
	}
}

func TestAForgottenMembersSeatIsNobodys(t *testing.T) {
	before := gameOf(ann, bob)
	game := before
	game.Forget(cy.ID, noon)
	game.Forget(ann.ID, noon)
	if !slices.Equal(game.Members, []together.Member{{}, bob}) || game.Seat(0) != -1 || before.Members[0] != ann {
		t.Errorf("the members are %v, and were %v", game.Members, before.Members)
	}
	if game.Sit(ann) != 2 || !slices.Equal(game.Seats(), []ids.Player{bob.ID, ann.ID}) {
		t.Errorf("once she is back, the members are %v", game.Members)
	}
}

func TestABoardKeepsEveryNeedThatAnyoneHasHad(t *testing.T) {
	game := gameOf()
	for _, needs := range []together.Needs{{Contrast: true}, {Text: true}, {}} {
		game.Shared().Allow(needs)
	}
	if !game.Needs.Contrast || !game.Needs.Text {
		t.Errorf("got %+v", game.Needs)
	}
}

func TestOnlyOneGameFollowsAnother(t *testing.T) {
	followed, gets := ruletest.Must(gameOf().Follow(0, 2, noon)), ruletest.WantRefusal[together.SharedGame]
	gets(t, together.ErrFollowed)(followed.Follow(0, 3, noon))
	gets(t, together.ErrExpired)(gameOf().Follow(0, 2, noon.Add(24*time.Hour)))
	if next := ruletest.Must(followed.Follow(2, 3, noon)).Next; next != 3 {
		t.Errorf("game %d follows in place of the second", next)
	}
}

func TestTiesShareARank(t *testing.T) {
	results := gameOf(ann, bob, cy, together.Member{ID: 4, Name: "di"}).Results()
	for seat, points := range []int{1, 5, 5, 2} {
		results[seat].Points = points
	}
	outcome := together.Outcome{Results: together.Rank(results, together.ByPoints)}
	ruletest.WantOutcome(t, outcome, "1. bob 5", "1. cy 5", "3. di 2", "4. ann 1")
}

func TestAGameCountsForLeaderboardsFromTwoPlayers(t *testing.T) {
	twice := gameOf(ann)
	twice.Forget(ann.ID, noon)
	twice.Sit(ann)
	for name, c := range map[string]struct {
		game together.SharedGame
		want bool
	}{"one": {gameOf(ann), false}, "two": {gameOf(ann, bob), true}, "one in two seats": {twice, false}} {
		if got := (together.Outcome{Results: c.game.Results()}).Ranked(); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
