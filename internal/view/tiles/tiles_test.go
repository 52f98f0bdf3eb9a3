package tiles_test

import (
	"regexp"
	"slices"
	"testing"

	"tilebot/internal/language"
	"tilebot/internal/testkit/cyrillic"
	"tilebot/internal/view/tiles"
)

func TestAllHasEveryTileWithTheStandardSetFirst(t *testing.T) {
	all := tiles.All(language.English().Letters())
	if want := 6*26 + 1; len(all) != want {
		t.Fatalf("got %d tiles, want %d", len(all), want)
	}
	standard, contrast := all[:4*26+1], all[4*26+1:]
	if !slices.Contains(standard, tiles.Empty()) {
		t.Error("the standard set has no empty cell")
	}
	for colour, set := range map[tiles.Colour][]tiles.Tile{
		tiles.Green: standard, tiles.Yellow: standard, tiles.Grey: standard, tiles.Unused: standard,
		tiles.Orange: contrast, tiles.Blue: contrast,
	} {
		for letter := 'a'; letter <= 'z'; letter++ {
			if tile := (tiles.Tile{Letter: letter, Colour: colour}); !slices.Contains(set, tile) {
				t.Errorf("%s is not in its set", tile.Name())
			}
		}
	}
}

// An uploaded emoji is found again by its name, so a new name is a new upload.
func TestNamesGiveTheMeaning(t *testing.T) {
	for want, tile := range map[string]tiles.Tile{
		"a_correct":        {Letter: 'a', Colour: tiles.Green},
		"b_elsewhere":      {Letter: 'b', Colour: tiles.Yellow},
		"c_absent":         {Letter: 'c', Colour: tiles.Grey},
		"x_correct_orange": {Letter: 'x', Colour: tiles.Orange},
		"y_elsewhere_blue": {Letter: 'y', Colour: tiles.Blue},
		"z_unused":         {Letter: 'z', Colour: tiles.Unused},
		"zhe_correct":      {Letter: 'ж', Colour: tiles.Green},
		"yi_correct":       {Letter: 'ї', Colour: tiles.Green},
		"n_tilde_absent":   {Letter: 'ñ', Colour: tiles.Grey},
		"u_umlaut_absent":  {Letter: 'ü', Colour: tiles.Grey},
		"u00fe_absent":     {Letter: 'þ', Colour: tiles.Grey},
		"empty":            tiles.Empty(),
	} {
		if got := tile.Name(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNamesAreDistinctAndFitDiscord(t *testing.T) {
	const (
		markup           = len("<::18446744073709551615>")
		embedDescription = 4096
	)
	valid := regexp.MustCompile(`^[a-z0-9_]{2,32}$`)
	for in, roomForText := range map[*language.Language]int{language.English(): 1024, cyrillic.Language(t): 512} {
		cells := 6*8 + len(in.Letters()) // an eight-letter board and its keyboard
		seen := map[string]bool{}
		for _, tile := range tiles.All(in.Letters()) {
			name := tile.Name()
			if !valid.MatchString(name) || seen[name] {
				t.Errorf("%q is not a valid emoji name, or is used twice", name)
			}
			seen[name] = true
			if size := cells * (markup + len(name)); size > embedDescription-roomForText {
				t.Errorf("a board of %s takes %d characters, which leaves little for text", name, size)
			}
		}
	}
}

func TestNoTwoLettersShareAName(t *testing.T) {
	letters := map[string]rune{}
	for letter := range rune(0x2000) {
		name := tiles.Tile{Letter: letter, Colour: tiles.Blue}.Name()
		if other, taken := letters[name]; name != "" && taken || len(name) > 32 {
			t.Errorf("%c is named %s, as is %c", letter, name, other)
		}
		letters[name] = letter
	}
}

func TestUnknownTilesAreRefused(t *testing.T) {
	for _, tile := range []tiles.Tile{
		{},
		{Letter: 'A', Colour: tiles.Green},
		{Letter: 'a' - 1, Colour: tiles.Unused},
		{Letter: 'z' + 1, Colour: tiles.Grey},
		{Letter: 'a', Colour: tiles.Unused + 1},
		{Letter: 'a', Colour: -1},
	} {
		if _, err := tile.PNG(); err == nil || tile.Name() != "" {
			t.Errorf("%+v: got name %q and error %v, want only an error", tile, tile.Name(), err)
		}
	}
}
