package gateway

import (
	"bytes"
	"context"
	"flag"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"go.uber.org/goleak"

	"tilebot/internal/discord"
	"tilebot/internal/fakediscord"
)

// patience limits each wait for something that must happen.
const patience = 20 * time.Second

func TestMain(m *testing.M) {
	// The tests spend their time in discordgo's one-second sleep, not on the processor.
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	discordgo.Logger = func(_, _ int, format string, _ ...any) { panic("discordgo logged: " + format) }
	serveProxy()
	goleak.VerifyTestMain(m, goleak.IgnoreCurrent(), goleak.IgnoreAnyFunction("net/http.(*Server).Serve"))
}

// quickPolicy reconnects at once. Its timeouts outlast patience, so no test passes by way of a
// timeout that it did not shorten.
func quickPolicy() policy {
	return policy{
		readyTimeout: time.Minute,
		beatEvery:    time.Minute,
		ackGrace:     time.Minute,
		firstBackoff: 10 * time.Millisecond,
		maxBackoff:   50 * time.Millisecond,
		stableAfter:  time.Minute,
		identifyGap:  10 * time.Millisecond,
		identifyCost: time.Millisecond,
		limitRecheck: 50 * time.Millisecond,
	}
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// bot is one Run and a record of what it did. Set options and policy, then call start.
type bot struct {
	t       *testing.T
	options Options
	policy  policy
	cancel  context.CancelFunc
	done    chan struct{}
	err     error

	mu       sync.Mutex
	logs     bytes.Buffer
	states   map[int][]bool
	received []string // interaction ids
	secrets  []string // must stay out of the log
}

func newBot(t *testing.T, url, token string) *bot {
	b := &bot{t: t, policy: quickPolicy(), done: make(chan struct{}), states: map[int][]bool{}, secrets: []string{token}}
	b.options = Options{
		Token:     token,
		LookupURL: url + "/api/v" + discord.APIVersion + "/gateway/bot",
		Client:    &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
		UserAgent: "DiscordBot (https://example.org/tilebot, test)",
		Log:       slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug})),
		OnInteraction: func(interaction *discord.Interaction) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.received = append(b.received, interaction.ID.String())
			b.secrets = append(b.secrets, interaction.Token)
		},
		OnState: func(shard int, ready bool) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.states[shard] = append(b.states[shard], ready)
		},
	}
	return b
}

// start runs the bot until the test ends, and then checks its log for tokens.
func (b *bot) start() {
	var ctx context.Context
	ctx, b.cancel = context.WithCancel(context.Background())
	go func() {
		defer close(b.done)
		b.err = newRunner(b.options, b.policy).run(ctx)
	}()
	b.t.Cleanup(func() {
		_ = b.stop() // a test that cares about the result has read it
		for _, secret := range b.secrets {
			if strings.Contains(b.log(), secret) {
				b.t.Errorf("the log holds the token %s", secret)
			}
		}
		if b.t.Failed() {
			b.t.Log("\n" + b.log())
		}
	})
}

func (b *bot) stop() error {
	b.cancel()
	return b.result()
}

func (b *bot) result() error {
	b.t.Helper()
	select {
	case <-b.done:
	case <-time.After(patience):
		b.t.Fatal("Run did not return")
	}
	return b.err
}

func (b *bot) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.logs.Write(p)
}

func (b *bot) log() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.logs.String()
}

func (b *bot) statesOf(shard int) []bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.states[shard])
}

func (b *bot) await(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitReady returns once the shard has become ready that many times.
func (b *bot) awaitReady(shard, times int) {
	b.t.Helper()
	b.await("the shard to be ready", func() bool { return len(b.statesOf(shard)) >= 2*times })
	for i, ready := range b.statesOf(shard) {
		if ready != (i%2 == 1) {
			b.t.Fatalf("shard %d went through %v, want false and true by turns", shard, b.statesOf(shard))
		}
	}
}

func (b *bot) awaitLog(text string) {
	b.t.Helper()
	b.await("the log to say "+text, func() bool { return strings.Contains(b.log(), text) })
}

// awaitInteractions wants exactly these interactions, each once and in order.
func (b *bot) awaitInteractions(want ...string) {
	b.t.Helper()
	var got []string
	b.await("the interactions", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		got = slices.Clone(b.received)
		return len(got) >= len(want)
	})
	if !slices.Equal(got, want) {
		b.t.Fatalf("got the interactions %v, want %v", got, want)
	}
}

// world is a bot and the stand-in that it talks to.
type world struct {
	*bot
	server  *fakediscord.Server
	gateway *fakediscord.Gateway
	guild   fakediscord.Guild // on shard 0
}

func newWorld(t *testing.T, o fakediscord.GatewayOptions) *world {
	t.Parallel()
	server, err := fakediscord.Start(fakediscord.Options{Gateway: o})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return &world{
		bot:     newBot(t, server.URL(), server.Token()),
		server:  server,
		gateway: server.Gateway(),
		guild:   server.AddGuild(fakediscord.Guild{Name: "first"}),
	}
}

func readyWorld(t *testing.T) *world {
	w := newWorld(t, fakediscord.GatewayOptions{})
	w.start()
	w.awaitReady(0, 1)
	return w
}

func (w *world) mint(guild fakediscord.Guild) *fakediscord.Interaction {
	user := w.server.AddUser(fakediscord.User{Username: "ann"})
	client := w.server.Client(user, w.server.AddChannel(guild, "general"))
	return client.Raw(fakediscord.CommandInteraction, nil, `{"id":"1","name":"wordle","type":1}`)
}

// deliver sends a new interaction from the guild and returns its id.
func (w *world) deliver(guild fakediscord.Guild) string {
	w.t.Helper()
	interaction := w.mint(guild)
	if err := interaction.Deliver(); err != nil {
		w.t.Fatal(err)
	}
	return interaction.ID
}

func (w *world) awaitGateway(what string, done func(fakediscord.GatewayState) bool) {
	w.t.Helper()
	w.await(what, func() bool { return done(w.gateway.State()) })
}

func (w *world) wantHandshakes(identifies, resumes int) {
	w.t.Helper()
	if s := w.gateway.State(); len(s.Identifies) != identifies || len(s.Resumes) != resumes {
		w.t.Errorf("got %d identifies and %d resumes, want %d and %d", len(s.Identifies), len(s.Resumes), identifies, resumes)
	}
}
