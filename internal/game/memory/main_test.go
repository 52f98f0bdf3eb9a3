package memory_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/memory"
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

const missShows = 1500 * time.Millisecond

var noon = time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)

func anyTable(t *rapid.T) memory.Table {
	size := rapid.SampledFrom(memory.Sizes()).Draw(t, "size")
	return memory.Shuffle(size, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "shuffle"), 0)))
}

func anyLook(t *rapid.T) memory.Look {
	return memory.Look{Shift: rapid.IntRange(0, 1023).Draw(t, "shift"), Text: rapid.Bool().Draw(t, "text")}
}

// anyCard favours the twin of a card that is up, so that games get finished, and
// strays off both ends of the table.
func anyCard(t *rapid.T, table memory.Table) memory.Card {
	if table.First != memory.None && rapid.Bool().Draw(t, "recalls") {
		return twin(table, table.First)
	}
	return memory.Card(rapid.IntRange(-1, len(table.Faces)).Draw(t, "card"))
}

func twin(table memory.Table, card memory.Card) memory.Card {
	for other, face := range table.Faces {
		if memory.Card(other) != card && face == table.Faces[card] {
			return memory.Card(other)
		}
	}
	return memory.None
}

// clock moves on by steps that land on and beside the rules' boundaries.
type clock struct{ now time.Time }

// anyPress lets time pass, and returns when a press that arrives now was made.
func (c *clock) anyPress(t *rapid.T) time.Time {
	steps := []time.Duration{missShows, 0, missShows - time.Millisecond, time.Millisecond, 4 * time.Second, memory.IdleLimit}
	c.now = c.now.Add(rapid.SampledFrom(steps).Draw(t, "pause"))
	return c.now.Add(-rapid.SampledFrom([]time.Duration{0, 0, 0, time.Millisecond, 2 * time.Second}).Draw(t, "lateness"))
}

// rarely is true about once in n draws. rapid favours the ends of a range.
func rarely(t *rapid.T, n int, label string) bool { return rapid.IntRange(0, n).Draw(t, label) == n/2 }
