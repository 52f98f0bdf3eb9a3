package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/language"
)

// zoo returns a sound theme of twelve cards, as changed by edit.
func zoo(edit func(*Theme)) Theme {
	theme := Theme{Name: "zoo"}
	for i := range 12 {
		theme.Cards = append(theme.Cards, Card{string('🐀' + rune(i)), fmt.Sprint("beast ", i)})
	}
	edit(&theme)
	return theme
}

func withEmoji(emoji ...string) Theme {
	return zoo(func(t *Theme) {
		for i := range emoji {
			t.Cards[i].Emoji = emoji[i]
		}
	})
}

func TestEveryKindOfEmojiMakesACard(t *testing.T) {
	for text, want := range map[string]discord.Emoji{
		"🚗": {Name: "🚗"}, "  🚗  ": {Name: "🚗"}, "⛵": {Name: "⛵"}, "❤️": {Name: "❤️"}, "🇳🇴": {Name: "🇳🇴"}, "7️⃣": {Name: "7️⃣"},
		"👍🏽": {Name: "👍🏽"}, "👩\u200d🚀": {Name: "👩\u200d🚀"}, "↔️": {Name: "↔️"}, "‼️": {Name: "‼️"}, "ℹ️": {Name: "ℹ️"}, "◾": {Name: "◾"},
		"🇦": {Name: "🇦"}, "🐦\u200d🔥": {Name: "🐦\u200d🔥"}, "\U0001fac6": {Name: "\U0001fac6"},
		"❤": {Name: "❤\ufe0f"}, "⭐\ufe0f": {Name: "⭐"}, "7\u20e3": {Name: "7\ufe0f\u20e3"},
		"<:party:41771983429993937>": {Name: "party", ID: 41771983429993937}, "<a:wave:1514236108800000000>": {Name: "wave", ID: 1514236108800000000},
	} {
		themes, err := loadThemes([]Theme{withEmoji(text)})
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		names := themes.translated(language.English()).Choices
		if got := themes.ByName["zoo"][0].Emoji; got != want || len(names) != 4 || names[3].Value != "zoo" {
			t.Errorf("%q gave %+v in themes %v", text, got, names)
		}
	}
}

func TestTheBuiltInThemesKeepTheRulesOfAHosts(t *testing.T) {
	themes, err := loadThemes(nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, pictures := range themes.ByName {
		var theme Theme
		for _, picture := range pictures {
			theme.Cards = append(theme.Cards, Card{picture.Emoji.Name, picture.Name})
		}
		if checked, err := theme.pictures(); err != nil || !slices.Equal(checked, pictures) {
			t.Errorf("%s gave %v, %v", name, checked, err)
		}
	}
}

func TestABadThemeIsRefusedWithItsCause(t *testing.T) {
	named := func(name string) Theme { return zoo(func(t *Theme) { t.Name = name }) }
	withName := func(name string) Theme { return zoo(func(t *Theme) { t.Cards[4].Name = name }) }
	for _, c := range []struct {
		theme Theme
		want  string
	}{
		{zoo(func(t *Theme) { t.Cards = t.Cards[:11] }), `"zoo": it has 11 cards, and a huge board needs 12`},
		{Theme{Name: "zoo"}, "it has 0 cards"},
		{withEmoji("🚗", "🚌", "🚗"), "cards 1 and 3 both have the emoji 🚗"},
		{withEmoji("⭐", "⭐\ufe0f"), "cards 1 and 2 both have the emoji"},
		{withEmoji("<:party:41771983429993937>", "<:renamed:41771983429993937>"), "cards 1 and 2 both have the emoji"},
		{withName("Beast 0"), "cards 1 and 5 both have the name"},
		{withName(" "), "card 5 (🐄) needs a name"},
		{withName(strings.Repeat("x", 33)), "card 5 (🐄) needs a name"},
		{withEmoji(""), "not one emoji"},
		{withEmoji(":fox:"), "not one emoji"},
		{withEmoji("🚗🚌"), "not one emoji"},
		{withEmoji("★"), "not one emoji"},
		{withEmoji("狐"), "not one emoji"},
		{withEmoji("a\ufe0f"), "not one emoji"},
		{withEmoji("㈱"), `card 1 has "㈱", which is not one emoji`},
		{withEmoji("⺀"), "not one emoji"},
		{withEmoji("a\u20e3"), "not one emoji"},
		{withEmoji("🇿🇿"), "not one emoji"},
		{withEmoji("🚗🏽"), "not one emoji"},
		{withEmoji("🦊\u200d🚀"), "not one emoji"},
		{withEmoji("🦊\u0301"), "not one emoji"},
		{withEmoji("\ufe0f"), "not one emoji"},
		{withEmoji("🇦\n🇧"), "not one emoji"},
		{withEmoji("<:gone:1>"), `card 1 has "<:gone:1>", whose number is not a Discord ID`},
		{withEmoji("<:cut:4177198342999393>"), "not a Discord ID"},
		{withEmoji("<:zero:000000000000000000>"), "not a Discord ID"},
		{withEmoji("<:huge:9999999999999999999>"), "not a Discord ID"},
		{withEmoji("<:long:151423610880000000000>"), "not a Discord ID"},
		{withEmoji("<:party:>"), "not one emoji"},
		{named(""), "needs a name of 1 to 32"},
		{named("@everyone"), "needs a name of 1 to 32"},
		{named("fruit"), `two memory themes named "fruit"`},
	} {
		if _, err := loadThemes([]Theme{c.theme}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v gave %v, want %q", c.theme, err, c.want)
		}
	}
}

func TestThemesMustFitDiscordsList(t *testing.T) {
	var extra []Theme
	for i := range 23 {
		extra = append(extra, zoo(func(t *Theme) { t.Name = fmt.Sprint("zoo ", i) }))
	}
	if themes, err := loadThemes(extra[:22]); err != nil || len(themes.ByName) != 25 {
		t.Errorf("22 extra themes gave %d in all, and %v", len(themes.ByName), err)
	}
	if _, err := loadThemes(extra); err == nil || !strings.Contains(err.Error(), "room for 22") {
		t.Errorf("23 extra themes gave %v", err)
	}
}
