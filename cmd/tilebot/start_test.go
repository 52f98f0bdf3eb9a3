package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

func TestItRegistersItsCommandsAndPrintsItsInviteLink(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start("DISCORD_TOKEN=Bot " + w.Discord.Token() + "\n")
	var names []string
	for _, command := range w.Discord.Commands() {
		names = append(names, command.Name)
	}
	if got := strings.Join(names, " "); got != "games wordle memory wordle-admin memory-admin Duel Stats" {
		t.Errorf("registered %s", got)
	}
	link := "https://discord.com/oauth2/authorize?client_id=" + w.Discord.ApplicationID() + "&scope=bot%20applications.commands&permissions=19456"
	bot.AwaitOutput(link)
	if intents := w.Discord.Gateway().State().Identifies[0].Intents; intents != 0 {
		t.Errorf("asked for intents %d", intents)
	}
	bot.Stop()
}

// closedAddress returns a loopback address on which nothing listens.
func closedAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestABadStartSaysWhatToMendInOneLine(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	config := filepath.Join(t.TempDir(), "bot.toml")
	if err := os.WriteFile(config, []byte("time_zone = 'UTC'"), 0o600); err != nil {
		t.Fatal(err)
	}
	notDiscord := httptest.NewServer(http.NotFoundHandler())
	defer notDiscord.Close()
	occupied := t.TempDir()
	w.Start("TILEBOT_DATA_DIR=" + occupied)
	for _, c := range []struct {
		env  string
		args []string
		want string
		// The start gives a Redis eight seconds to come up.
		isSlow bool
	}{
		{env: "DISCORD_TOKEN=", want: "tilebot demo"},
		{env: "DISCORD_TOKEN=s3cret", want: "DISCORD_TOKEN"},
		{env: "REDIS_URL=reddis://me:s3cret@127.0.0.1", want: "REDIS_URL"},
		{env: "REDIS_URL=redis://me:s3cret@" + closedAddress(t), want: "check that it runs", isSlow: true},
		{env: "TILEBOT_API_URL=" + notDiscord.URL, want: "TILEBOT_API_URL"},
		{env: "TILEBOT_DATA_DIR=" + occupied, want: "in use"},
		{env: "TILEBOT_DATA_DIR=" + config, want: config},
		{args: []string{"--config", config}, want: `no setting "time_zone"`},
		{args: []string{"--config", config + ".missing"}, want: "bot.toml.missing"},
	} {
		if c.isSlow && !slow.Wanted() {
			continue
		}
		bot := w.Launch(w.Command(strings.Fields(c.env), c.args...))
		err := bot.Wait()
		output := bot.Output.String()
		if err == nil || strings.Count(output, "\n") != 1 || !strings.Contains(output, c.want) || strings.Contains(output, "s3cret") {
			t.Errorf("%s %v ended with %v after:\n%swant a failure and one line with %q", c.env, c.args, err, output, c.want)
		}
	}
}

func TestVersion(t *testing.T) {
	t.Parallel()
	output, err := bottest.New(t, fake.Options{}).Command(nil, "version").Output()
	if err != nil || !strings.Contains(string(output), "commit") || !strings.HasSuffix(string(output), "data format 3\n") {
		t.Errorf("%s %v", output, err)
	}
}
