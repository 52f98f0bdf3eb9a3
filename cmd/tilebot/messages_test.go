package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// hostsEnglish returns the setting of a host who has reworded the English with that file.
func hostsEnglish(t *testing.T, messages string) string {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "en"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "en", "messages.toml"), []byte(messages), 0o644); err != nil {
		t.Fatal(err)
	}
	return "TILEBOT_LANGUAGES_DIR=" + dir
}

func TestAHostsOutdatedMessagesOnlyWarn(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	setting := hostsEnglish(t, `[settings]
		zone = "Clock of {{.City}}"
		default_zone = "Clock of {{.Zone}}"
		[shop]
		buy = "Buy"`)
	checked, err := w.Command([]string{setting}, "check").CombinedOutput()
	if err != nil {
		t.Errorf("the check fails with %v:\n%s", err, checked)
	}

	bot, ann := w.Start(setting), w.Player("ann")
	bottest.Want(t, ann.Do("wordle settings"), "Clock of UTC")
	bottest.Want(t, ann.Do("wordle settings", "timezone", "Asia/Tokyo"), "Time zone: **Asia/Tokyo**")
	bot.Stop()
	for _, output := range []string{string(checked), bot.Output.String()} {
		for _, message := range []string{"line 2: settings.zone", "line 5: shop.buy"} {
			warning := regexp.MustCompile("WARN.*en/messages.toml, " + message)
			if strings.Count(output, message) != 1 || !warning.MatchString(output) {
				t.Errorf("want one warning of %q in:\n%s", message, output)
			}
		}
	}
}

func TestAHostsBrokenMessagesStopTheBot(t *testing.T) {
	t.Parallel()
	w, setting := bottest.New(t, fake.Options{}), hostsEnglish(t, "[button]\nguess = Try")
	for _, command := range []string{"check", "run"} {
		bot := w.Launch(w.Command([]string{setting}, command))
		if bot.Wait() == nil || !strings.Contains(bot.Output.String(), "en/messages.toml, line 2: ") {
			t.Errorf("%s ends with:\n%s", command, bot.Output.String())
		}
	}
}
