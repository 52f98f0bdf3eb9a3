package guarantees

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// slowBoard is a solo game or a duel whose paints are delayed.
type slowBoard struct {
	players []*bottest.Player
	// first is the message as first sent.
	first *fake.Message
}

func (b slowBoard) solo() bool { return len(b.players) == 1 }

// play presses buttons of whatever the message shows, without waiting for answers.
func (b slowBoard) play(ctx context.Context, random *rand.Rand) error {
	var presses []*fake.Interaction
	for range 4 + random.IntN(5) {
		board := b.first.Latest()
		buttons := board.Buttons()
		if !b.solo() || random.IntN(3) > 0 {
			buttons = bottest.Cards(board)
		}
		interaction := b.players[random.IntN(len(b.players))].Forge(board, buttons[random.IntN(len(buttons))].CustomID)
		if err := interaction.Deliver(); err != nil {
			return err
		}
		presses = append(presses, interaction)
		time.Sleep(time.Duration(random.IntN(900)) * time.Millisecond)
	}
	for _, interaction := range presses {
		if _, err := interaction.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// stored has a bot draw the game afresh, without changing it.
func (b slowBoard) stored() *fake.Message {
	if b.solo() {
		return b.players[0].Do("memory play")
	}
	return b.players[1].Click(b.first, "Accept")
}

// wentBack reports whether a paint of a solo board landed after a later one.
func (b slowBoard) wentBack() bool {
	reached := map[string]int{}
	return b.solo() && slices.ContainsFunc(b.first.Versions(), func(m *fake.Message) bool {
		deal := m.Buttons()[0].CustomID
		reached[deal] = max(reached[deal], flipsOf(m))
		return flipsOf(m) < reached[deal]
	})
}

func TestBoardsEndAsStoredHoweverLateTheirPaintsLand(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w, store := newWorld(t, withHistory), "REDIS_URL="+redistest.Start(t).URL()
	bots := []*bottest.Bot{w.Start(store), w.Start(store)}
	boards := make([]slowBoard, sized(32, 600))
	for i := range boards {
		ann := w.Player("ann")
		if i%4 > 0 {
			boards[i] = slowBoard{[]*bottest.Player{ann}, ann.Do("memory play", "size", "small")}
			continue
		}
		bob := w.Player("bob")
		boards[i] = slowBoard{[]*bottest.Player{ann, bob}, ann.Invite(bob)}
		bob.Click(boards[i].first, "Accept")
	}

	var mu sync.Mutex
	delays := seeded(len(boards))
	w.Discord.SetFaults(func(fake.Request) fake.Fault {
		mu.Lock()
		defer mu.Unlock()
		return fake.Fault{Delay: time.Duration(delays.Int64N(int64(2 * time.Second)))}
	})
	group, ctx := errgroup.WithContext(t.Context())
	group.SetLimit(100)
	for i, board := range boards {
		group.Go(func() error { return board.play(ctx, seeded(i)) })
	}
	must(t, group.Wait())
	// A clean stop waits for every repaint.
	for _, bot := range bots {
		bot.Stop()
	}
	w.Discord.SetFaults(nil)

	w.Start(store)
	paints, wentBack, wrong := 0, 0, 0
	for i, board := range boards {
		end := board.first.Latest()
		if paints += end.Version; board.wentBack() {
			wentBack++
		}
		if shown, stored := bottest.Look(end), bottest.Look(board.stored()); shown != stored {
			wrong++
			t.Errorf("board %d shows\n%s\nbut is stored as\n%s", i, shown, stored)
		}
	}
	t.Logf("%d boards, %d paints; %d boards had a paint land after a later one, and %d ended wrong", len(boards), paints, wentBack, wrong)
	if wentBack == 0 {
		t.Error("no paint landed out of order")
	}
}

func TestPaintersDoNotPileUpInALongGame(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	bot := w.Start()
	ann := w.Player("ann")
	board := ann.Do("memory play")
	for !bottest.Says(ann.Flip(ann.Flip(board, 0), 1), "do not match") {
		ann = w.Player("ann")
		board = ann.Do("memory play")
	}
	// Each edit is held until the game has moved on, and each press hears back so
	// late that it would find its own paint out of date.
	var editing, overlaps atomic.Int64
	held, release := make(chan struct{}, 1000), make(chan struct{})
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Kind != fake.KindEditReply {
			return fake.Fault{DelayAnswer: 10 * time.Millisecond}
		}
		// The command does not know its message's ID, so it may paint beside the presses.
		if editing.Add(1) > 2 {
			overlaps.Add(1)
		}
		defer editing.Add(-1)
		held <- struct{}{}
		<-release
		return fake.Fault{}
	})
	w.Discord.Advance(11 * time.Second)
	ann.Flip(ann.Flip(board, 0), 1)
	// An odd number leaves one card up, which stays so.
	const moves = 31
	latest := board.Latest()
	for move := range moves {
		<-held
		w.Discord.Advance(11 * time.Second)
		latest = ann.Flip(latest, move%2)
		release <- struct{}{}
	}
	close(release)
	bot.Stop()
	if shown := board.Latest(); bottest.Look(shown) != bottest.Look(latest) || shown.Buttons()[0].CustomID != latest.Buttons()[0].CustomID {
		t.Errorf("the board shows\n%s\nbut is stored as\n%s", bottest.Look(shown), bottest.Look(latest))
	}
	if overlaps.Load() > 0 {
		t.Errorf("%d edits began while two were under way", overlaps.Load())
	}
}
