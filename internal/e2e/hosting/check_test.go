package hosting

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

var toMend = regexp.MustCompile(`(?m)^MEND .*`)

// wantCheck runs tilebot check, which must find these problems, in this order,
// and no other.
func wantCheck(t *testing.T, w *bottest.World, env []string, problems ...string) {
	t.Helper()
	r := finish(t, w.Command(env, "check"))
	found := toMend.FindAllString(r.stdout, -1)
	if len(found) != len(problems) || r.status != min(1, len(problems)) {
		t.Fatalf("with %v, want %q, got status %d and:\n%s%s", env, problems, r.status, r.stdout, r.stderr)
	}
	for i, problem := range problems {
		wantText(t, found[i], problem)
	}
}

func TestCheckFindsWhatIsWrongWithTheApp(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	wantCheck(t, w, nil)
	wantCheck(t, w, []string{"DISCORD_TOKEN="}, "DISCORD_TOKEN is not set")
	wantCheck(t, w, []string{"DISCORD_TOKEN=wrong"}, "refused the token")
	wantCheck(t, w, overHTTP(w), "has no Interactions Endpoint URL")

	// Nothing is delivered in this test, so the URL only has to be set.
	w.Discord.SetEndpoints(w.Discord.URL() + "/interactions")
	wantCheck(t, w, nil, "has an Interactions Endpoint URL")
	wantCheck(t, w, overHTTP(w))
	wantCheck(t, w, overHTTP(w, "DISCORD_PUBLIC_KEY="+strings.Repeat("ab", 32)), "DISCORD_PUBLIC_KEY")

	if len(w.Discord.Commands()) != 0 || w.Discord.Gateway().State().Dials != 0 {
		t.Error("a check registered commands or connected")
	}
	wantText(t, w.Start().Output.String(), "WARN", "has an Interactions Endpoint URL")
}

func TestCheckAndTheStartFindARedisThatCanLoseGames(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	const persistence, eviction = "appendonly yes", "maxmemory-policy noeviction"
	for _, c := range []struct {
		args     string
		problems []string
	}{
		{"--appendonly yes", nil},
		{"--appendonly no", []string{persistence}},
		{"--appendonly yes --maxmemory-policy volatile-lru", []string{eviction}},
		{"--appendonly no --maxmemory-policy allkeys-lru", []string{persistence, eviction}},
	} {
		redis := redistest.Start(t, strings.Fields(c.args)...)
		env := []string{"REDIS_URL=" + redis.URL()}
		wantCheck(t, w, env, c.problems...)
		if keys := redis.Client().DBSize(t.Context()).Val(); keys != 0 {
			t.Errorf("a check left %d keys", keys)
		}
		bot := w.Start(env...)
		log := bot.Output.String()
		if wantText(t, log, c.problems...); strings.Count(log, "level=WARN") != len(c.problems) {
			t.Errorf("with %s the start logged:\n%s", c.args, log)
		}
		bot.Kill()
		redis.Kill()
		wantCheck(t, w, env, "check that it runs")
	}

	// A managed service has no CONFIG, and its host could not follow that advice.
	managed := []string{"REDIS_URL=" + redistest.Start(t, "--appendonly", "no", "--rename-command", "config", "hidden").URL()}
	wantText(t, succeed(t, w.Command(managed, "check")), "WARN  this Redis service keeps no append-only file", "tilebot export")

	locked := redistest.StartWith(t, redistest.Options{ACL: "~* +@all -info"})
	wantCheck(t, w, []string{"REDIS_URL=" + locked.URL()}, "allow this user INFO")
}

func TestCheckAsksEveryMasterOfACluster(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	cluster := redistest.StartCluster(t, redistest.Options{Args: []string{"--appendonly", "yes"}})
	wantCheck(t, w, onCluster(cluster))
	// These three keys fall to different masters.
	for _, key := range []string{"a", "b", "c"} {
		master := cluster.Master(key).Client()
		must(t, master.ConfigSet(t.Context(), "maxmemory-policy", "allkeys-lfu").Err())
		wantCheck(t, w, onCluster(cluster), "allkeys-lfu")
		must(t, master.ConfigSet(t.Context(), "maxmemory-policy", "noeviction").Err())
	}

	// The usual slip: one node of a cluster given as if it were a single server.
	for _, key := range []string{"a", "b", "c"} {
		wantCheck(t, w, []string{"REDIS_URL=" + cluster.Master(key).URL()}, "REDIS_CLUSTER")
	}
}

func TestCheckRefusesShardSettingsThatCannotStart(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	for _, settings := range []string{"TILEBOT_SHARD_IDS=0", "TILEBOT_SHARD_COUNT=2 TILEBOT_SHARD_IDS=2", "TILEBOT_SHARD_COUNT=2 TILEBOT_SHARD_IDS=0"} {
		env := strings.Fields(settings)
		refusedStart(t, w, env, 1, "shard")
		if r := finish(t, w.Command(env, "check")); r.status != 1 || !strings.Contains(strings.ToLower(r.stdout+r.stderr), "shard") {
			t.Errorf("with %s the check gave %+v", settings, r)
		}
	}
}

func TestARedisThatTakesNoWritesIsToldFromOneThatIsDown(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t, "--appendonly", "yes")
	env := []string{"REDIS_URL=" + redis.URL()}
	bot := w.Start(env...)
	refusedFor := func(cause string, command ...any) {
		t.Helper()
		must(t, redis.Client().Do(t.Context(), command...).Err())
		bottest.Want(t, guess(w.Player("ann"), firstMiss), "did not count")
		bottest.Eventually(t, func() error {
			if !strings.Contains(bot.Output.String(), cause) {
				return errors.New("the log does not say " + cause)
			}
			return nil
		})
	}
	refusedFor("OOM", "config", "set", "maxmemory", "1")
	wantCheck(t, w, env, "OOM")
	must(t, redis.Client().ConfigSet(t.Context(), "maxmemory", "0").Err())
	host, port, _ := strings.Cut(redistest.Start(t).Addr(), ":")
	refusedFor("READONLY", "replicaof", host, port)
	wantCheck(t, w, env, "READONLY", "replica")
}

func TestCheckNamesAMistakenSetting(t *testing.T) {
	t.Parallel()
	w, sentinel := bottest.New(t, fake.Options{}), redistest.StartSentinel(t, redistest.Options{})
	for settings, cause := range map[string]string{
		"TILEBOT_LISTEN=9090": "host:port", "TILEBOT_TIMEZONE=AST": "not a time zone", "REDIS_PASSWORD=hunter2": "no address",
		"REDIS_CLUSTER=redis://bob:hunter2@" + sentinel.Master().Addr():      "not URLs",
		"REDIS_SENTINEL_MASTER=other REDIS_SENTINELS=" + sentinel.Addrs()[0]: "REDIS_SENTINEL_MASTER",
	} {
		r := finish(t, w.Command(strings.Fields(settings), "check"))
		if said := r.stdout + r.stderr; r.status != 1 || !strings.Contains(said, cause) || strings.Contains(said, "hunter2") {
			t.Errorf("with %s the check gave %+v", settings, r)
		}
	}
}

func TestCheckAndExportMakeNoStore(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	wantText(t, succeed(t, w.Command(nil, "check")), w.DataDir)
	finish(t, w.Command(nil, "export"))
	if made, _ := os.ReadDir(w.DataDir); len(made) > 0 {
		t.Errorf("the data directory holds %v", made)
	}
}
