package guarantees

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"tilebot/internal/testkit/bottest"
)

// fleet is the processes of one bot, which die together and are started again.
type fleet struct {
	t   *testing.T
	w   *bottest.World
	env []string

	bots                []*bottest.Bot
	startTakes          time.Duration
	kills, startsKilled int
}

func startFleet(t *testing.T, w *bottest.World, processes int, env ...string) *fleet {
	f := &fleet{t: t, w: w, env: env, bots: make([]*bottest.Bot, processes)}
	w.Command(nil) // The build is no part of a start.
	f.start()
	return f
}

func (f *fleet) start() {
	// A dead process's connection would be given its share of the interactions.
	must(f.t, f.w.Discord.Gateway().WaitReady(f.w.Context(), 0))
	for i := range f.bots {
		began := time.Now()
		f.bots[i] = f.w.Start(f.env...)
		f.startTakes = time.Since(began)
	}
}

func (f *fleet) kill() {
	for _, bot := range f.bots {
		bot.Kill()
	}
	f.kills++
}

// restart follows a kill. Every fourth time, a start is killed first.
func (f *fleet) restart(random *rand.Rand) {
	if f.kills%4 == 1 {
		starting := f.w.Launch(f.w.Command(f.env))
		time.Sleep(time.Duration(random.Float64() * float64(f.startTakes)))
		starting.Kill()
		f.startsKilled++
	}
	f.start()
}

func (f *fleet) String() string {
	return fmt.Sprintf("%d kills under load and %d during a start", f.kills, f.startsKilled)
}
