package hosting

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/bot"
	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

// loseADay lets all of tomorrow pass, once running has found that players cannot be answered.
func loseADay(t *testing.T, w *bottest.World, running *bottest.Bot) {
	t.Helper()
	w.Discord.Advance(5 * time.Minute)
	bottest.Eventually(t, func() error {
		if log := running.Output.String(); strings.LastIndex(log, "players cannot be answered") <= strings.LastIndex(log, "players are being answered") {
			return errors.New("the bot has not noticed")
		}
		return nil
	})
	w.Discord.Advance(2 * day)
}

func wantStreakKept(t *testing.T, w *bottest.World, p *bottest.Player) {
	t.Helper()
	bottest.Want(t, guess(p, w.Answer("en5")), "Streak: **2**")
}

func TestADayOnWhichNobodyIsAnsweredBreaksNoStreak(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault fake.Fault
		kinds []fake.Kind
		http  bool
	}{
		"the address is banned":       {fault: fake.Fault{Ban: time.Second}},
		"every call gets 503":         {fault: fake.Fault{Status: 503}},
		"only replies get 503":        {fault: fake.Fault{Status: 503}, kinds: []fake.Kind{fake.KindCallback}},
		"replies come too late":       {fault: fake.Fault{Code: 10062}, kinds: []fake.Kind{fake.KindCallback}},
		"a replica's network is down": {fault: fake.Fault{Drop: true}, http: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			running := w.Run(func(config *bot.Config) {
				if config.Listen = "127.0.0.1:0"; c.http {
					config.Transport, config.PublicKey, config.InteractionsListen = "http", w.Discord.PublicKey(), "127.0.0.1:0"
				}
			})
			if c.http {
				w.Discord.SetEndpoints(listening(t, running, "TILEBOT_INTERACTIONS_LISTEN") + "/interactions")
			}
			m, ann := monitor{t, listening(t, running, "TILEBOT_LISTEN")}, w.Player("ann")
			winToday(t, w, ann)
			w.Discord.Advance(time.Minute)
			running.AwaitOutput("players are being answered")

			failCalls(w, c.fault, c.kinds...)
			if len(c.kinds) > 0 {
				must(t, ann.Command("wordle help").Deliver())
			}
			m.await("/readyz", 503, "Discord")
			loseADay(t, w, running)
			w.Discord.SetFaults(nil)
			if len(c.kinds) == 0 {
				m.await("/readyz", 200, "ready")
			}
			wantStreakKept(t, w, ann)
		})
	}
}

func TestADayOnWhichDiscordSendsInteractionsElsewhereBreaksNoStreak(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	running, ann := w.Run(func(config *bot.Config) { config.Listen = "127.0.0.1:0" }), w.Player("ann")
	winToday(t, w, ann)
	running.AwaitOutput("players are being answered")
	w.Discord.SetEndpoints(w.Discord.URL() + "/nowhere")
	loseADay(t, w, running)
	monitor{t, listening(t, running, "TILEBOT_LISTEN")}.await("/readyz", 503, "Endpoint URL")
	w.Discord.SetEndpoints()
	wantStreakKept(t, w, ann)
}

func TestADayWithOneDeadShardBreaksNoStreak(t *testing.T) {
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{Gateway: fake.GatewayOptions{MaxConcurrency: 2}}), redistest.Start(t)
	runShard := func(shard int) *bottest.Bot {
		return w.Run(func(config *bot.Config) {
			config.Redis.URL, config.ShardCount, config.ShardIDs = redis.URL(), 2, []int{shard}
		})
	}
	first, second := runShard(0), runShard(1)
	ann := onEachShard(w, w.Player("ann"), 2)[1]
	winToday(t, w, ann)
	w.Discord.Advance(time.Minute)
	first.AwaitOutput("players are being answered")

	second.Stop()
	loseADay(t, w, first)
	runShard(1)
	wantStreakKept(t, w, ann)
}

func TestNoGuessCountsWhileDiscordTakesNoReplies(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	m, ann := startMonitored(t, w), w.Player("ann")
	failCalls(w, fake.Fault{Status: 503}, fake.KindCallback)
	must(t, ann.Command("wordle help").Deliver())
	m.await("/readyz", 503, "reply")
	must(t, ann.Command("wordle guess", fake.String("word", firstMiss)).Deliver())
	m.awaitSample(`tilebot_interactions_total{command="wordle guess",outcome="dropped"}`, 1)
	w.Discord.SetFaults(nil)
	if w.Await(ann.Command("wordle challenge")).Modal == nil {
		t.Error("a text box was not opened")
	}
	if guessed := bottest.Rows(ann.Do("wordle play")); len(guessed) > 0 {
		t.Errorf("a guess that could not be answered was scored: %v", guessed)
	}
}

// proxyAhead returns the address of a proxy whose Date is wrong by that much.
func proxyAhead(t *testing.T, w *bottest.World, ahead func() time.Duration) string {
	origin, err := url.Parse(w.Discord.URL())
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(origin)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(r *http.Response) error {
		r.Header.Set("Date", w.Discord.Now().Add(ahead()).Format(http.TimeFormat))
		return nil
	}
	api := httptest.NewServer(proxy)
	t.Cleanup(api.Close)
	return api.URL
}

func backupsOf(w *bottest.World) (names []string) {
	files, _ := filepath.Glob(filepath.Join(w.DataDir, "backups", "tilebot-*"))
	for _, file := range files {
		names = append(names, filepath.Base(file))
	}
	return names
}

func TestAWrongDateFromAProxyChangesNothing(t *testing.T) {
	t.Parallel()
	for _, ahead := range []time.Duration{13 * time.Hour, 30 * day} {
		t.Run(ahead.String(), func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			first, admin := w.Start(), w.Admin("admin")
			admin.DoWith("wordle-admin setup", fake.ChannelArg("channel", w.Channel))
			winToday(t, w, admin)
			admin.Do("wordle guess", "word", "aahing", "puzzle", "en6")
			first.Stop()

			w.Start("TILEBOT_API_URL=" + proxyAhead(t, w, func() time.Duration { return ahead }))
			time.Sleep(time.Second) // Time for the chores that must not run.
			board := admin.Do("wordle play", "puzzle", "en6")
			if !slices.Equal(bottest.Rows(board), []string{"aahing"}) || board.Content != "" {
				t.Errorf("the game is now:\n%s", board.Text())
			}

			w.Discord.Advance(22 * time.Hour)
			admin.Do("wordle help")
			must(t, w.Discord.WaitUntil(w.Context(), func() bool { return hasRecap(w) }))
			bottest.Eventually(t, func() error {
				_, err := os.Stat(filepath.Join(w.DataDir, "backups", "tilebot-2026-06-11.jsonl"))
				return err
			})
			if backups := backupsOf(w); backups[len(backups)-1] != "tilebot-2026-06-11.jsonl" {
				t.Errorf("the backups are %v", backups)
			}
		})
	}
}

func hasRecap(w *bottest.World) bool {
	return slices.ContainsFunc(w.Discord.Messages(w.Channel), func(m *fake.Message) bool {
		return !m.Ephemeral() && strings.Contains(m.Text(), "#161") && strings.Contains(m.Text(), "admin")
	})
}

func TestScheduledWorkNeedsNoPlayerWhenOneClockIsWrong(t *testing.T) {
	t.Parallel()
	for name, wrong := range map[string]struct{ host, date time.Duration }{
		"none": {}, "the host's is behind": {host: -day}, "the host's is ahead": {host: day},
		"a proxy's is behind": {date: -30 * day}, "a proxy's is ahead": {date: 30 * day},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			w.Discord.SetTime(time.Now().Add(-wrong.host))
			w.Start("TILEBOT_API_URL=" + proxyAhead(t, w, func() time.Duration { return wrong.date }))
			awaitBackup(t, w)
		})
	}
}

func TestTheBotSpeaksVersion10(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	w.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if !strings.HasPrefix(request.Path, "/api/v10/") {
			t.Errorf("a %s went to %s", request.Kind, request.Path)
		}
		return fake.Fault{}
	})
	w.Run(nil)
	bottest.Want(t, w.Player("ann").Do("wordle play"), "Wordle #161")
	if version := w.Discord.Gateway().State().Identifies[0].Version; version != "10" {
		t.Errorf("the gateway was asked for version %s", version)
	}
}
