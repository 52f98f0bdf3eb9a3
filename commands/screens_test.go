package commands_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/testkit/rig"
)

// padding marks the texts of [wordiest].
const padding = "~"

// wordiest returns a language, Swedish by its code, each of whose messages is the English made as
// long as a translation is allowed to be.
func wordiest(t *testing.T) *language.Set {
	source, err := os.ReadFile("../internal/language/en/messages.toml")
	if err != nil {
		t.Fatal(err)
	}
	english, err := i18n.ParseMessageFileBytes(source, "en.toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	const tooMuch = 2000
	open := func(excess func(id string) int) (*language.Set, error) {
		var file strings.Builder
		for _, m := range english.Messages {
			quoted, _ := json.Marshal(m.Other + strings.Repeat(padding, tooMuch-excess(m.ID)))
			fmt.Fprintf(&file, "%s = %s\n", m.ID, quoted)
		}
		return language.Open(fstest.MapFS{
			"sv/language.toml": {Data: []byte("name = \"Sixteen letterss\"\nletters = \"abcdefghijklmnopqrstuvwxyz\"\nkeyboard = [\"abcdefghijklmnopqrstuvwxyz\"]")},
			"sv/answers.txt":   {Data: []byte("crane\nplanet")}, "sv/guesses.txt": {}, "sv/messages.toml": {Data: []byte(file.String())},
		})
	}
	_, faults := open(func(string) int { return 0 })
	excess := map[string]int{}
	for _, fault := range regexp.MustCompile(`: (\S+) is too long.* (\d+) characters`).FindAllStringSubmatch(fmt.Sprint(faults), -1) {
		excess[fault[1]], _ = strconv.Atoi(fault[2])
	}
	// The rest are lists and examples, which stay as they are.
	languages, err := open(func(id string) int { return cmp.Or(excess[id], tooMuch) })
	if err != nil || len(languages.Warnings()) > 0 {
		t.Fatal(err, languages.Warnings())
	}
	return languages
}

// wantToFit holds a reply to Discord's limits.
func wantToFit(t *testing.T, reply commands.Reply) {
	within := func(limit int, text string) int {
		size := utf8.RuneCountInString(text)
		if size > limit {
			t.Errorf("%d characters are over the limit of %d: %s", size, limit, text)
		}
		return size
	}
	wantFewBytes(t, "the reply", reply.Message)
	within(45, reply.Modal.Title)
	for _, input := range reply.Modal.Inputs {
		within(45, input.Label)
		within(100, input.Placeholder)
		within(100, input.About)
	}
	within(2000, reply.Message.Content)
	total := 0
	for _, embed := range reply.Message.Embeds {
		if total += within(256, embed.Title) + within(4096, embed.Description) + within(2048, embed.Footer.Text); total > 6000 {
			t.Errorf("the embeds have %d characters: %s", total, rig.TextOf(reply.Message))
		}
	}
	customIDs := map[string]bool{}
	for _, row := range reply.Message.Rows {
		if len(reply.Message.Rows) > 5 || len(row) > 5 || len(row) == 0 || len(row[0].Options) > 25 {
			t.Errorf("Discord takes no such rows: %+v", reply.Message.Rows)
		}
	}
	for _, component := range slices.Concat(reply.Message.Rows...) {
		if within(100, component.CustomID); customIDs[component.CustomID] {
			t.Errorf("two controls have the ID %s", component.CustomID)
		}
		customIDs[component.CustomID] = true
		within(80, component.Label)
		within(150, component.Placeholder)
		for _, option := range component.Options {
			within(100, option.Label)
		}
	}
}

// The player reads the wordiest language, in an English server.
func TestEveryScreenFitsDiscordAndIsInItsReadersLanguage(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, reply commands.Reply) {
		wantToFit(t, reply)
		for _, m := range []*discord.Message{&reply.Message, reply.FollowUp} {
			if m != nil && rig.TextOf(*m) != "" && strings.Contains(fmt.Sprint(*m), padding) != m.Private {
				t.Errorf("this is in the wrong language, with private %t:\n%s", m.Private, rig.TextOf(*m))
			}
		}
	}
	exploreScreens(t, doubleClick{languages: wordiest(t), locale: "sv-SE"}, func(click doubleClick, t *testing.T) (next screen) {
		click.run(t, func(s *rig.Server, before, after screen, reply commands.Reply) {
			next = after
			check(s.T, commands.Reply{Callback: discord.Callback{Message: before.Message}})
			check(s.T, reply)
		})
		return next
	})
}

func TestTheCommandsFitDiscordInEveryLanguage(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for _, command := range s.Handler.Definitions(true) {
			if command.Type == discord.RightClick {
				continue
			}
			if size := commandSize(t, discord.CommandOption{Name: command.Name, Description: command.Description, Descriptions: command.Descriptions, Options: command.Options}); size > 8000 {
				t.Errorf("/%s has %d characters", command.Name, size)
			}
		}
	})
}

// commandSize counts as Discord does, each text by its longest translation. It fails on a missing description.
func commandSize(t *testing.T, option discord.CommandOption) int {
	longest := func(text string, translations discord.Translations) int {
		size := utf8.RuneCountInString(text)
		for _, translated := range translations {
			size = max(size, utf8.RuneCountInString(translated))
		}
		return size
	}
	if locales := slices.Sorted(maps.Keys(option.Descriptions)); !slices.Equal(locales, []string{"de", "es-419", "es-ES", "fr", "pt-BR", "ru"}) {
		t.Errorf("%s is described in %q", option.Name, locales)
	}
	size := len(option.Name) + longest(option.Description, option.Descriptions)
	for _, choice := range option.Choices {
		size += len(choice.Value) + longest(choice.Name, *cmp.Or(choice.Names, new(discord.Translations)))
	}
	for _, inner := range option.Options {
		size += commandSize(t, inner)
	}
	return size
}
