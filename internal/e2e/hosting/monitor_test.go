package hosting

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// monitor watches a bot's TILEBOT_LISTEN address.
type monitor struct {
	t   *testing.T
	url string
}

func startMonitored(t *testing.T, w *bottest.World, env ...string) monitor {
	t.Helper()
	return monitor{t, listening(t, w.Start(append(env, "TILEBOT_LISTEN=127.0.0.1:0")...), "TILEBOT_LISTEN")}
}

func (m monitor) await(path string, status int, text string) {
	m.t.Helper()
	bottest.Eventually(m.t, func() error {
		if got, body := request(m.t, http.MethodGet, m.url+path, nil, nil); got != status || !strings.Contains(body, text) {
			return fmt.Errorf("%s gives %d and %q, want %d and %q", path, got, body, status, text)
		}
		return nil
	})
}

func (m monitor) awaitSample(series string, value int) {
	m.t.Helper()
	m.await("/metrics", 200, fmt.Sprintf("\n%s %d\n", series, value))
}

func (m monitor) sample(series string) float64 {
	m.t.Helper()
	_, page := request(m.t, http.MethodGet, m.url+"/metrics", nil, nil)
	_, rest, _ := strings.Cut(page, "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		m.t.Fatalf("no %s in:\n%s", series, page)
	}
	return value
}

func TestReadinessFollowsTheStoreAndTheGateway(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t)
	m := startMonitored(t, w, "REDIS_URL="+redis.URL())
	const shard = `tilebot_gateway_ready{shard="0"}`
	m.await("/readyz", 200, "ready")

	for _, outage := range []struct{ begin, end func() }{{redis.Kill, redis.Restart}, {redis.Pause, redis.Resume}} {
		outage.begin()
		m.await("/readyz", 503, "store")
		m.await("/healthz", 200, "ok")
		m.awaitSample(shard, 1)
		outage.end()
		m.await("/readyz", 200, "ready")
	}

	gateway := w.Discord.Gateway()
	gateway.SetSilence(fake.NoReady)
	gateway.Drop()
	m.await("/readyz", 503, "Discord")
	m.await("/healthz", 200, "ok")
	m.awaitSample(shard, 0)
	gateway.SetSilence(0)
	gateway.Drop()
	m.await("/readyz", 200, "ready")
	m.awaitSample(shard, 1)
}

func TestEachMetricMoves(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	m := startMonitored(t, w, "REDIS_URL="+proxy.URL())
	ann, misses := w.Player("ann"), bottest.Misses(5, 6)
	guesses := func(outcome string) string {
		return `tilebot_interactions_total{command="wordle guess",outcome="` + outcome + `"}`
	}
	const conflicts, backlog = "tilebot_transaction_conflicts_total", "tilebot_sweeper_backlog"

	guess(ann, misses[0])
	guess(ann, misses[1])
	guess(ann, "zzzzz")
	m.awaitSample(guesses("ok"), 2)
	m.awaitSample(guesses("refused"), 1)
	m.awaitSample("tilebot_acknowledge_seconds_count", 3)
	if took := m.sample("tilebot_acknowledge_seconds_sum"); took <= 0 || took > 9 {
		t.Errorf("three answers in time took %v s", took)
	}

	w.Discord.SetFaults(func(fake.Request) fake.Fault { return fake.Fault{Code: fake.CodeUnknownInteraction} })
	must(t, ann.Command("wordle guess", fake.String("word", misses[2])).Deliver())
	m.awaitSample(`tilebot_discord_errors_total{code="10062",status="404"}`, 1)
	m.awaitSample(guesses("undelivered"), 1)
	w.Discord.SetFaults(nil)

	// Ann's game is abandoned once its day is over.
	w.Discord.Advance(24 * time.Hour)
	w.Player("bob").Do("wordle help")
	m.awaitSample(backlog, 1)
	bottest.Eventually(t, func() error {
		w.Discord.Advance(time.Minute)
		w.Player("bob").Do("wordle help")
		if waiting := m.sample(backlog); waiting != 0 {
			return fmt.Errorf("the backlog is %v", waiting)
		}
		return nil
	})

	proxy.SetLatency(5 * time.Millisecond)
	before := m.sample(conflicts)
	bottest.Eventually(t, func() error {
		racer := w.Player("racer")
		var racing []*fake.Interaction
		for _, miss := range misses[:3] {
			racing = append(racing, racer.Command("wordle guess", fake.String("word", miss)))
		}
		must(t, w.Discord.Deliver(racing...))
		for _, interaction := range racing {
			w.Await(interaction)
		}
		if m.sample(conflicts) == before {
			return fmt.Errorf("%s stays at %v", conflicts, before)
		}
		return nil
	})

	proxy.Fail(redistest.Fault{Nth: 1, UntilHealed: true})
	guess(ann, misses[3])
	m.awaitSample(guesses("error"), 1)

	_, page := request(t, http.MethodGet, m.url+"/metrics", nil, nil)
	manual := readFile(t, root+"/docs/monitoring.md")
	for line := range strings.Lines(page) {
		if name, ours := strings.CutPrefix(line, "# TYPE tilebot_"); ours && !strings.Contains(manual, "`tilebot_"+strings.Fields(name)[0]) {
			t.Errorf("docs/monitoring.md leaves out tilebot_%s", name)
		}
	}
}

func TestTheLogCanBeJSON(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start("TILEBOT_LOG_FORMAT=json", "TILEBOT_LOG_LEVEL=debug", "REDIS_URL="+redistest.Start(t).URL())
	w.Player("ann").Do("wordle play")
	bot.Stop()

	type entry struct{ Level, Msg, Command, Outcome string }
	var log []entry
	for line := range strings.Lines(bot.Output.String()) {
		// The invite is for a person, and goes to standard output.
		if strings.HasPrefix(line, "tilebot is ready") || strings.HasPrefix(line, "https://") {
			continue
		}
		var e entry
		if err := json.Unmarshal([]byte(line), &e); err != nil || e.Level == "" || e.Msg == "" {
			t.Errorf("not a JSON entry: %s", line)
		}
		log = append(log, e)
	}
	for _, want := range []entry{{Level: "INFO", Msg: "started"}, {"DEBUG", "interaction", "wordle play", "ok"}} {
		if !slices.Contains(log, want) {
			t.Errorf("no %+v in %+v", want, log)
		}
	}
}
