package hosting

import (
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// fillPool has the bot open many connections to the Redis behind proxy.
func fillPool(t *testing.T, w *bottest.World, proxy *redistest.Proxy) {
	t.Helper()
	proxy.SetLatency(50 * time.Millisecond)
	defer proxy.SetLatency(0)
	burst := make([]*fake.Interaction, 60)
	for i := range burst {
		burst[i] = w.Player("other").Command("wordle help")
	}
	must(t, w.Discord.Deliver(burst...))
	for _, interaction := range burst {
		w.Await(interaction)
	}
}

func TestPlayFollowsAMasterThatIsSwitchedBehindOneAddress(t *testing.T) {
	t.Parallel()
	w, old, next := bottest.New(t, fake.Options{}), redistest.Start(t), redistest.Start(t)
	next.Follow(old)
	proxy := redistest.StartProxy(t, old.Addr())
	w.Start("REDIS_URL=" + proxy.URL())
	ann, misses := w.Player("ann"), bottest.Misses(5, 2)
	guess(ann, misses[0])
	fillPool(t, w, proxy)

	next.TakeOverFrom(old)
	proxy.Redirect(next.Addr())
	if board := guess(ann, misses[1]); len(bottest.Rows(board)) != 2 {
		t.Errorf("the first guess after the switch gave:\n%s", board.Text())
	}
}

func TestDeadConnectionsToRedisCostOneMove(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	w.Start("REDIS_URL=" + proxy.URL())
	fillPool(t, w, proxy)
	proxy.DeadenLines()
	ann := w.Player("ann")
	guess(ann, firstMiss)
	if board := guess(ann, firstMiss); len(bottest.Rows(board)) != 1 {
		t.Errorf("the second guess gave:\n%s", board.Text())
	}
}

func TestTheStartWaitsForARedisThatIsStartingToo(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t)
	w.Start("REDIS_URL=" + redis.URL()).Stop() // The next start is then a quick one.
	redis.Kill()
	bot := w.Launch(w.Command([]string{"REDIS_URL=" + redis.URL()}))
	time.Sleep(time.Second)
	redis.Restart()
	bot.AwaitOutput("tilebot is ready")
}

func TestAnEmptiedRedisIsReportedAndKeepsItsWords(t *testing.T) {
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t)
	env := []string{"REDIS_URL=" + redis.URL(), "TILEBOT_LISTEN=127.0.0.1:0"}
	first := w.Start(env...)
	words := w.Answer("en5") + w.Answer("en6")
	first.Stop()

	// This process has drawn no word itself.
	second := w.Start(env...)
	must(t, redis.Client().FlushAll(t.Context()).Err())
	w.Discord.Advance(time.Minute)
	w.Player("ann").Do("wordle help")
	second.AwaitOutput("level=ERROR msg=\"Redis has lost data")
	monitor{t, listening(t, second, "TILEBOT_LISTEN")}.awaitSample("tilebot_store_losses_total", 1)
	succeed(t, w.Command(env, "export"))

	// A stop that comes before the next look still puts it back.
	must(t, redis.Client().FlushAll(t.Context()).Err())
	second.Stop()
	w.Start(env...)
	if after := w.Answer("en5") + w.Answer("en6"); after != words {
		t.Errorf("today's words were %s, and are now %s", words, after)
	}
}

func TestReadinessMeansThatAMoveWouldCount(t *testing.T) {
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t)
	m := startMonitored(t, w, "REDIS_URL="+redis.URL())
	host, port, _ := strings.Cut(redistest.Start(t).Addr(), ":")
	for cause, commands := range map[string][2][]any{
		"OOM":      {{"config", "set", "maxmemory", "1"}, {"config", "set", "maxmemory", "0"}},
		"READONLY": {{"replicaof", host, port}, {"replicaof", "no", "one"}},
	} {
		must(t, redis.Client().Do(t.Context(), commands[0]...).Err())
		m.await("/readyz", 503, cause)
		must(t, redis.Client().Do(t.Context(), commands[1]...).Err())
		m.await("/readyz", 200, "ready")
	}
}

func TestReadinessAsksEveryMasterOfACluster(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w, cluster := bottest.New(t, fake.Options{}), redistest.StartCluster(t, redistest.Options{})
	m := startMonitored(t, w, onCluster(cluster)...)
	// These three keys fall to different masters.
	for _, key := range []string{"a", "b", "c"} {
		master := cluster.Master(key).Client()
		must(t, master.ConfigSet(t.Context(), "maxmemory", "1").Err())
		m.await("/readyz", 503, "OOM")
		must(t, master.ConfigSet(t.Context(), "maxmemory", "0").Err())
		m.await("/readyz", 200, "ready")
	}
}

func TestASecondAppOnTheSameKeysLeavesTheRecapsAlone(t *testing.T) {
	t.Parallel()
	env := []string{"REDIS_URL=" + redistest.Start(t, "--appendonly", "yes").URL()}
	w, other := bottest.New(t, fake.Options{}), bottest.New(t, fake.Options{AppNumber: 1})
	first, admin := w.Start(env...), w.Admin("admin")
	news := w.Discord.AddChannel(w.Guild, "news")
	admin.DoWith("wordle-admin setup", fake.ChannelArg("channel", news))
	winToday(t, w, admin)
	first.Stop()

	const warning = "belongs to another Discord app"
	wantCheck(t, other, env, warning)
	other.Discord.Advance(24 * time.Hour)
	second := other.Start(env...)
	second.AwaitOutput(warning)
	// Both worlds give their first server the same ID.
	bottest.Want(t, other.Admin("admin").DoWith("wordle-admin setup", fake.ChannelArg("channel", other.Channel)), "another bot", news.ID)
	second.Stop()
	if posts := other.Discord.Stats().Calls[fake.KindPostMessage]; posts > 0 {
		t.Errorf("the second app made %d posts", posts)
	}

	w.Discord.Advance(24 * time.Hour)
	w.Start(env...)
	must(t, w.Discord.WaitUntil(w.Context(), func() bool { return len(w.Discord.Messages(news)) == 2 }))

	// A host who has moved to a new app can say so.
	wantText(t, succeed(t, other.Command(env, "adopt")), other.Discord.ApplicationID())
	wantCheck(t, other, env)
	wantCheck(t, w, env, warning)
}
