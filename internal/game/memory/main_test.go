package memory_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/memory"
	"tilebot/internal/testkit/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m, 100) }

const missShows = 1500 * time.Millisecond

var (
	noon, second = ruletest.Noon, ruletest.Second
	ann, bob, cy = ruletest.Ann, ruletest.Bob, ruletest.Cy
)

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

func newClock() ruletest.Clock {
	return ruletest.NewClock(missShows, 0, missShows-time.Millisecond, time.Millisecond, 4*time.Second, memory.IdleLimit)
}

// rarely is true about once in n draws. rapid favours the ends of a range.
func rarely(t *rapid.T, n int, label string) bool { return rapid.IntRange(0, n).Draw(t, label) == n/2 }
