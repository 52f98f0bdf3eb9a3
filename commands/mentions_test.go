package commands

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/view"
)

func TestEveryCommandThatAMessageNamesExists(t *testing.T) {
	catalogue, err := os.ReadFile("../internal/language/en/messages.toml")
	if err != nil {
		t.Fatal(err)
	}
	h := newHandler(t)
	for _, named := range regexp.MustCompile("(.)/((?:wordle|memory)[^`\n]*)").FindAllStringSubmatch(string(catalogue), -1) {
		if _, exists := h.commands[named[2]]; !exists || named[1] != "`" {
			t.Errorf("%q cannot become a link; write a whole command in backticks, with no options", named[0])
		}
	}
}

func TestCommandsAreNamedByMentionOnceTheirIDsAreKnown(t *testing.T) {
	h := newHandler(t)
	say := func(id string, values ...string) string {
		return h.Route(&Interaction{Type: discord.SlashCommand}).request.Say(id, values...)
	}
	both := func() string { return say("trouble.unknown") + say("archive.not_past") }
	if text := both(); !strings.Contains(text, "`/games`") || !strings.Contains(text, "`/wordle play`") {
		t.Errorf("with no IDs: %s", text)
	}
	h.UseCommandIDs(map[string]ID{"wordle": 7})
	if text := both(); !strings.Contains(text, "`/games`") || !strings.Contains(text, "</wordle play:7>") {
		t.Errorf("with one ID: %s", text)
	}
	if text := say("library.not_found", "Text", view.Escape("`/wordle play`")); strings.Contains(text, "</") {
		t.Errorf("a user's text became a link: %s", text)
	}
}
