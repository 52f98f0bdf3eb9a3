package guarantees

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tilebot/internal/bottest"
	fake "tilebot/internal/fakediscord"
)

// refuser has Discord fail one kind of call, unless it answers someone other than
// ann, and notes when each try came.
type refuser struct {
	mu sync.Mutex
	// tries goes by path, which names the interaction or the channel.
	tries map[string][]time.Time
}

func refuse(w *bottest.World, kind fake.Kind, fault fake.Fault) *refuser {
	r := &refuser{tries: map[string][]time.Time{}}
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Kind != kind || request.Interaction != nil && request.Interaction.User.Username != "ann" {
			return fake.Fault{}
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.tries[request.Path] = append(r.tries[request.Path], time.Now())
		return fault
	})
	return r
}

// route is a kind of call, and a way to have the bot make one.
type route struct {
	kind fake.Kind
	// prepare runs before Discord begins to refuse, and returns what causes the call.
	prepare func(w *bottest.World) *fake.Interaction
}

var routes = []route{
	{fake.KindCallback, func(w *bottest.World) *fake.Interaction { return w.Player("ann").Command("memory play") }},
	{fake.KindEditReply, func(w *bottest.World) *fake.Interaction {
		_, miss := aboutToMiss(w, w.Player("ann"))
		return miss
	}},
	{fake.KindFollowup, func(w *bottest.World) *fake.Interaction {
		return w.Player("ann").Command("wordle challenge", fake.String("word", "crane"))
	}},
	{fake.KindPostMessage, func(w *bottest.World) *fake.Interaction {
		return w.Admin("ann").Command("wordle-admin setup", fake.ChannelArg("channel", w.Discord.AddChannel(w.Guild, "recaps")))
	}},
}

// aboutToMiss returns a board with one card up, and a press that does not match it.
func aboutToMiss(w *bottest.World, p *bottest.Player) (*fake.Message, *fake.Interaction) {
	for {
		board := p.Do("memory play", "size", "small")
		if p.Flip(board, 0); says(p.Flip(board, 1), "match!") {
			continue
		}
		w.Discord.Advance(2 * time.Second)
		p.Flip(board, 0)
		return board, press(p, board, 1)
	}
}

// This test is not parallel, so that every goroutine is its own.
func TestDiscordsRefusalsCauseNoCrashStormOrLeak(t *testing.T) {
	before := goleak.IgnoreCurrent()
	var refusals sync.WaitGroup
	for _, c := range []struct {
		fault fake.Fault
		tries int
	}{
		{fake.Fault{Status: 429, RetryAfter: 300 * time.Millisecond}, 3},
		{fake.Fault{Status: 429, RetryAfter: time.Hour, Global: true}, 1},
		{fake.Fault{Status: 500}, 3},
		{fake.Fault{Code: 10062}, 1},
		{fake.Fault{Code: 10008}, 1},
	} {
		for _, route := range routes {
			want := c.tries
			if route.kind == fake.KindFollowup && c.fault.Status == 500 {
				want = 1 // A second try could post it twice.
			}
			refusals.Go(func() {
				name := fmt.Sprint(route.kind, " ", max(c.fault.Status, c.fault.Code), " ", c.fault.RetryAfter)
				t.Run(name, func(t *testing.T) { wantTries(t, route, c.fault, want) })
			})
		}
	}
	refusals.Wait()
	goleak.VerifyNone(t, before)
}

// wantTries has Discord refuse some calls on a route, and counts the tries of each.
func wantTries(t *testing.T, route route, fault fake.Fault, want int) {
	w := newWorld(t, noHistory)
	// The causes are prepared on a bot of their own, whose stop waits for its repaints.
	running := w.Run(nil)
	causes := make([]*fake.Interaction, sized(2, 10))
	for i := range causes {
		causes[i] = route.prepare(w)
	}
	running.Stop()

	running = w.Run(nil)
	refuser := refuse(w, route.kind, fault)
	must(t, w.Discord.Deliver(causes...))
	must(t, w.Discord.WaitUntil(w.Context(), func() bool {
		refuser.mu.Lock()
		defer refuser.mu.Unlock()
		return len(refuser.tries) >= len(causes)
	}))
	bottest.Want(t, w.Player("bob").Do("wordle help"), "How to play")
	running.Stop()
	for _, tries := range refuser.tries {
		if len(tries) != want || len(refuser.tries) != len(causes) {
			t.Errorf("%s: %d calls for %d causes; one was tried %d times, want %d", route.kind, len(refuser.tries), len(causes), len(tries), want)
		}
		for i := 1; i < len(tries); i++ {
			if gap := tries[i].Sub(tries[i-1]); gap < max(fault.RetryAfter, 50*time.Millisecond) {
				t.Errorf("%s: tried again after %s", route.kind, gap)
			}
		}
	}
}

func TestAMissTurnsBackThoughTheAnswerToItsPaintWasLost(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	running := w.Run(nil)
	board, miss := aboutToMiss(w, w.Player("ann"))
	var once sync.Once
	w.Discord.SetFaults(func(request fake.Request) (fault fake.Fault) {
		if request.Interaction == miss {
			once.Do(func() { fault = fake.Fault{Status: 500, AfterEffect: true} })
		}
		return fault
	})
	w.Await(miss)
	running.Stop()
	if end := board.Latest(); len(bottest.Showing(end)) > 0 || movesOf(end) != 2 {
		t.Errorf("the board is left as %s", look(end))
	}
}

func TestTheNextPressMendsABoardWhoseRepaintWasRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	running, ann := w.Run(nil), w.Player("ann")
	board, miss := aboutToMiss(w, ann)
	refuse(w, fake.KindEditReply, fake.Fault{Status: 500})
	w.Await(miss)
	awaitPrinted(t, running, "may be out of date", 1)
	w.Discord.SetFaults(nil)
	w.Discord.Advance(2 * time.Second)
	if next := ann.Flip(board, 2); !slices.Equal(bottest.Showing(next), []int{2}) || movesOf(next) != 2 {
		t.Errorf("the next press shows %s", look(next))
	}
}
