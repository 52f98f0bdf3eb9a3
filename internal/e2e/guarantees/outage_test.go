package guarantees

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

func TestEveryAcknowledgedMoveSurvivesKill9(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, store string) {
		w := bottest.New(t, fake.Options{})
		bot := w.Start(store)
		ann, misses := w.Player("ann"), bottest.Misses(5, 2)
		ann.Guess(w.Answer("en5"))
		w.Discord.Advance(24 * time.Hour)
		answer := w.Answer("en5")
		cards, pairs := ann.KnownBoard()
		board := ann.Guess(misses[0])
		ann.Flip(cards, pairs[0][0])

		bot.Kill()
		bot = w.Start(store)
		bottest.Want(t, ann.Flip(cards, pairs[0][1]), "match!")
		bottest.WantRows(t, ann.Fill(board, "Guess", misses[1]), misses...)
		bottest.Want(t, ann.Fill(board, "Guess", answer), "in 3 guesses", "Streak: **2**")

		bot.Kill()
		w.Start(store)
		bottest.Want(t, ann.Do("wordle leaderboard"), "ann · 2 days")
		if again := w.Answer("en5"); again != answer {
			t.Errorf("today's word went from %s to %s", answer, again)
		}
	})
}

func TestAMissWhoseTimerDiedIsMendedByTheNextPress(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start("TILEBOT_MISS_SECONDS=10")
	ann := w.Player("ann")
	board, pairs := ann.KnownBoard()
	ann.Flip(board, pairs[0][0])
	stuck := ann.Flip(board, pairs[1][0])
	bot.Kill()
	w.Start()
	w.Discord.Advance(time.Minute)
	if up := bottest.Showing(ann.Flip(stuck, pairs[1][0])); !slices.Equal(up, []int{pairs[1][0]}) {
		t.Errorf("cards %v are up", up)
	}
}

func TestPlayersAreToldWhileRedisIsDown(t *testing.T) {
	slow.Test(t)
	redis := redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always")
	w := serving(t, "REDIS_URL="+redis.URL())
	ann, misses := w.Player("ann"), bottest.Misses(5, 4)
	cards := ann.Do("memory play")
	ann.Guess(misses[0])
	for i, outage := range []struct{ begin, end func() }{{redis.Kill, redis.Restart}, {redis.Pause, redis.Resume}} {
		outage.begin()
		for _, answer := range w.AtOnce(ann.Command("wordle guess", fake.String("word", misses[3])), ann.Command("wordle leaderboard"), ann.PressCard(cards, 0)) {
			// A callback of this type is not a deferral, so the words came in time.
			if answer.Callback != fake.CallbackMessage || !answer.Message.Ephemeral() {
				t.Fatalf("callback %d during the outage", answer.Callback)
			}
			bottest.Want(t, answer.Message, "did not count")
		}
		outage.end()
		bottest.Eventually(t, func() error {
			if text := ann.Do("wordle play").Text(); strings.Contains(text, "storage") {
				return errors.New(text)
			}
			return nil
		})
		bottest.WantRows(t, ann.Guess(misses[i+1]), misses[:i+2]...)
	}
	bottest.Want(t, ann.Flip(cards, 1), "A2", "0 moves")
}

// playingThroughProxy returns a world whose Discord waits for a slow machine.
func playingThroughProxy(t *testing.T) (*bottest.World, *redistest.Proxy) {
	t.Helper()
	w, proxy := bottest.New(t, fake.Options{Deadline: time.Minute}), redistest.StartProxy(t, redistest.Start(t).Addr())
	w.Start("REDIS_URL=" + proxy.URL())
	return w, proxy
}

// holdUp delivers interactions, and waits for their first replies. None can be stored
// until the proxy stops contending.
func holdUp(t *testing.T, w *bottest.World, proxy *redistest.Proxy, interactions ...*fake.Interaction) {
	t.Helper()
	proxy.Contend(true)
	if err := w.Discord.Deliver(interactions...); err != nil {
		t.Fatal(err)
	}
	for _, interaction := range interactions {
		if _, err := interaction.WaitUntil(w.Context(), func(fake.Answer) bool { return true }); err != nil {
			t.Fatal(err)
		}
	}
}

func TestASlowStoreLeavesTheRowsOutOfTheGuessBox(t *testing.T) {
	t.Parallel()
	w, proxy := playingThroughProxy(t)
	ann := w.Player("ann")
	board := ann.Guess(bottest.Misses(5, 1)[0])
	proxy.SetLatency(time.Minute)
	if box := w.Await(ann.PressButton(board, "Guess")).Modal; box == nil || box.Text() != "" {
		t.Errorf("the box is %+v", box)
	}
	proxy.SetLatency(0)
}

func TestASlowStoreGetsADeferredReply(t *testing.T) {
	t.Parallel()
	w, proxy := playingThroughProxy(t)
	ann, bob, cy, miss := w.Player("ann"), w.Player("bob"), w.Player("cy"), bottest.Misses(5, 1)[0]
	board, cards := ann.Do("wordle play"), cy.Do("memory play")
	box := w.Await(ann.PressButton(board, "Guess")).Modal

	typed := ann.Submit(box, map[string]string{box.Inputs()[0].CustomID: miss})
	restart := cy.PressButton(cards, "Restart")
	guessed, dealt := bob.Command("wordle guess", fake.String("word", miss)), w.Player("di").Command("memory play")
	holdUp(t, w, proxy, guessed, dealt, typed, restart)
	proxy.Contend(false)
	answers := []fake.Answer{w.Await(guessed), w.Await(dealt), w.Await(typed), w.Await(restart)}
	for i, want := range []fake.CallbackType{fake.CallbackDeferMessage, fake.CallbackDeferMessage, fake.CallbackDeferUpdate, fake.CallbackDeferUpdate} {
		if answers[i].Callback != want {
			t.Fatalf("interaction %d got callback %d, want %d", i, answers[i].Callback, want)
		}
	}
	bottest.WantRows(t, answers[0].Message, miss)
	bottest.Want(t, answers[1].Message, "0 of 8 pairs")
	if !answers[0].Message.Ephemeral() || answers[1].Message.Ephemeral() {
		t.Error("a deferral has the wrong audience")
	}
	for _, edited := range []*fake.Interaction{typed, restart} {
		if _, err := edited.WaitUntil(w.Context(), func(a fake.Answer) bool { return len(a.Edits) > 0 }); err != nil {
			t.Fatal(err)
		}
	}
	bottest.WantRows(t, board.Latest(), miss)

	// A public command that is deferred and then fails tells only its player.
	failing := w.Player("eve").Command("wordle leaderboard")
	holdUp(t, w, proxy, failing)
	proxy.Fail(redistest.Fault{Nth: 1, UntilHealed: true})
	notice, err := failing.WaitFollowup(w.Context())
	if err != nil || !notice.Ephemeral() || !failing.Answer().Deleted {
		t.Errorf("the failure was told as %+v, %v", failing.Answer(), err)
	}
}

func TestARepaintReachesOnlyTheMessageThatHoldsItsGame(t *testing.T) {
	t.Parallel()
	w, proxy := playingThroughProxy(t)
	ann := w.Player("ann")
	leaderboard := ann.Do("memory leaderboard")

	// The deal becomes a follow-up, and has changed by the time that the bot looks again.
	held, resume := make(chan struct{}), make(chan struct{})
	play := ann.PressButton(leaderboard, "Play")
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Method == http.MethodPost && strings.HasSuffix(r.Path, play.Token) {
			close(held)
			<-resume
		}
		return fake.Fault{}
	})
	holdUp(t, w, proxy, play)
	proxy.Contend(false)
	if answer := w.Await(play); answer.Callback != fake.CallbackDeferUpdate {
		t.Fatalf("the press got callback %d", answer.Callback)
	}
	<-held
	ann.Do("memory daily")
	close(resume)

	deal, err := play.WaitFollowup(w.Context())
	if err != nil {
		t.Fatal(err)
	}
	repainted := func(m *fake.Message) bool { return strings.Contains(m.Latest().Text(), "replaced") }
	if err := w.Discord.WaitUntil(w.Context(), func() bool { return repainted(deal) || repainted(leaderboard) }); err != nil {
		t.Fatal(err)
	}
	if got := leaderboard.Latest().Text(); got != leaderboard.Text() {
		t.Errorf("the leaderboard now reads:\n%s", got)
	}
}

func TestNoTokenReachesTheLog(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start("TILEBOT_LOG_LEVEL=debug")
	answer := w.Answer("en5")
	for i, fault := range []fake.Fault{{Drop: true}, {Status: 429, RetryAfter: time.Millisecond}, {Status: 502}, {Code: 10062}} {
		w.Discord.SetFaults(func(fake.Request) fake.Fault { return fault })
		interaction := w.Player("ann").Command("wordle guess", fake.String("word", answer))
		if err := interaction.Deliver(); err != nil {
			t.Fatal(err)
		}
		bottest.Eventually(t, func() error {
			if log := bot.Output.String(); strings.Count(log, "was not delivered")+strings.Count(log, "could not be answered") <= i {
				return errors.New("the failure is not logged")
			}
			return nil
		})
		if output := bot.Output.String(); strings.Contains(output, interaction.Token) {
			t.Fatalf("the log holds a token:\n%s", output)
		}
	}
}

func TestPlayGoesOnAfterTheGatewayDrops(t *testing.T) {
	t.Parallel()
	w := serving(t)
	ann := w.Player("ann")
	board := ann.Do("memory play")
	w.Discord.Gateway().Drop()
	ann.Flip(board, 0)
	if err := w.Discord.WaitUntil(w.Context(), func() bool { return strings.Contains(board.Latest().Text(), "is up") }); err != nil {
		t.Fatal(err)
	}
	if state := w.Discord.Gateway().State(); len(state.Identifies) != 1 || len(state.Resumes) != 1 {
		t.Errorf("%d identifies and %d resumes", len(state.Identifies), len(state.Resumes))
	}
}

func TestAStopFinishesWhatIsInFlight(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{Deadline: time.Minute})
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	bot := w.Start("REDIS_URL=" + proxy.URL())
	ann := w.Player("ann")
	board, pairs := ann.KnownBoard()
	ann.Flip(board, pairs[0][0])

	// The miss is still on its way to Redis when the signal comes.
	proxy.SetLatency(300 * time.Millisecond)
	miss := ann.Press(board, board.Buttons()[pairs[1][0]].CustomID)
	arrived := make(chan struct{})
	w.Discord.SetFaults(func(r fake.Request) fake.Fault {
		if r.Kind == fake.KindCallback && r.Interaction != miss {
			close(arrived)
		}
		return fake.Fault{}
	})
	// The gateway keeps order, so an answer to this shows that the miss has arrived.
	if err := w.Discord.Deliver(miss, ann.Autocomplete("wordle settings", "timezone", "")); err != nil {
		t.Fatal(err)
	}
	<-arrived
	bot.Stop()
	bottest.Want(t, board.Latest(), "do not match", "9 moves")
	if up := bottest.Showing(board.Latest()); len(up) != 0 {
		t.Errorf("the stop left cards %v up", up)
	}
}
