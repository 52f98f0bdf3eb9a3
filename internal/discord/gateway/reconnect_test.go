package gateway

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/fakediscord"
)

func closeWith(code int) func(*fakediscord.Gateway) {
	return func(g *fakediscord.Gateway) { g.Disconnect(code) }
}

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*fakediscord.Gateway){
		"dropped socket": (*fakediscord.Gateway).Drop,
		"op 7":           (*fakediscord.Gateway).RequestReconnect,
		"resumable op 9": func(g *fakediscord.Gateway) { g.InvalidateSessions(true) },
		"close 1001":     closeWith(1001),
		"close 4000":     closeWith(4000),
		"close 4008":     closeWith(4008),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			// The shard stays away, inside OnState, until the missed interactions are queued.
			queued, record := make(chan struct{}), w.options.OnState
			w.options.OnState = func(shard int, ready bool) {
				record(shard, ready)
				if len(w.statesOf(0)) == 3 {
					<-queued
				}
			}
			w.start()
			w.awaitReady(0, 1)

			ids := []string{w.deliver(w.guild)}
			w.awaitInteractions(ids...)
			interrupt(w.gateway)
			w.awaitGateway("the shard to leave", func(s fakediscord.GatewayState) bool { return s.Open == 0 })
			ids = append(ids, w.deliver(w.guild), w.deliver(w.guild), w.deliver(w.guild))
			close(queued)
			w.awaitReady(0, 2)
			w.awaitInteractions(append(ids, w.deliver(w.guild))...)

			w.wantHandshakes(1, 1)
			if !w.gateway.State().Resumes[0].ViaResumeURL {
				t.Error("the resume did not go to resume_gateway_url")
			}
		})
	}
}

func TestInteractionsArriveOnceAcrossManyDrops(t *testing.T) {
	w := readyWorld(t)
	var ids []string
	for round := range 10 {
		for i := range 20 {
			ids = append(ids, w.deliver(w.guild))
			if i == 2*round {
				w.gateway.Drop()
			}
		}
		w.awaitReady(0, round+2)
	}
	w.awaitInteractions(ids...)
	w.wantHandshakes(1, 10)
}

func TestLostSessionIdentifiesAfresh(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		lose    func(*fakediscord.Gateway)
		resumes int
	}{
		"op 9":       {func(g *fakediscord.Gateway) { g.InvalidateSessions(false) }, 0},
		"close 4007": {closeWith(4007), 0},
		"close 4009": {closeWith(4009), 0},
		"op 9 for the resume": {func(g *fakediscord.Gateway) {
			g.RebuffNext(1, fakediscord.Rebuff{Op: fakediscord.OpInvalidSession})
			g.Drop()
		}, 1},
		"resumes keep failing": {func(g *fakediscord.Gateway) {
			g.RebuffNext(maxFailedResumes, fakediscord.Rebuff{Close: 4000})
			g.Drop()
		}, maxFailedResumes},
	} {
		t.Run(name, func(t *testing.T) {
			w := readyWorld(t)
			tc.lose(w.gateway)
			w.awaitReady(0, 2)
			w.awaitInteractions(w.deliver(w.guild))
			w.wantHandshakes(2, tc.resumes)
			if w.gateway.State().Identifies[1].ViaResumeURL {
				t.Error("the identify went to the old session's resume URL")
			}
		})
	}
}

func TestWrongFrameInPlaceOfReady(t *testing.T) {
	t.Parallel()
	for _, op := range []fakediscord.Op{fakediscord.OpReconnect, fakediscord.OpHeartbeatAck, fakediscord.OpHeartbeat} {
		t.Run("op "+strconv.Itoa(int(op)), func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			w.policy.readyTimeout = 1500 * time.Millisecond
			w.gateway.RebuffNext(1, fakediscord.Rebuff{Op: op})
			w.start()
			w.awaitReady(0, 1)
			w.wantHandshakes(2, 0)

			w.gateway.RebuffNext(1, fakediscord.Rebuff{Op: op})
			w.gateway.Drop()
			missed := w.deliver(w.guild)
			w.awaitReady(0, 2)
			w.awaitInteractions(missed)
			w.wantHandshakes(2, 2)
		})
	}
}

func TestOp9ForEverGetsOneIdentifyPerConnection(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{})
	w.policy.identifyCost = time.Hour
	w.gateway.RebuffNext(1000, fakediscord.Rebuff{Op: fakediscord.OpInvalidSession})
	w.start()
	w.awaitLog("too many new gateway sessions")
	if s := w.gateway.State(); len(s.Identifies) != 10 || s.Dials != 10 {
		t.Errorf("got %d identifies on %d connections, want the allowance of 10 on as many", len(s.Identifies), s.Dials)
	}
	if got := w.statesOf(0); !slices.Equal(got, []bool{false}) {
		t.Errorf("the states were %v, though READY never came", got)
	}
}

func TestSilenceBeforeReady(t *testing.T) {
	t.Parallel()
	for name, silence := range map[string]fakediscord.Silence{"no hello": fakediscord.NoHello, "no READY": fakediscord.NoReady} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			w.policy.readyTimeout = time.Second
			w.gateway.SetSilence(silence)
			w.start()
			w.awaitLog(errNotReady.Error())
			if got := w.statesOf(0); !slices.Equal(got, []bool{false}) {
				t.Errorf("the states were %v, though READY never came", got)
			}
			w.gateway.SetSilence(0)
			w.awaitReady(0, 1)
			w.awaitInteractions(w.deliver(w.guild))
		})
	}
}

func TestMissingHeartbeatAcks(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{HeartbeatInterval: 600 * time.Millisecond})
	w.policy.ackGrace = 900 * time.Millisecond
	w.policy.readyTimeout = 2 * time.Second
	w.start()
	w.awaitGateway("heartbeats", func(s fakediscord.GatewayState) bool { return s.Heartbeats >= 5 })
	w.wantHandshakes(1, 0) // a healthy connection has outlived both timeouts

	w.gateway.SetSilence(fakediscord.NoHeartbeatAcks)
	w.awaitLog(errNoAck.Error()) // after five intervals, the reason would be errGaveUp
	w.gateway.SetSilence(0)
	w.awaitReady(0, 2)
	w.wantHandshakes(1, 1)
}

// A jump of the wall clock, too, makes discordgo give up by itself and close with 1000.
func TestSessionSurvivesDiscordgoGivingUp(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{HeartbeatInterval: 50 * time.Millisecond})
	w.gateway.SetSilence(fakediscord.NoHeartbeatAcks)
	w.start()
	w.awaitReady(0, 2)
	w.awaitLog(errGaveUp.Error())
	if s := w.gateway.State(); len(s.Identifies) != 1 {
		t.Errorf("the session was forfeited: closed with %v", s.ClientCloses)
	}
}

func TestHeartbeatRequestsAreAnsweredAndSafeWhileClosing(t *testing.T) {
	w := readyWorld(t)
	w.gateway.RequestHeartbeat()
	w.awaitGateway("the first heartbeat and the answer", func(s fakediscord.GatewayState) bool { return s.Heartbeats == 2 })

	for round := range 3 {
		w.gateway.RequestHeartbeat()
		w.gateway.RequestReconnect()
		w.gateway.RequestHeartbeat()
		w.awaitReady(0, round+2)
	}
	w.cancel()
	w.await("the socket to close", func() bool {
		w.gateway.RequestHeartbeat()
		return w.gateway.State().Open == 0
	})
	if err := w.result(); err != nil {
		t.Error(err)
	}
}

func TestPanickingCallbacks(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{})
	onInteraction, onState := w.options.OnInteraction, w.options.OnState
	w.options.OnInteraction = func(e *discord.Interaction) {
		onInteraction(e)
		panic(e.Token)
	}
	w.options.OnState = func(shard int, ready bool) {
		onState(shard, ready)
		panic("state")
	}
	w.start()
	w.awaitReady(0, 1)
	ids := []string{w.deliver(w.guild), w.deliver(w.guild)}
	w.awaitInteractions(ids...)
	w.gateway.Drop()
	w.awaitInteractions(append(ids, w.deliver(w.guild))...)
	w.awaitLog("recovered from a panic")
}

func wantFatal(t *testing.T, err error, code int, advice string) {
	t.Helper()
	fatal, ok := errors.AsType[*FatalError](err)
	if !ok || fatal.Code != code {
		t.Fatalf("Run returned %v, want a FatalError with code %d", err, code)
	}
	if text := err.Error(); !strings.Contains(text, advice) || strings.Contains(text, "\n") {
		t.Errorf("the message %q should be one line that says %q", text, advice)
	}
}

func TestFatalCloseCodes(t *testing.T) {
	t.Parallel()
	for code, advice := range map[int]string{
		4004: "DISCORD_TOKEN",
		4010: "shard ids",
		4011: "raise the shard count",
		4012: "upgrade",
		4013: "upgrade",
		4014: "developer portal",
	} {
		t.Run(strconv.Itoa(code)+" before READY", func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			w.options.ShardCount = 1
			w.gateway.RebuffNext(1, fakediscord.Rebuff{Close: code})
			w.start()
			wantFatal(t, w.result(), code, advice)
			w.wantHandshakes(1, 0)
		})
		t.Run(strconv.Itoa(code)+" later", func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			w.options.ShardCount = 1
			w.start()
			w.awaitReady(0, 1)
			w.gateway.Disconnect(code)
			wantFatal(t, w.result(), code, advice)
			w.wantHandshakes(1, 0)
		})
	}
}

func TestTooFewShardsIdentifyNoMoreUntilDiscordAdvisesMore(t *testing.T) {
	w := readyWorld(t)
	w.gateway.Disconnect(4011)
	w.await("three more lookups", func() bool { return w.server.Stats().Calls[fakediscord.KindGatewayBot] > 4 })
	w.wantHandshakes(1, 0)
	w.gateway.Outgrow(2)
	w.awaitReady(1, 1)
	w.awaitInteractions(w.deliver(w.server.AddGuild(fakediscord.Guild{Name: "second"})))
}

func TestFatalCodeOnOneShardStopsAll(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{Shards: 2})
	w.start()
	w.awaitReady(0, 1)
	w.awaitReady(1, 1)
	w.gateway.RebuffNext(1, fakediscord.Rebuff{Close: 4004})
	w.gateway.Drop()
	wantFatal(t, w.result(), 4004, "token")
	w.awaitGateway("every socket to close", func(s fakediscord.GatewayState) bool { return s.Open == 0 })
}

func TestWrongToken(t *testing.T) {
	t.Parallel()
	for _, count := range []int{0, 2} {
		t.Run(strconv.Itoa(count)+" shards", func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			w.options.Token += "x"
			w.options.ShardCount = count
			w.start()
			wantFatal(t, w.result(), 401, "DISCORD_TOKEN")
			if dials := w.gateway.State().Dials; dials != 0 {
				t.Errorf("%d connections were made", dials)
			}
		})
	}
}

func TestLookupIsRetried(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{})
	w.policy.readyTimeout = time.Second
	faults := []fakediscord.Fault{{Status: 502}, {Drop: true}, {Delay: time.Hour}, {Status: 429, RetryAfter: time.Second}, {}}
	var calls atomic.Int64
	w.server.SetFaults(func(fakediscord.Request) fakediscord.Fault {
		return faults[min(int(calls.Add(1)), len(faults))-1]
	})
	w.start()
	w.awaitReady(0, 1)
	w.awaitLog(`status 429" retry_in=1s`)
}
