// Package guarantees checks what docs/guarantees.md promises, by playing through
// the stand-in for Discord. It has only tests.
package guarantees

import (
	"flag"
	"math/rand/v2"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

var (
	long = flag.Bool("long", false, "run at the length that docs/guarantees.md reports")
	seed = flag.Uint64("seed", 1, "seed of the presses, delays and moments of death")
)

func TestMain(m *testing.M) { bottest.Main(m, 2) }

// sized picks a test's size by the -long flag.
func sized(brief, full int) int {
	if *long {
		return full
	}
	return brief
}

// seeded returns one of the seed's independent streams.
func seeded(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

// newWorld returns a stand-in that waits for a slow machine, and that shares
// interactions out among the bots. One without history keeps no earlier versions
// of messages, and does not check their bodies, which takes longer than playing.
func newWorld(t *testing.T, history bool) *bottest.World {
	t.Helper()
	return bottest.NewPatient(t, fake.Options{NoHistory: !history, Gateway: fake.GatewayOptions{RoundRobin: true}})
}

const withHistory, noHistory = true, false

var must = bottest.Must

// serving returns a world in which the real program runs, and is held to Discord's deadline.
func serving(t *testing.T, env ...string) *bottest.World {
	t.Helper()
	w := bottest.New(t, fake.Options{})
	w.Start(env...)
	return w
}

// onEachStore runs a test with the setting that selects each kind of store.
func onEachStore(t *testing.T, test func(t *testing.T, store string)) {
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(t, "REDIS_URL=")
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(t, "REDIS_URL="+redistest.Start(t).URL())
	})
}
