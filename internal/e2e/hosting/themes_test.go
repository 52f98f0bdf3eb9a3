package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// zooConfig writes a config file with a theme of twelve cards, as changed by edit.
func zooConfig(t *testing.T, edit func(cards []string) []string) string {
	t.Helper()
	var cards []string
	for i := range 12 {
		cards = append(cards, fmt.Sprintf(`{ emoji = "%c", name = "beast %d" }`, '🐀'+i, i))
	}
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte("[[memory.themes]]\nname = \"zoo\"\ncards = ["+strings.Join(edit(cards), ", ")+"]\n"), 0o600))
	return path
}

func TestAThemeFromTheConfigPlays(t *testing.T) {
	t.Parallel()
	w := bottest.NewPatient(t, fake.Options{})
	w.Launch(w.Command(nil, "--config", zooConfig(t, slices.Clone))).AwaitReady()
	ann := w.Player("ann")
	board := ann.Do("memory play", "size", "huge", "theme", "zoo")
	ann.Clear(board)
	end := ann.Flip(board, 0)
	bottest.Want(t, end, "Cleared in", "beast")
	if faces := strings.Join(slices.Compact(slices.Sorted(slices.Values(bottest.Faces(end)))), ""); faces != "🐀🐁🐂🐃🐄🐅🐆🐇🐈🐉🐊🐋" {
		t.Errorf("the board has the faces %s", faces)
	}
}

func TestABadThemeStopsTheStart(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	config := zooConfig(t, func(cards []string) []string { return cards[1:] })
	bot := w.Launch(w.Command(nil, "--config", config))
	bot.WantStopped(`memory theme "zoo"`, "it has 11 cards, and a huge board needs 12")
	if strings.Count(bot.Output.String(), "\n") != 1 {
		t.Errorf("more than a line:\n%s", bot.Output)
	}
}
