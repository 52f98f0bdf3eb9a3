package ruletest

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
)

// Noon is when games begin.
var Noon = time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)

// The members of a channel.
var (
	Ann = together.Member{ID: 1, Name: "ann"}
	Bob = together.Member{ID: 2, Name: "bob"}
	Cy  = together.Member{ID: 3, Name: "cy"}
)

// Second returns the time that many seconds after noon.
func Second(n int) time.Time { return Noon.Add(time.Duration(n) * time.Second) }

// Begun returns the start of a game that is asked for at that time.
func Begun(id ids.Action, at time.Time) together.SharedGame {
	return together.SharedGame{Ref: together.Ref{Channel: 200, ID: id}, Server: 100, Touched: at}
}

// Must returns a game whose move has to count.
func Must[G any](game G, err error) G {
	if err != nil {
		panic(err)
	}
	return game
}

// WantRefusal returns a check of what a move has returned. A nil want is for a move that counts.
func WantRefusal[G any](t *testing.T, want error) func(G, error) {
	return func(_ G, got error) {
		t.Helper()
		if !errors.Is(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

// WantOutcome takes lines of rank, name and points, with a star for a win.
func WantOutcome(t *testing.T, outcome together.Outcome, want ...string) {
	t.Helper()
	var got []string
	for _, r := range outcome.Results {
		got = append(got, fmt.Sprintf("%d. %s %d%s", r.Rank, r.Name, r.Points, map[bool]string{true: "*"}[r.Won]))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the outcome is %q, want %q", got, want)
	}
}

// AnyMember returns Ann, Bob or Cy.
func AnyMember(t *rapid.T) together.Member {
	return rapid.SampledFrom([]together.Member{Ann, Bob, Cy}).Draw(t, "member")
}

// Clock moves on by steps that land on and beside a rule's boundaries.
type Clock struct {
	Now   time.Time
	steps []time.Duration
}

// NewClock returns one that shows noon.
func NewClock(steps ...time.Duration) Clock { return Clock{Noon, steps} }

// AnyPress lets time pass, and returns when a press that arrives now was made.
func (c *Clock) AnyPress(t *rapid.T) time.Time {
	c.Now = c.Now.Add(rapid.SampledFrom(c.steps).Draw(t, "pause"))
	lateness := rapid.SampledFrom([]time.Duration{0, 0, 0, time.Millisecond, 2 * time.Second})
	return c.Now.Add(-lateness.Draw(t, "lateness"))
}

// Move makes a move, and reports whether it counted. A transaction may run a move twice on
// one value, so that value must stay as it was; and a refusal must hand it back.
func Move[G any](t *rapid.T, game *G, play func(G) (G, error)) bool {
	before := fmt.Sprintf("%+v", *game)
	after, err := play(*game)
	if fmt.Sprintf("%+v", *game) != before || err != nil && fmt.Sprintf("%+v", after) != before {
		t.Fatalf("a move (%v) has changed the game that it was made on: %s", err, before)
	}
	*game = after
	return err == nil
}
