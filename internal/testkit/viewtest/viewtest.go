// Package viewtest has what the tests of views share: transcripts, golden files, tiles and tables.
package viewtest

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/internal/view/tiles"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Noon is when the games of these tests are played.
var Noon = time.Date(2026, 6, 10, 12, 0, 0, 0, time.UTC)

// Transcript writes messages as their readers would meet them.
func Transcript(messages ...discord.Message) string {
	return strings.Join(view.Each(messages, func(m discord.Message) string {
		parts := []string{"=== " + view.When(m.Private, "private") + view.When(!m.Private, "public"), m.Content}
		for _, embed := range m.Embeds {
			parts = append(parts, view.When(embed.Title != "", "# "+embed.Title), embed.Description, view.When(embed.Footer.Text != "", "~ "+embed.Footer.Text))
		}
		for _, components := range m.Rows {
			parts = append(parts, strings.Join(view.Each(components, func(c discord.Component) string {
				for _, option := range c.Options {
					if option.Default {
						c.Placeholder = option.Label
					}
				}
				return "[" + c.Emoji.Name + c.Label + c.Placeholder + view.When(c.Disabled, " off") + "]"
			}), " "))
		}
		return view.Lines(parts...)
	}), "\n\n") + "\n"
}

// Golden compares got with a file in testdata.
func Golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); err != nil || diff != "" {
		t.Errorf("%s differs (%v); go test -update rewrites it\n%s", path, err, diff)
	}
}

// Uploaded returns the lettered tiles of English.
func Uploaded() (uploaded []discord.Emoji) {
	for _, tile := range tiles.All(language.English().Letters()) {
		uploaded = append(uploaded, discord.Emoji{ID: 1, Name: tile.Name()})
	}
	return uploaded
}

// AllTiles has those to draw with.
func AllTiles() *view.Emojis { return view.NewEmojis(Uploaded(), nil, func(language.Code) {}) }

// EveryTile has the lettered tiles of all languages, under IDs as long as Discord's.
func EveryTile() *view.Emojis {
	var uploaded []discord.Emoji
	for _, in := range (*language.Set)(nil).All() {
		for _, tile := range tiles.Of(in) {
			uploaded = append(uploaded, discord.Emoji{ID: 1 << 63, Name: tile.Name()})
		}
	}
	return view.NewEmojis(uploaded, nil, func(language.Code) {})
}

// EachLanguage runs a test for the readers of each built-in language.
func EachLanguage(t *testing.T, test func(*testing.T, view.View)) {
	for _, in := range (*language.Set)(nil).All() {
		t.Run(string(in.Code()), func(t *testing.T) { test(t, view.View{Language: in}) })
	}
}

// WantAllWords fails if views have a picture that a screen reader would stumble over.
func WantAllWords(t *testing.T, views string) {
	t.Helper()
	// Cards that are turned keep their emoji, and are named above.
	text := regexp.MustCompile(`\[.( off)?\]`).ReplaceAllString(views, "")
	if i := strings.IndexFunc(text, func(r rune) bool { return unicode.Is(unicode.So, r) || r == '→' }); i >= 0 || strings.Contains(text, "<:") {
		t.Errorf("a picture in a text view: %.40s", text[max(i, 0):])
	}
}

// WantToFit holds a message's embeds to Discord's limits.
func WantToFit(t *testing.T, m discord.Message) {
	t.Helper()
	total := 0
	for _, embed := range m.Embeds {
		length := utf8.RuneCountInString(embed.Description)
		if total += length + utf8.RuneCountInString(embed.Title+embed.Footer.Text); length > 4096 || total > 6000 {
			t.Errorf("too much for Discord, at %d of %d code points:\n%s", length, total, Transcript(m))
			return
		}
	}
}

// Themes has one theme, of six animals.
func Themes() view.Themes {
	var pictures []view.Picture
	for _, card := range strings.Fields("🦊fox 🦉owl 🐸frog 🐼panda 🐝bee 🦀crab") {
		pictures = append(pictures, view.Picture{Emoji: discord.Emoji{Name: card[:4]}, Name: card[4:]})
	}
	return view.Themes{ByName: map[string][]view.Picture{"": pictures}}
}

// TableAfter flips cards at noon, on a small table where card n+6 is n's twin.
func TableAfter(cards ...memory.Card) memory.Table {
	table := memory.Table{Faces: []memory.Face{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}, First: memory.None}
	for _, card := range cards {
		table, _ = table.Flip(card, Noon, time.Second)
	}
	return table
}

// Played returns a game after a move, which must not have been refused.
func Played[G any](game G, err error) G {
	if err != nil {
		panic(err)
	}
	return game
}

// SharedGame returns the start of a shared game, for players with that setting.
func SharedGame(setting player.Tiles) together.SharedGame {
	return together.SharedGame{Ref: together.Ref{Channel: 1, ID: 1}, Server: 1, Post: 1, Touched: Noon, Needs: player.Settings{Tiles: setting}.Needs()}
}
