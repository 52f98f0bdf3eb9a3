package together_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/together"
)

var (
	long = flag.Bool("long", false, "check each property on 5,000 sequences, not 100")
	seed = flag.Uint64("seed", 1, "seed of the sequences; 0 picks one at random")
)

func TestMain(m *testing.M) {
	flag.Parse()
	settings := map[string]string{"rapid.seed": strconv.FormatUint(*seed, 10), "rapid.nofailfile": "true", "rapid.steps": "60"}
	if *long {
		settings["rapid.checks"] = "5000"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	noon         = time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)
	ann, bob, cy = together.Member{ID: 1, Name: "ann"}, together.Member{ID: 2, Name: "bob"}, together.Member{ID: 3, Name: "cy"}
	// misses are valid guesses for the word that every game here has, which is CRANE.
	misses = []string{"speed", "think", "trace", "grace", "brace", "crave", "craze", "crate", "nacre", "eerie", "moist", "canna"}
)

func second(n int) time.Time { return noon.Add(time.Duration(n) * time.Second) }

// begun returns the start of a game that is asked for at that time.
func begun(id uint64, at time.Time) together.SharedGame {
	return together.SharedGame{Ref: together.Ref{Channel: 200, ID: id}, Server: 100, Touched: at}
}

// must returns a game whose move has to count.
func must[G any](game G, err error) G {
	if err != nil {
		panic(err)
	}
	return game
}

func wantRefusal[G any](t *testing.T, want error) func(G, error) {
	return func(_ G, got error) {
		t.Helper()
		if !errors.Is(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

// wantOutcome takes lines of rank, name and points, with a star for a win.
func wantOutcome(t *testing.T, outcome together.Outcome, want ...string) {
	t.Helper()
	var got []string
	for _, r := range outcome.Results {
		got = append(got, fmt.Sprintf("%d. %s %d%s", r.Rank, r.Name, r.Points, map[bool]string{true: "*"}[r.Won]))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the outcome is %q, want %q", got, want)
	}
}

func anyMember(t *rapid.T) together.Member {
	return rapid.SampledFrom([]together.Member{ann, bob, cy}).Draw(t, "member")
}

// anyWord now and then returns the answer, or a word that cannot count.
func anyWord(t *rapid.T) string {
	return rapid.SampledFrom(slices.Concat(misses, []string{"crane", "zzzzz", "cat"})).Draw(t, "word")
}

// clock moves on by steps that land on and beside a rule's boundaries.
type clock struct {
	now   time.Time
	steps []time.Duration
}

// anyPress lets time pass, and returns when a press that arrives now was made.
func (c *clock) anyPress(t *rapid.T) time.Time {
	c.now = c.now.Add(rapid.SampledFrom(c.steps).Draw(t, "pause"))
	return c.now.Add(-rapid.SampledFrom([]time.Duration{0, 0, 0, time.Millisecond, 2 * time.Second}).Draw(t, "lateness"))
}

// move makes a move, and reports whether it counted. A transaction may run a move twice on
// one value, so that value must stay as it was; and a refusal must hand it back.
func move[G any](t *rapid.T, game *G, play func(G) (G, error)) bool {
	before := fmt.Sprintf("%+v", *game)
	after, err := play(*game)
	if fmt.Sprintf("%+v", *game) != before || err != nil && fmt.Sprintf("%+v", after) != before {
		t.Fatalf("a move (%v) has changed the game that it was made on: %s", err, before)
	}
	*game = after
	return err == nil
}
