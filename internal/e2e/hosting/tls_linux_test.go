package hosting

import (
	"errors"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

func TestBothGamesPlayOverTLS(t *testing.T) {
	t.Parallel()
	w := bottest.NewOverTLS(t, fake.Options{})
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if request.Proto != "HTTP/2.0" {
			t.Errorf("a %s came over %s", request.Kind, request.Proto)
		}
		return fake.Fault{}
	})
	// The stand-in has one port, so a bot that is ready has spoken wss to it.
	w.Start()
	ann, admin := w.Player("ann"), w.Admin("admin")
	end := ann.Fill(ann.Fill(ann.Do("wordle play"), "Guess", firstMiss), "Guess", w.Answer("en5"))
	bottest.Want(t, end, "Streak: **1**")
	bottest.Want(t, ann.Clear(ann.Do("memory play", "size", "small")), "Cleared")
	bottest.Want(t, admin.DoWith("wordle-admin import", fake.File("file", "words.txt", []byte("planet\ncomet\n"))), "Import 2 words?")
	if !strings.HasPrefix(w.Discord.URL(), "https://") {
		t.Errorf("the stand-in is at %s", w.Discord.URL())
	}
}

func TestRepliesResumeAfterTheConnectionGoesDead(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for name, c := range map[string]struct {
		newWorld   func(testing.TB, fake.Options) *bottest.World
		gatewayToo bool
	}{
		"HTTP/2": {bottest.NewOverTLS, false}, "HTTP/2 and the gateway": {bottest.NewOverTLS, true},
		"HTTP/1.1": {bottest.New, false}, "HTTP/1.1 and the gateway": {bottest.New, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := c.newWorld(t, fake.Options{})
			w.Start()
			ann := w.Player("ann")
			// Over HTTP/1.1, a burst leaves many idle connections to go dead.
			burst := make([]*fake.Interaction, 40)
			w.Discord.SetFaults(func(fake.Request) fake.Fault { return fake.Fault{DelayAnswer: 500 * time.Millisecond} })
			for i := range burst {
				burst[i] = ann.Autocomplete("wordle settings", "timezone", "")
			}
			must(t, w.Discord.Deliver(burst...))
			for _, interaction := range burst {
				w.Await(interaction)
			}
			w.Discord.SetFaults(nil)
			time.Sleep(time.Second)

			w.Discord.DeadenLines()
			if c.gatewayToo {
				w.Discord.Gateway().Deaden()
			}
			// Each lost reply takes Discord's deadline of 3 s, so the sixth is sent at 15 s.
			for lost, word := range bottest.Misses(5, 6) {
				answer, err := ann.Command("wordle guess", fake.String("word", word)).Wait(w.Context())
				if err == nil && lost > 0 {
					t.Logf("%d replies were lost", lost)
					// A guess that arrives before anything has gone wrong is played.
					if guessed := bottest.Rows(answer.Message); len(guessed) > 2 || c.gatewayToo && len(guessed) > 1 {
						t.Errorf("guesses that were seen to fail have been played: %v", guessed)
					}
					return
				}
				if !errors.Is(err, fake.ErrNoAnswer) {
					t.Fatalf("after %d lost replies: %v", lost, err)
				}
			}
			t.Error("replies have not resumed")
		})
	}
}
