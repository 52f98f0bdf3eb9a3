package discord

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	fd "tilebot/internal/fakediscord"
)

func clientOf(tb testing.TB, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	origin, _ := url.Parse(server.URL)
	client := NewClient(origin, "bot-token", "DiscordBot (test, 0)", func(*Error) {})
	tb.Cleanup(client.Close)
	return client
}

// On one discordgo session, every edit would wait for the one before it.
func TestEditsDoNotWaitForEachOther(t *testing.T) {
	const edits = 20
	var arrived sync.WaitGroup
	arrived.Add(edits)
	all := make(chan struct{})
	go func() {
		arrived.Wait()
		close(all)
	}()
	client := clientOf(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("an interaction's call carries the bot's token")
		}
		arrived.Done()
		select {
		case <-all:
		case <-time.After(5 * time.Second):
			t.Error("an edit arrived alone")
		}
	})
	var group errgroup.Group
	for i := range ID(edits) {
		group.Go(func() error {
			return client.EditReply(t.Context(), &Interaction{ID: i, Token: i.String()}, Original, Message{Content: "x"})
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatCannotPostTwiceIsRetried(t *testing.T) {
	var calls atomic.Int32
	client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	})
	in, message := &Interaction{ID: 1, Token: "t"}, Message{Content: "x"}
	for name, c := range map[string]struct {
		call func(context.Context) error
		want int32
	}{
		"follow-up":         {func(ctx context.Context) error { _, err := client.FollowUp(ctx, in, message); return err }, 1},
		"post with a nonce": {func(ctx context.Context) error { return client.Post(ctx, 1, "n", message) }, 3},
		"edit":              {func(ctx context.Context) error { return client.EditReply(ctx, in, Original, message) }, 3},
	} {
		calls.Store(0)
		if err := c.call(t.Context()); err == nil || calls.Load() != c.want {
			t.Errorf("%s: %d calls and %v, want %d", name, calls.Load(), err, c.want)
		}
	}
}

func TestWhatOneCallLearnsOfALimitHoldsTheOthersBack(t *testing.T) {
	for name, c := range map[string]struct {
		body                   string
		holdsPosts, holdsEdits bool
	}{
		"a route's limit":  {`{"retry_after": 3600}`, false, false},
		"the global limit": {`{"retry_after": 3600, "global": true}`, true, false},
		"a ban in JSON":    {`{"code": 0, "message": "blocked"}`, true, true},
		"a ban in HTML":    {`<html>error 1015</html>`, true, true},
	} {
		var calls atomic.Int32
		client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) == 1 {
				w.Header().Set("Retry-After", "3600")
				http.Error(w, c.body, http.StatusTooManyRequests)
				return
			}
			_, _ = w.Write([]byte(`{"id":"1"}`))
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if first := Failure(client.Post(ctx, 1, "a", Message{})); first.RetryAfter != time.Hour || first.MayHaveLanded() {
			t.Errorf("%s is read as %+v", name, first)
		}
		post, edit := client.Post(ctx, 2, "b", Message{}), client.DeleteOriginal(ctx, &Interaction{Token: "t"})
		if (post != nil) != c.holdsPosts || (edit != nil) != c.holdsEdits {
			t.Errorf("after %s, a post gives %v and an edit %v", name, post, edit)
		}
	}
}

func TestAnEmbedThatAModeratorHasHiddenIsNoMissingPermission(t *testing.T) {
	s := newStandIn(t)
	for answer, barred := range map[string]bool{`{"id":"1","embeds":[]}`: true, `{"id":"1","embeds":[],"flags":4}`: false} {
		s.SetFaults(func(fd.Request) fd.Fault { return fd.Fault{Answer: answer} })
		if err := s.client.EditPost(t.Context(), 1, 1, Message{Embeds: []Embed{{Title: "Results"}}}); Barred(err) != barred {
			t.Errorf("%s gives %v", answer, err)
		}
	}
}
