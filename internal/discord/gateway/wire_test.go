package gateway

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"tilebot/internal/discord"
)

// These tests script frames that the stand-in never sends.

const (
	scriptToken = "the-bot-token"
	helloFrame  = `{"op":10,"d":{"heartbeat_interval":41250}}`
	readyFrame  = `{"op":0,"s":1,"t":"READY","d":{"session_id":"abc"}}`
	// awaitFrame in a script waits for a frame from the bot.
	awaitFrame = ""
)

func interactionFrame(sequence int, id string) string {
	return fmt.Sprintf(`{"op":0,"s":%d,"t":"INTERACTION_CREATE","d":{"id":%q,"token":"secret-%[2]s","type":2,"data":{}}}`, sequence, id)
}

// play is a gateway that sends the frames and then waits for the bot to leave.
func play(frames ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for _, frame := range frames {
			if frame == awaitFrame {
				_, _, _ = conn.ReadMessage()
			} else {
				_ = conn.WriteMessage(websocket.TextMessage, []byte(frame))
			}
		}
		for err == nil {
			_, _, err = conn.ReadMessage()
		}
	}
}

// scriptedBot returns a bot whose connections are served by the handlers in turn, the last one
// for ever. The gateway is announced under the given name for this machine.
func scriptedBot(t *testing.T, host string, connections ...http.HandlerFunc) *bot {
	t.Parallel()
	var dials atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/gateway/bot") {
			connections[min(int(dials.Add(1)), len(connections))-1](w, r)
			return
		}
		_, port, _ := net.SplitHostPort(r.Host)
		fmt.Fprintf(w, `{"url":"ws://%s:%s","shards":1,"session_start_limit":{"total":1000,"remaining":1000,"max_concurrency":1}}`, host, port)
	}))
	t.Cleanup(server.Close)
	return newBot(t, server.URL, scriptToken)
}

func TestBrokenHandshakesAreRetried(t *testing.T) {
	t.Parallel()
	for name, broken := range map[string]http.HandlerFunc{
		"refused upgrade":       http.NotFound,
		"op 7 before hello":     play(`{"op":7}`),
		"dispatch before hello": play(`{"op":0,"s":1,"t":"OTHER","d":{}}`),
		"not JSON":              play(`<html>` + scriptToken),
		"no heartbeat interval": play(`{"op":10,"d":{}}`, awaitFrame, readyFrame),
		"panic inside Open":     play(helloFrame, awaitFrame, `{"op":0,"s":1,"t":"READY","d":{"guilds":[null]}}`),
		"token in a close frame": func(w http.ResponseWriter, r *http.Request) {
			if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
				_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4002, scriptToken))
				conn.Close()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := scriptedBot(t, "127.0.0.1", broken, play(helloFrame, awaitFrame, readyFrame, interactionFrame(2, "7")))
			b.start()
			b.awaitInteractions("7")
			if got := b.statesOf(0); !slices.Equal(got, []bool{false, true}) {
				t.Errorf("the states were %v", got)
			}
		})
	}
}

func TestUnansweredUpgrade(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	b := scriptedBot(t, "127.0.0.1", silent, play(helloFrame, awaitFrame, readyFrame))
	b.policy.readyTimeout = time.Second
	b.start()
	b.awaitReady(0, 1)
	b.awaitLog(errNotReady.Error())
}

func TestStrayFramesAreIgnored(t *testing.T) {
	// discordgo fails to decode this one, and would log that.
	label := `{"op":0,"s":3,"t":"INTERACTION_CREATE","d":{"id":"7","token":"secret-7","type":5,"data":{"components":[{"type":18}]}}}`
	b := scriptedBot(t, "127.0.0.1", play(
		`{"op":11}`, helloFrame, awaitFrame, helloFrame, `{"op":11}`, readyFrame,
		`null`, `{"op":99}`, `{"op":0,"s":2,"t":"UNHEARD_OF","d":{}}`, label, interactionFrame(4, "8"),
	))
	b.start()
	b.awaitInteractions("7", "8")
	if strings.Contains(b.log(), "ended") {
		t.Error("the connection ended")
	}
}

func TestInteractionJustBeforeTheSessionEndsIsKept(t *testing.T) {
	b := scriptedBot(t, "127.0.0.1",
		play(helloFrame, awaitFrame, readyFrame, interactionFrame(2, "7"), interactionFrame(3, "8"), `{"op":9,"d":false}`),
		play())
	b.start()
	b.awaitLog(errSessionLost.Error())
	b.awaitInteractions("7", "8")
}

func TestReplayWithoutResumedIsNotReady(t *testing.T) {
	b := scriptedBot(t, "127.0.0.1",
		play(helloFrame, awaitFrame, readyFrame, `{"op":7}`),
		play(helloFrame, awaitFrame, interactionFrame(2, "7")),
		play())
	b.policy.readyTimeout = 1500 * time.Millisecond
	b.start()
	b.awaitLog(errNotReady.Error())
	b.awaitInteractions("7")
	if got := b.statesOf(0); !slices.Equal(got, []bool{false, true, false}) {
		t.Errorf("the states were %v", got)
	}
}

func TestGoingAwayIsNotEchoed(t *testing.T) {
	answers := make(chan error, 1)
	b := scriptedBot(t, "127.0.0.1", func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err == nil {
			defer conn.Close()
			_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseGoingAway, ""))
			_, _, err = conn.ReadMessage()
		}
		answers <- err
	}, play())
	b.start()
	if err := <-answers; !websocket.IsCloseError(err, websocket.CloseServiceRestart) {
		t.Errorf("the bot answered with %v, want 1012, which keeps the session", err)
	}
}

func TestDeadResumeURLFallsBackToTheOrdinaryOne(t *testing.T) {
	dead := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(dead.Close)
	ready := fmt.Sprintf(`{"op":0,"s":1,"t":"READY","d":{"session_id":"abc","resume_gateway_url":"ws://%s"}}`, dead.Listener.Addr())
	b := scriptedBot(t, "127.0.0.1",
		play(helloFrame, awaitFrame, ready, `{"op":7}`),
		play(helloFrame, awaitFrame, `{"op":0,"s":2,"t":"RESUMED","d":{}}`))
	b.start()
	b.awaitLog("resumed=true")
}

// serveProxy puts a CONNECT proxy in the environment, which net/http reads once per process.
// Loopback addresses bypass it. It tunnels to loopback only, and marks what passes through.
func serveProxy() {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, port, _ := net.SplitHostPort(r.Host)
		target, err := net.Dial("tcp", "127.0.0.1:"+port)
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer target.Close()
		client, buffered, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		upgrade, err := http.ReadRequest(buffered.Reader)
		if err != nil {
			return
		}
		upgrade.Header.Set("Via", "proxy")
		_ = upgrade.Write(target)
		go func() { _, _ = io.Copy(client, target) }()
		_, _ = io.Copy(target, client)
	}))
	os.Setenv("HTTP_PROXY", proxy.URL)
	os.Unsetenv("NO_PROXY")
	os.Unsetenv("no_proxy")
}

func TestProxyFromTheEnvironment(t *testing.T) {
	// 0.0.0.0 is this machine, under a name that is not exempt from proxies.
	b := scriptedBot(t, "0.0.0.0", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Via") == "" {
			t.Error("the connection bypassed the proxy")
		}
		play(helloFrame, awaitFrame, readyFrame)(w, r)
	})
	b.start()
	b.awaitReady(0, 1)
}

// BenchmarkInteraction follows 1.5 kB events from a loopback socket to OnInteraction.
func BenchmarkInteraction(b *testing.B) {
	event := strings.Replace(interactionFrame(2, "7"), `"data"`, `"padding":"`+strings.Repeat("x", 1400)+`","data"`, 1)
	server := httptest.NewServer(play(append([]string{helloFrame, awaitFrame, readyFrame}, slices.Repeat([]string{event}, b.N)...)...))
	defer server.Close()
	ctx, cancel := context.WithCancel(b.Context())
	defer cancel()
	seen := 0
	c := newRunner(Options{OnInteraction: func(*discord.Interaction) {
		if seen++; seen == b.N {
			cancel()
		}
	}}, defaultPolicy)
	b.ReportAllocs()
	b.ResetTimer()
	out := c.connect(ctx, attempt{url: "ws://" + server.Listener.Addr().String(), log: slog.Default(), onReady: func() {}})
	b.StopTimer()
	c.sessions.Wait()
	if seen != b.N {
		b.Fatalf("%d of %d events arrived: %v", seen, b.N, out.err)
	}
}
