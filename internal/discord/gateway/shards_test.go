package gateway

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/fakediscord"
)

func TestAutomaticShards(t *testing.T) {
	const count = 4
	w := newWorld(t, fakediscord.GatewayOptions{Shards: count, MinShards: count})
	record := w.options.OnState
	w.options.OnState = func(shard int, ready bool) {
		if len(w.statesOf(shard)) == 0 {
			time.Sleep(20 * time.Millisecond) // room for an overeager shard to connect
			if w.gateway.State().Dials > 0 {
				t.Errorf("a shard connected before shard %d was announced", shard)
			}
		}
		record(shard, ready)
	}
	w.start()
	for shard := range count {
		w.awaitReady(shard, 1)
	}
	var ids []string
	for range count {
		ids = append(ids, w.deliver(w.server.AddGuild(fakediscord.Guild{Name: "next shard"})))
		w.awaitInteractions(ids...)
	}
	for _, h := range w.gateway.State().Identifies {
		if h.ShardCount != count || h.Intents != 0 {
			t.Errorf("identified with %+v, want %d shards and no intents", h, count)
		}
	}

	if err := w.stop(); err != nil {
		t.Errorf("Run returned %v", err)
	}
	w.awaitGateway("every socket to close", func(s fakediscord.GatewayState) bool { return s.Open == 0 })
	for shard := range count {
		if got := w.statesOf(shard); !slices.Equal(got, []bool{false, true, false}) {
			t.Errorf("shard %d went through %v", shard, got)
		}
	}
	if got := w.gateway.State().ClientCloses; !slices.Equal(got, slices.Repeat([]int{1000}, count)) {
		t.Errorf("closed with %v, want 1000 from each shard, which takes the bot offline", got)
	}
}

func TestChosenShardsGetOnlyTheirGuilds(t *testing.T) {
	w := newWorld(t, fakediscord.GatewayOptions{})
	other := newBot(t, w.server.URL(), w.server.Token())
	w.options.ShardCount, w.options.ShardIDs = 4, []int{3, 1}
	other.options.ShardCount, other.options.ShardIDs = 4, []int{2}
	w.start()
	other.start()
	w.awaitReady(1, 1)
	w.awaitReady(3, 1)
	other.awaitReady(2, 1)

	if err := w.mint(w.guild).Deliver(); !errors.Is(err, fakediscord.ErrOffline) {
		t.Errorf("delivery to shard 0, which nobody runs, gave %v", err)
	}
	var ids [4]string
	for shard := 1; shard < 4; shard++ {
		ids[shard] = w.deliver(w.server.AddGuild(fakediscord.Guild{Name: "next shard"}))
		if shard == 1 {
			w.awaitInteractions(ids[1])
		}
	}
	w.awaitInteractions(ids[1], ids[3])
	other.awaitInteractions(ids[2])
	if got := w.statesOf(2); got != nil {
		t.Errorf("another process's shard was reported: %v", got)
	}
}

func TestBadShardSettings(t *testing.T) {
	for _, tc := range []struct {
		count int
		ids   []int
		want  string
	}{
		{-1, nil, "shard count is -1"},
		{0, []int{0}, "need a shard count"},
		{2, []int{2}, "id 2 is out of range"},
		{2, []int{-1}, "id -1 is out of range"},
		{2, []int{1, 0, 1}, "id 1 is listed twice"},
	} {
		err := CheckShards(tc.count, tc.ids)
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("shards %v of %d gave %v, want %q", tc.ids, tc.count, err, tc.want)
		}
	}
}

func TestIdentifiesArePaced(t *testing.T) {
	const gap = 300 * time.Millisecond
	w := newWorld(t, fakediscord.GatewayOptions{Shards: 6, MaxConcurrency: 2, IdentifyInterval: gap})
	w.policy.identifyGap = gap
	w.start()
	for shard := range 6 {
		w.awaitReady(shard, 1)
	}
	w.wantHandshakes(6, 0) // the stand-in refuses one that comes early, which would add a retry
}

func TestSpentSessionLimit(t *testing.T) {
	w := readyWorld(t)
	w.gateway.SetIdentifiesLeft(200, time.Hour)
	w.gateway.Drop()
	w.awaitReady(0, 2) // a resume is free

	time.Sleep(w.policy.identifyGap) // until the answer from the start has expired
	w.gateway.InvalidateSessions(false)
	w.await("two looks at the limit", func() bool { return strings.Count(w.log(), "remaining=200") >= 2 })
	w.wantHandshakes(1, 1)

	w.gateway.SetIdentifiesLeft(1000, 24*time.Hour)
	w.awaitReady(0, 3)
}

func TestStopsInEveryPhase(t *testing.T) {
	t.Parallel()
	awaitDial := func(w *world) {
		w.awaitGateway("a connection", func(s fakediscord.GatewayState) bool { return s.Dials == 1 })
	}
	for name, reach := range map[string]func(*world){
		"lookup": func(w *world) {
			asked := make(chan struct{})
			w.server.SetFaults(func(fakediscord.Request) fakediscord.Fault {
				close(asked)
				return fakediscord.Fault{Delay: time.Hour}
			})
			w.start()
			<-asked
		},
		"session limit": func(w *world) {
			w.policy.limitRecheck = time.Hour
			w.gateway.SetIdentifiesLeft(0, time.Hour)
			w.start()
			w.awaitLog("remaining=0")
		},
		"queued behind another shard": func(w *world) {
			w.options.ShardCount, w.policy.identifyGap = 3, time.Hour
			w.start()
			w.awaitLog("gateway ready")
		},
		"before hello": func(w *world) {
			w.gateway.SetSilence(fakediscord.NoHello)
			w.start()
			awaitDial(w)
		},
		"before READY": func(w *world) {
			w.gateway.SetSilence(fakediscord.NoReady)
			w.start()
			awaitDial(w)
		},
		"backoff": func(w *world) {
			w.policy.firstBackoff, w.policy.maxBackoff = time.Hour, time.Hour
			w.gateway.RebuffNext(2, fakediscord.Rebuff{Close: 4000})
			w.start()
			w.await("two failures", func() bool { return strings.Count(w.log(), "retry_in") == 2 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakediscord.GatewayOptions{})
			reach(w)
			if err := w.stop(); err != nil {
				t.Errorf("Run returned %v", err)
			}
			w.awaitGateway("every socket to close", func(s fakediscord.GatewayState) bool { return s.Open == 0 })
		})
	}
}
