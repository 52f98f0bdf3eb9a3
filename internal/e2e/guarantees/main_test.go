// Package guarantees checks what docs/guarantees.md promises, by playing through
// the stand-in for Discord. It has only tests.
package guarantees

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

var (
	long = flag.Bool("long", false, "run at the length that docs/guarantees.md reports")
	seed = flag.Uint64("seed", 1, "seed of the presses, delays and moments of death")
)

func TestMain(m *testing.M) { bottest.Main(m) }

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
	return bottest.New(t, fake.Options{
		Deadline: time.Minute, TokenLife: time.Minute, NoHistory: !history, Gateway: fake.GatewayOptions{RoundRobin: true},
	})
}

const withHistory, noHistory = true, false

// playing returns a world in which a bot runs on the embedded store.
func playing(t *testing.T) *bottest.World {
	t.Helper()
	w := newWorld(t, withHistory)
	w.Run(nil)
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// answersTo delivers interactions back to back, and returns their answers.
func answersTo(t *testing.T, w *bottest.World, interactions ...*fake.Interaction) []fake.Answer {
	t.Helper()
	must(t, w.Discord.Deliver(interactions...))
	answers := make([]fake.Answer, len(interactions))
	for i, interaction := range interactions {
		answers[i] = w.Await(interaction)
	}
	return answers
}

func press(p *bottest.Player, board *fake.Message, card int) *fake.Interaction {
	return p.Press(board, board.Buttons()[card].CustomID)
}

func click(t *testing.T, p *bottest.Player, m *fake.Message, label string) *fake.Interaction {
	t.Helper()
	return p.Press(m, bottest.Button(t, m, label))
}

// wantPrivate fails the test unless only its player sees m, and it has every part.
func wantPrivate(t *testing.T, m *fake.Message, parts ...string) {
	t.Helper()
	if bottest.Want(t, m, parts...); !m.Ephemeral() {
		t.Fatalf("everyone sees:\n%s", m.Text())
	}
}

func says(m *fake.Message, text string) bool { return m != nil && strings.Contains(m.Text(), text) }
