package guarantees

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// refusedCall is a call that Discord fails however often it is tried.
type refusedCall struct {
	kind  fake.Kind
	fault fake.Fault
	// cause makes the bot call a path that has pathPart.
	cause     *fake.Interaction
	pathPart  string
	wantTries int

	mu    sync.Mutex
	tries []time.Time
}

func (c *refusedCall) tried() []time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.tries)
}

func refuse(w *bottest.World, calls ...*refusedCall) {
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		for _, c := range calls {
			if request.Kind == c.kind && strings.Contains(request.Path, c.pathPart) {
				c.mu.Lock()
				c.tries = append(c.tries, time.Now())
				c.mu.Unlock()
				return c.fault
			}
		}
		return fake.Fault{}
	})
}

// callOfKind prepares, for a new player, the cause of a call.
func callOfKind(w *bottest.World, kind fake.Kind) *refusedCall {
	c, ann := &refusedCall{kind: kind}, w.Admin("ann")
	switch kind {
	case fake.KindPostMessage:
		channel := w.Discord.AddChannel(w.Guild, "recaps")
		c.cause, c.pathPart = ann.Command("wordle-admin setup", fake.ChannelArg("channel", channel)), channel.ID
		return c
	case fake.KindEditReply:
		_, c.cause = aboutToMiss(w, ann)
	case fake.KindFollowup:
		c.cause = ann.Command("wordle challenge", fake.String("word", "crane"))
	default:
		c.cause = ann.Command("memory play")
	}
	c.pathPart = c.cause.Token
	return c
}

// aboutToMiss returns a board with one card up, and a press that does not match it.
func aboutToMiss(w *bottest.World, p *bottest.Player) (*fake.Message, *fake.Interaction) {
	board, card := p.Do("memory play", "size", "huge"), 0
	for bottest.Says(p.Flip(p.Flip(board, card), card+1), "match!") {
		card += 2
	}
	w.Discord.Advance(2 * time.Second)
	return p.Flip(board, card), p.PressCard(board, card+1)
}

// This test is not parallel, so that every goroutine is its own.
func TestDiscordsRefusalsCauseNoCrashStormOrLeak(t *testing.T) {
	w := newWorld(t, noHistory)
	// The stand-in outlasts the check, since its end would close leaked connections.
	before := goleak.IgnoreCurrent()
	running := w.Run(nil)
	var calls []*refusedCall
	for fault, tries := range map[fake.Fault]int{
		{Status: 429, RetryAfter: 300 * time.Millisecond}: 3,
		{Status: 429, RetryAfter: time.Hour}:              1,
		{Status: 500}:                                     3,
		{Code: 10062}:                                     1,
		{Code: 10008}:                                     1,
	} {
		for _, kind := range slices.Repeat([]fake.Kind{fake.KindCallback, fake.KindEditReply, fake.KindFollowup, fake.KindPostMessage}, sized(1, 5)) {
			c := callOfKind(w, kind)
			if c.fault, c.wantTries = fault, tries; kind == fake.KindFollowup && fault.Status == 500 {
				c.wantTries = 1 // A second try could post it twice.
			}
			calls = append(calls, c)
		}
	}

	// A stop ends the painters of earlier misses, which could take over a repaint.
	running.Stop()
	running = w.Run(nil)
	refuse(w, calls...)
	for _, c := range calls {
		must(t, c.cause.Deliver())
	}
	must(t, w.Discord.WaitUntil(w.Context(), func() bool {
		return !slices.ContainsFunc(calls, func(c *refusedCall) bool { return len(c.tried()) == 0 })
	}))
	bottest.Want(t, w.Player("bob").Do("wordle help"), "How to play")
	// A clean stop waits for every try.
	running.Stop()
	goleak.VerifyNone(t, before)

	total := 0
	for _, c := range calls {
		tries := c.tried()
		if total += len(tries); len(tries) != c.wantTries {
			t.Errorf("%s with %+v: %d tries, want %d", c.kind, c.fault, len(tries), c.wantTries)
		}
		for i := 1; i < len(tries); i++ {
			if gap := tries[i].Sub(tries[i-1]); gap < max(c.fault.RetryAfter, 50*time.Millisecond) {
				t.Errorf("%s with %+v: tried again after %s", c.kind, c.fault, gap)
			}
		}
	}
	t.Logf("%d refused calls took %d tries", len(calls), total)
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
	if end := board.Latest(); len(bottest.Showing(end)) > 0 || movesOf(end) != movesOf(board)+1 {
		t.Errorf("the board is left as %s", bottest.Look(end))
	}
}

func TestTheNextPressMendsABoardWhoseRepaintWasRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	running, ann := w.Run(nil), w.Player("ann")
	board, miss := aboutToMiss(w, ann)
	refuse(w, &refusedCall{kind: fake.KindEditReply, fault: fake.Fault{Status: 500}, cause: miss, pathPart: "@original"})
	w.Await(miss)
	running.AwaitOutput("may be out of date")
	w.Discord.SetFaults(nil)
	w.Discord.Advance(2 * time.Second)
	const last = 23
	if next := ann.Flip(board, last); !slices.Equal(bottest.Showing(next), []int{last}) || movesOf(next) != movesOf(board)+1 {
		t.Errorf("the next press shows %s", bottest.Look(next))
	}
}
