package view

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tilebot/internal/discord"
	"tilebot/internal/discord/emoji"
	"tilebot/internal/game/memory"
	"tilebot/internal/language"
)

// Theme is a set of pictures for the memory game. It needs at least twelve.
type Theme struct {
	Name  string `toml:"name"`
	Cards []Card `toml:"cards"`
}

// Card is one picture of a [Theme].
type Card struct {
	// Emoji is one Unicode emoji, or an uploaded one written as <:name:id>.
	Emoji string `toml:"emoji"`
	// Name is how messages and screen readers call it.
	Name string `toml:"name"`
}

// Picture is the face of a pair of cards.
type Picture struct {
	Emoji discord.Emoji
	Name  string
}

// Themes holds each theme's pictures, at least as many as the largest deal has
// pairs.
type Themes struct {
	// Default stands in for a game's theme if that has left the configuration.
	Default string
	ByName  map[string][]Picture
	// Choices has the built-in themes, and then the host's.
	Choices []discord.Choice
}

// ByHandle returns the theme that has that [Handle], or the default.
func (t Themes) ByHandle(handle uint64) string {
	for name := range t.ByName {
		if Handle(name) == handle {
			return name
		}
	}
	return t.Default
}

// Labelled returns the theme that has that label or name, in any case.
func (t Themes) Labelled(typed string) (string, bool) {
	typed = strings.TrimSpace(typed)
	for _, choice := range t.Choices {
		if strings.EqualFold(choice.Name, typed) || strings.EqualFold(choice.Value, typed) {
			return choice.Value, true
		}
	}
	return "", false
}

// The built-in themes keep to old emoji of one code point, which every phone
// draws and Discord accepts. Games refer to pictures by position.
var builtInThemes = []struct{ name, title, pictures, cardNames string }{
	{"animals", "theme.animals", "🦊🦉🐸🐼🐙🐝🐢🦁🐧🐷🦋🐳🦀🐰🐵🦄", "theme.animal_cards"},
	{"fruit", "theme.fruit", "🍎🍌🍇🍓🍉🍍🍒🥝🍑🍐🍋🥥🍊🥑", "theme.fruit_cards"},
	{"space", "theme.space", "🚀🌍🌙🌞⭐👽🛸🔭🪐🌌📡🤖🌠👾", "theme.space_cards"},
}

// BuiltInThemes names the themes that every host has.
func BuiltInThemes() []string {
	var names []string
	for _, theme := range builtInThemes {
		names = append(names, theme.name)
	}
	return names
}

var themeName = regexp.MustCompile(`^[\pL\pN][\pL\pN _-]*$`)

// translated returns the themes with the built-in ones in a language.
func (t Themes) translated(in *language.Language) Themes {
	t.ByName, t.Choices = maps.Clone(t.ByName), slices.Clone(t.Choices)
	for i, theme := range builtInThemes {
		var pictures []Picture
		names := in.List(theme.cardNames)
		for card, picture := range []rune(theme.pictures) {
			pictures = append(pictures, Picture{discord.Emoji{Name: string(picture)}, names[card]})
		}
		t.ByName[theme.name], t.Choices[i] = pictures, discord.Choice{Name: in.Say(theme.title), Value: theme.name}
	}
	return t
}

// loadThemes returns the built-in themes, in English, and the extra ones.
func loadThemes(extra []Theme) (Themes, error) {
	themes := Themes{builtInThemes[0].name, map[string][]Picture{}, make([]discord.Choice, len(builtInThemes))}
	themes = themes.translated(language.English())
	if room := discord.MaxChoices - len(builtInThemes); len(extra) > room {
		return themes, fmt.Errorf(
			"there are %d extra memory themes, and Discord's list has room for %d", len(extra), room,
		)
	}
	for _, theme := range extra {
		pictures, err := theme.pictures()
		switch {
		case !themeName.MatchString(theme.Name) || utf8.RuneCountInString(theme.Name) > 32:
			return themes, fmt.Errorf(
				"memory theme %q needs a name of 1 to 32 letters, digits, spaces or hyphens", theme.Name,
			)
		case themes.ByName[theme.Name] != nil:
			return themes, fmt.Errorf("there are two memory themes named %q; rename one", theme.Name)
		case err != nil:
			return themes, fmt.Errorf("memory theme %q: %w", theme.Name, err)
		}
		themes.ByName[theme.Name] = pictures
		themes.Choices = append(themes.Choices, discord.Choice{Name: theme.Name, Value: theme.Name})
	}
	return themes, nil
}

func (t Theme) pictures() ([]Picture, error) {
	const longestName = 32
	var pictures []Picture
	seen := map[string]int{}
	for i, card := range t.Cards {
		picture, err := parseEmoji(strings.TrimSpace(card.Emoji))
		name := strings.TrimSpace(card.Name)
		switch {
		case err != nil:
			return nil, fmt.Errorf("card %d has %q, %w", i+1, card.Emoji, err)
		case name == "" || utf8.RuneCountInString(name) > longestName:
			return nil, fmt.Errorf("card %d (%s) needs a name of 1 to %d characters", i+1, card.Emoji, longestName)
		}
		// Another name for an upload does not make another picture.
		identity := picture.Name
		if picture.ID != 0 {
			identity = picture.ID.String()
		}
		for _, trait := range []string{"emoji " + identity, "name " + strings.ToLower(name)} {
			if earlier := seen[trait]; earlier != 0 {
				return nil, fmt.Errorf("cards %d and %d both have the %s; each needs its own", earlier, i+1, trait)
			}
			seen[trait] = i + 1
		}
		pictures = append(pictures, Picture{Emoji: picture, Name: name})
	}
	if need := memory.Huge.Pairs(); len(pictures) < need {
		return nil, fmt.Errorf("it has %d cards, and a huge board needs %d", len(pictures), need)
	}
	return pictures, nil
}

// parseEmoji reads a card's picture. Its error is a clause to follow the text.
func parseEmoji(text string) (discord.Emoji, error) {
	if name, digits, is := emoji.Uploaded(text); is {
		// An ID counts the time since 2015, and had 17 digits before Discord opened.
		// Whether it is in use cannot be told: any of the bot's servers may own it.
		const leastID = 1e16
		id, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || id < leastID {
			return discord.Emoji{}, errors.New("whose number is not a Discord ID; " +
				"send the emoji in Discord with a backslash before it, and copy what appears")
		}
		return discord.Emoji{Name: name, ID: discord.ID(id)}, nil
	}
	if name, found := emoji.Find(text); found {
		return discord.Emoji{Name: name}, nil
	}
	return discord.Emoji{}, errors.New(
		"which is not one emoji; paste the emoji itself, or <:name:id> for an uploaded one",
	)
}

// FaceText returns the face of a deck's card, fit to print. An uploaded emoji is safe there, even if it does not exist.
func FaceText(face string) string {
	if _, _, is := emoji.Uploaded(face); is {
		return face
	}
	return Isolated(Escape(face))
}
