package hosting

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

func overHTTP(w *bottest.World, env ...string) []string {
	return append([]string{
		"TILEBOT_TRANSPORT=http", "DISCORD_PUBLIC_KEY=" + w.Discord.PublicKey(), "TILEBOT_INTERACTIONS_LISTEN=127.0.0.1:0",
	}, env...)
}

// startReplica starts a bot on the http transport, and returns its endpoint URL.
func startReplica(t *testing.T, w *bottest.World, env ...string) (*bottest.Bot, string) {
	t.Helper()
	bot := w.Start(overHTTP(w, env...)...)
	return bot, listening(t, bot, "TILEBOT_INTERACTIONS_LISTEN") + "/interactions"
}

func request(t *testing.T, method, url string, header http.Header, body []byte) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(body))
	must(t, err)
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	must(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(t, err)
	return resp.StatusCode, string(text)
}

func TestTheEndpointTakesOnlyWhatDiscordHasJustSigned(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	_, endpoint := startReplica(t, w, "TILEBOT_LISTEN=127.0.0.1:0")
	must(t, w.Discord.Ping(w.Context(), endpoint))

	ann, now := w.Player("ann"), time.Now()
	move := ann.Command("wordle guess", fake.String("word", bottest.Misses(5, 1)[0])).Payload()
	garbage := []byte("{not JSON")
	padded := func(size int) []byte { return append(bytes.Repeat([]byte(" "), size), `{"type":1}`...) }
	redated := w.Discord.Sign(now.Add(-time.Hour), move)
	redated.Set("X-Signature-Timestamp", w.Discord.Sign(now, nil).Get("X-Signature-Timestamp"))
	notHex := w.Discord.Sign(now, move)
	notHex.Set("X-Signature-Ed25519", "zz")
	for _, c := range []struct {
		name   string
		header http.Header
		body   []byte
		want   int
	}{
		{"unsigned", nil, move, 401},
		{"signed by another app", bottest.New(t, fake.Options{}).Discord.Sign(now, move), move, 401},
		{"signed for another body", w.Discord.Sign(now, garbage), move, 401},
		{"a signature that is not hex", notHex, move, 401},
		{"stale", w.Discord.Sign(now.Add(-6*time.Minute), move), move, 401},
		{"from the future", w.Discord.Sign(now.Add(time.Hour), move), move, 401},
		{"stale, with a new timestamp", redated, move, 401},
		// Only the signed one reaches the parser.
		{"unsigned garbage", nil, garbage, 401},
		{"signed garbage", w.Discord.Sign(now, garbage), garbage, 400},
		{"large", w.Discord.Sign(now, padded(200<<10)), padded(200 << 10), 200},
		{"too large", w.Discord.Sign(now, padded(256<<10)), padded(256 << 10), 413},
	} {
		if status, text := request(t, http.MethodPost, endpoint, c.header, c.body); status != c.want {
			t.Errorf("%s: status %d and %q, want %d", c.name, status, text, c.want)
		}
	}
	for path, want := range map[string]int{"/interactions": 405, "/": 404, "/metrics": 404, "/healthz": 404, "/readyz": 404, "/debug/pprof/": 404} {
		if status, _ := request(t, http.MethodGet, strings.TrimSuffix(endpoint, "/interactions")+path, nil, nil); status != want {
			t.Errorf("GET %s: status %d, want %d", path, status, want)
		}
	}
	w.Discord.SetEndpoints(endpoint)
	if played := bottest.Rows(ann.Do("wordle play")); len(played) != 0 {
		t.Errorf("a refused request played %v", played)
	}
}

func TestOldRequestsCannotWalkTheClockBack(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	w.Discord.SetTime(time.Now())
	_, endpoint := startReplica(t, w)
	for i, want := range []int{202, 401} {
		then := time.Now().Add(-time.Duration(i+1) * 4 * time.Minute)
		w.Discord.SetTime(then)
		body := w.Player("ann").Command("wordle help").Payload()
		if status, _ := request(t, http.MethodPost, endpoint, w.Discord.Sign(then, body), body); status != want {
			t.Errorf("request %d: status %d, want %d", i, status, want)
		}
	}
}

func TestARequestThatStallsIsHungUpOn(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	_, endpoint := startReplica(t, w)
	var stalled []net.Conn
	for _, start := range []string{"POST /interactions HTTP/1.1\r\n", "POST /interactions HTTP/1.1\r\nHost: bot\r\nContent-Length: 9\r\n\r\n{"} {
		conn, err := net.Dial("tcp", strings.Split(endpoint, "/")[2])
		must(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, start)
		must(t, err)
		stalled = append(stalled, conn)
	}
	for _, conn := range stalled {
		must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		_, err := io.ReadAll(conn)
		must(t, err)
	}
}

func TestHTTPDoesNotStartWithoutTheAppsKeyAndAnAddress(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	taken := strings.TrimPrefix(w.Discord.URL(), "http://")
	for setting, value := range map[string][]string{
		"DISCORD_PUBLIC_KEY":          {"", "not hex", w.Discord.PublicKey()[2:], bottest.New(t, fake.Options{}).Discord.PublicKey()},
		"TILEBOT_INTERACTIONS_LISTEN": {"", "8080", taken},
		"TILEBOT_LISTEN":              {taken},
	} {
		for _, value := range value {
			refusedStart(t, w, overHTTP(w, setting+"="+value), 1, setting)
		}
	}
}

func TestWholeGamesOverHTTP(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, endpoint := startReplica(t, w, "TILEBOT_MISS_SECONDS=0.5")
	w.Discord.SetEndpoints(endpoint)
	ann := w.Admin("ann")

	board := ann.Do("wordle play")
	ann.Fill(board, "Guess", bottest.Misses(5, 1)[0])
	board = ann.Fill(board, "Guess", w.Answer("en5"))
	bottest.Want(t, ann.Click(board, "Share"), "ann", "2/6")
	if choices := w.Await(ann.Autocomplete("wordle settings", "timezone", "berl")).Choices; len(choices) == 0 || choices[0].Text() != "Europe/Berlin" {
		t.Errorf("suggested %v", choices)
	}

	bottest.Want(t, ann.Clear(ann.Do("memory play", "size", "small")), "Cleared in")
	// The miss turns back long after its request has been answered.
	var cards *fake.Message
	for cards == nil || !strings.Contains(cards.Content, "do not match") {
		bob := w.Player("bob")
		cards = bob.Flip(bob.Flip(bob.Do("memory play", "size", "huge"), 0), 1)
	}
	_, err := cards.WaitUntil(w.Context(), func(m *fake.Message) bool { return m.Version > cards.Version && len(bottest.Showing(m)) == 0 })
	must(t, err)

	ann.Click(ann.DoWith("wordle-admin import", fake.File("file", "words.txt", []byte("gopher\nbadger\n"))), "Add")
	files := ann.Do("wordle-admin export").Attachments
	if len(files) != 1 {
		t.Fatalf("the export has %d files", len(files))
	}
	wantText(t, strings.ToLower(string(files[0].Data)), "gopher", "badger")

	bot.Stop()
	if dials := w.Discord.Gateway().State().Dials; dials != 0 {
		t.Errorf("the gateway was dialled %d times", dials)
	}
}

func TestAMenuStartsOneGameAfterAnotherOverHTTP(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	_, endpoint := startReplica(t, w)
	w.Discord.SetEndpoints(endpoint)
	ann := w.Player("ann")

	menu := ann.Click(ann.Do("games"), "Together")
	for _, game := range []string{"Race", "Co-op"} {
		pick := ann.PressButton(menu, game)
		if answer := w.Await(pick); answer.Callback != fake.CallbackUpdate {
			t.Fatalf("%s gets %+v", game, answer)
		}
		if post, err := pick.WaitFollowup(w.Context()); err != nil || post.Ephemeral() {
			t.Fatalf("%s is %+v: %v", game, post, err)
		}
	}
}
