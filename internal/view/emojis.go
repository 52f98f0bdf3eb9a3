package view

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view/tiles"
)

// Emojis holds the lettered tiles that have been uploaded. The nil Emojis has none.
type Emojis struct {
	// codes has each language's tiles, by its own letters.
	codes map[language.Code]map[tiles.Tile]string
	// lacking has the colours in which a language has no tile for some letter.
	lacking map[language.Code]map[tiles.Colour]bool
	// want is told of a language whose board had to do without them.
	want func(language.Code)
}

// NewEmojis picks the tiles of those languages out of an app's emojis.
func NewEmojis(uploaded []discord.Emoji, languages *language.Set, want func(language.Code)) *Emojis {
	ids := map[string]discord.ID{}
	for _, emoji := range uploaded {
		ids[emoji.Name] = emoji.ID
	}
	e := &Emojis{map[language.Code]map[tiles.Tile]string{}, map[language.Code]map[tiles.Colour]bool{}, want}
	for _, in := range languages.All() {
		codes, lacking, own := map[tiles.Tile]string{}, map[tiles.Colour]bool{}, tiles.All(in.Letters())
		for i, tile := range tiles.Of(in) {
			// Discord finds the picture by its ID, so an earlier release's upload can be written under today's name.
			if id := cmp.Or(ids[tile.Name()], ids[tile.PlainName()]); id != 0 {
				codes[own[i]] = fmt.Sprintf("<:%s:%d>", tile.Name(), id)
			} else {
				lacking[tile.Colour] = true
			}
		}
		e.codes[in.Code()], e.lacking[in.Code()] = codes, lacking
	}
	return e
}

// covering returns a language's tiles, or nil unless there is one for every letter in every colour of palette.
func (e *Emojis) covering(in *language.Language, palette palette) map[tiles.Tile]string {
	if e == nil {
		return nil
	}
	codes := e.codes[in.Code()]
	for _, ink := range palette {
		if codes[tiles.Empty()] == "" || e.lacking[in.Code()][ink.colour] {
			e.want(in.Code())
			return nil
		}
	}
	return codes
}

// WithTilesThatFit returns what draw makes, in squares if lettered tiles are too much for Discord.
// Each tile's code takes about 40 characters, which a long word in a large alphabet has no room for.
func (v View) WithTilesThatFit(draw func(View) discord.Message) discord.Message {
	const longestEmbed = 4096
	message := draw(v)
	if v.Emojis == nil || utf8.RuneCountInString(message.Embeds[0].Description) <= longestEmbed {
		return message
	}
	v.Emojis = nil
	return draw(v)
}
