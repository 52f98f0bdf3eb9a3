package guarantees

import (
	"sync"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/testkit/bottest"
	"tilebot/state"
)

func guess(p *bottest.Player, word string) *fake.Interaction {
	return p.Command("wordle guess", fake.String("word", word))
}

func TestAPlayerOverTheRateLimitIsToldInPrivate(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	w.Run(func(c *bot.Config) { c.RateLimit = 1 })
	ann, bob := w.Player("ann"), w.Player("bob")
	// The limit goes by when a player acted, so the clock is held however slow the test.
	at := func(elapsed time.Duration) { w.Discord.SetTime(bottest.Noon.Add(elapsed)) }
	misses := bottest.Misses(5, 6)
	for i, miss := range misses {
		at(0)
		if board := w.Await(guess(ann, miss)).Message; i >= 2 {
			bottest.WantPrivate(t, board, "a little fast", "did not count")
		}
	}
	at(0)
	bottest.WantPrivate(t, ann.Do("memory play"), "a little fast")
	bottest.Want(t, bob.Do("memory play"), "0 of 8 pairs")
	at(2 * time.Second)
	bottest.WantRows(t, ann.Do("wordle play"), misses[:2]...)

	// Guesses made at an easy pace are not too fast for arriving together.
	var heldUp []*fake.Interaction
	for _, miss := range misses[:5] {
		w.Discord.Advance(2 * time.Second)
		heldUp = append(heldUp, guess(bob, miss))
	}
	for _, answer := range w.AtOnce(heldUp...) {
		bottest.Want(t, answer.Message, "left.")
	}
}

func TestPastTheCapOnWorkTheBotSaysBusyInsteadOfQueueing(t *testing.T) {
	t.Parallel()
	const limit = 4
	w := newWorld(t, withHistory)
	w.Run(func(c *bot.Config) { c.MaxInFlight = limit })
	slow, ann, miss := w.Player("slow"), w.Player("ann"), bottest.Misses(5, 1)[0]
	held, released := make(chan struct{}, limit), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Interaction != nil && r.Interaction.User.ID == slow.User.ID {
			held <- struct{}{}
			<-released
		}
		return fake.Fault{}
	})
	var stuck []*fake.Interaction
	for range limit {
		stuck = append(stuck, slow.Command("wordle help"))
		must(t, stuck[len(stuck)-1].Deliver())
		select {
		case <-held:
		case <-w.Context().Done():
			t.Fatal("work within the cap was not taken on")
		}
	}

	var extra []*fake.Interaction
	for range 10 {
		extra = append(extra, guess(ann, miss), ann.Command("memory play"))
	}
	// These answers come while all the work is still held, and none is a deferral.
	for _, answer := range w.AtOnce(extra...) {
		if bottest.WantPrivate(t, answer.Message, "too busy", "did not count"); answer.Callback != fake.CallbackMessage {
			t.Errorf("busy was said by callback %d", answer.Callback)
		}
	}
	release()
	for _, interaction := range stuck {
		bottest.Want(t, w.Await(interaction).Message, "How to play")
	}
	board := ann.Do("wordle play")
	// A place is free only once the bot has read Discord's answer.
	for ctx := w.Context(); bottest.Says(board, "too busy") && ctx.Err() == nil; {
		board = ann.Do("wordle play")
	}
	bottest.Want(t, board, "Find the word in 6 guesses")
}

func TestARepeatOfWhatDidNotCountDoesNotCount(t *testing.T) {
	t.Parallel()
	w := newWorld(t, withHistory)
	running := w.Run(func(c *bot.Config) { c.MaxInFlight, c.LogLevel = 1, "debug" })
	ann, misses := w.Player("ann"), bottest.Misses(5, 1)
	// Bob's reply is held, so that the bot is busy.
	holding, release := make(chan struct{}), make(chan struct{})
	first := w.Player("bob").Command("wordle help")
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Interaction == first {
			close(holding)
			<-release
		}
		return fake.Fault{}
	})
	must(t, first.Deliver())
	<-holding
	declined := guess(ann, misses[0])
	bottest.WantPrivate(t, w.Await(declined).Message, "did not count")
	close(release)
	running.AwaitOutput("outcome=ok") // This is logged once Bob's place is free.
	must(t, declined.Deliver())
	// A repeat gets no answer, but the gateway keeps order: this one shows that it has arrived.
	w.Player("cy").Do("wordle help")
	running.Stop()
	w.Run(nil)
	bottest.WantRows(t, ann.Do("wordle play"))
}

func TestAWinIsAnsweredBeforeItReachesOtherServers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	_, here := r.newServer()
	other, there := r.newServer()
	ann := r.newPlayer(here)
	ann.In(there).Do("wordle help")
	// A first win also reads what to offer.
	ann.Do("wordle guess", "word", r.Answer("en6"), "puzzle", "en6")
	r.Settle()
	listedThere := func() int {
		request := state.PageRequest{Scope: ids.Parse[ids.Server](other.ID), Ranking: state.Ranking{Measure: state.ByStreak, Puzzle: state.English5}, At: r.Discord.Now()}
		page, _ := r.live.store.Page(t.Context(), request)
		return page.Total
	}
	win, atReply := guess(ann, r.openBoard(ann)), make(chan int, 1)
	r.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Interaction == win && request.Kind == fake.KindCallback {
			atReply <- listedThere()
		}
		return fake.Fault{}
	})
	// The other server's rows are written beside the reply. On a slow line, a reply that does not wait gets ahead.
	r.proxy.SetLatency(150 * time.Millisecond)
	bottest.Want(t, r.Await(win).Message, "You found")
	r.proxy.SetLatency(0)
	// A stop waits for all that an interaction has left to do, and sweeps nothing.
	r.bot.Stop()
	if before, after := <-atReply, listedThere(); before != 0 || after != 1 {
		t.Errorf("the other server lists %d at the reply, and %d after it", before, after)
	}
}
