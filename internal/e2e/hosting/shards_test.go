package hosting

import (
	"slices"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// onEachShard returns a player's self in a new server on each shard, in order.
func onEachShard(w *bottest.World, p *bottest.Player, count int) []*bottest.Player {
	selves := make([]*bottest.Player, count)
	for range count {
		guild := w.Discord.AddGuild(fake.Guild{Name: "Elsewhere"})
		selves[guild.Shard(count)] = p.In(w.Discord.AddChannel(guild, "general"))
	}
	return selves
}

// wantOneGame has each self make a guess, which must all land on one board.
func wantOneGame(t *testing.T, selves []*bottest.Player) {
	t.Helper()
	misses := bottest.Misses(5, len(selves))
	for i, self := range selves {
		if got := bottest.Rows(guess(self, misses[i])); !slices.Equal(got, misses[:i+1]) {
			t.Fatalf("shard %d shows rows %v", i, got)
		}
	}
}

func wantOneIdentifyEach(t *testing.T, w *bottest.World, count int) {
	t.Helper()
	identifies := w.Discord.Gateway().State().Identifies
	slices.SortFunc(identifies, func(a, b fake.Handshake) int { return a.Shard - b.Shard })
	for shard, identify := range identifies {
		if len(identifies) != count || identify.Shard != shard || identify.ShardCount != count || !identify.Accepted {
			t.Fatalf("want one accepted identify for each of %d shards, got %+v", count, identifies)
		}
	}
}

func TestOneProcessRunsTheShardsThatDiscordAdvises(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{Shards: 3, MaxConcurrency: 16}})
	w.Start()
	wantOneGame(t, onEachShard(w, w.Player("ann"), 3))
	wantOneIdentifyEach(t, w, 3)
}

func TestProcessesSplitTheShardsAndTakeTurnsToIdentify(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	// Shards 0 and 2 share an identify bucket, and are in different processes. The
	// interval is under Discord's 5 s to allow for a busy machine.
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{MaxConcurrency: 2, IdentifyInterval: 3 * time.Second}})
	shared := []string{"REDIS_URL=" + redistest.Start(t).URL(), "TILEBOT_SHARD_COUNT=3"}
	first := w.Start(append(shared, "TILEBOT_SHARD_IDS=0,1")...)
	w.Start(append(shared, "TILEBOT_SHARD_IDS=2")...)
	wantOneGame(t, onEachShard(w, w.Player("ann"), 3))
	wantOneIdentifyEach(t, w, 3)

	first.Stop()
	must(t, w.Discord.Gateway().WaitReady(w.Context(), 1))
	bottest.Want(t, onEachShard(w, w.Player("bob"), 3)[2].Do("wordle play"), "Wordle #161")
}

func TestARefusalByDiscordEndsWithStatus78(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{Shards: 2, MinShards: 2}})
	refusedStart(t, w, []string{"DISCORD_TOKEN=wrong"}, 78, "refused the token")
	refusedStart(t, w, []string{"TILEBOT_SHARD_COUNT=1"}, 78, "shard")
}

func TestABotThatOutgrowsItsShardsAsksForMore(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{MaxConcurrency: 16}})
	w.Run(nil)
	w.Discord.Gateway().Outgrow(2)
	must(t, w.Discord.Gateway().WaitReady(w.Context(), 2))
	wantOneGame(t, onEachShard(w, w.Player("ann"), 2))
}
