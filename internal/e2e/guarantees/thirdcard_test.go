package guarantees

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// stampede presses six cards at once on each of some boards, with two processes
// on one Redis and paints that land out of order. It returns what went wrong.
func stampede(t *testing.T, boards int, redisURL string) (faults []string) {
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{RoundRobin: true}})
	env := []string{"REDIS_URL=" + redisURL, "TILEBOT_MISS_SECONDS=1"}
	bots := []*bottest.Bot{w.Start(env...), w.Start(env...)}
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(2, 2))
	w.Discord.SetFaults(func(fake.Request) fake.Fault {
		mu.Lock()
		defer mu.Unlock()
		return fake.Fault{Delay: time.Duration(random.IntN(30)) * time.Millisecond}
	})

	const wave = 10
	var players []*bottest.Player
	var messages []*fake.Message
	// taken counts, for each board, the presses that were answered with a paint.
	taken := make([]int, boards)
	for first := 0; first < boards; first += wave {
		var deals, presses []*fake.Interaction
		for range wave {
			players = append(players, w.Player("player"))
			deals = append(deals, players[len(players)-1].Command("memory play"))
		}
		for i, deal := range w.AtOnce(deals...) {
			messages = append(messages, deal.Message)
			for card := range 6 {
				presses = append(presses, players[first+i].PressCard(deal.Message, card))
			}
		}
		for i, answer := range w.AtOnce(presses...) {
			if answer.Callback == fake.CallbackUpdate || len(answer.Edits) > 0 {
				taken[first+i/6]++
			}
		}
	}
	// A clean stop waits for every repaint.
	for _, bot := range bots {
		bot.Stop()
	}
	w.Discord.SetFaults(nil)
	w.Start(env...)
	for i, board := range messages {
		if slices.ContainsFunc(board.Versions(), func(m *fake.Message) bool { return len(bottest.Showing(m)) > 2 }) {
			faults = append(faults, fmt.Sprintf("board %d showed a third card", i))
		}
		shown, stored := bottest.Look(board.Latest()), players[i].Do("memory play")
		if shown != bottest.Look(stored) {
			faults = append(faults, fmt.Sprintf("board %d shows\n%s\nbut is stored as\n%s", i, shown, bottest.Look(stored)))
		}
		// Presses made together come to some matches and at most one miss, and each
		// press that was taken is one of their cards.
		pairs, moves, isBoard := bottest.Tally(stored)
		if !isBoard || moves > pairs+1 || taken[i] > 2*moves {
			faults = append(faults, fmt.Sprintf("board %d took %d presses for %d moves and %d pairs", i, taken[i], moves, pairs))
		}
	}
	return faults
}

func TestSixPressesAtOnceNeverAddAThirdCard(t *testing.T) {
	boards := slow.Size(20, 200)
	for _, fault := range stampede(t, boards, redistest.Start(t).URL()) {
		t.Error(fault)
	}
}

func TestWithoutWatchSixPressesAtOnceGoWrong(t *testing.T) {
	slow.Test(t)
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	proxy.SwallowWatch(true)
	proxy.SetLatency(5 * time.Millisecond)
	faults := stampede(t, 20, proxy.URL())
	if t.Logf("%d faults on 20 boards", len(faults)); len(faults) == 0 {
		t.Error("the check passes without WATCH, so it proves nothing")
	}
}
