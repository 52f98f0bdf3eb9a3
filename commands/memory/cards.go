package memory

import (
	"slices"
	"strconv"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/discord/emoji"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
)

// cardTable draws one sight of a table.
type cardTable struct {
	memory.Sight
	look     memory.Look
	pictures []view.Picture
}

func tableIn(t view.Themes, sight memory.Sight, look memory.Look) cardTable {
	pictures, known := t.ByName[look.Theme]
	if !known {
		pictures = t.ByName[t.Default]
	}
	return cardTable{sight, look, pictures}
}

func (t cardTable) picture(card memory.Seen) view.Picture {
	return t.pictures[(int(card.Face)+t.look.Shift)%len(t.pictures)]
}

func (t cardTable) columns() int {
	if t.Size > memory.Medium {
		return 5
	}
	return 4
}

// place names a card by row and column, from A1.
func (t cardTable) place(card memory.Card) string {
	return string(rune('A'+int(card)/t.columns())) + strconv.Itoa(int(card)%t.columns()+1)
}

// No card is red: red pictures would not show on it, and it marks the control beside them.
var cardStyles = [...]discord.Style{
	memory.Down: discord.Grey, memory.Up: discord.Blurple, memory.Missed: discord.Blurple,
	memory.Matched: discord.Green,
}

// cardRows lays out the cards, then controls. While the game is open a card that is
// down or missed stays enabled, so that a press can mend a lost repaint.
func cardRows(
	t cardTable, id func(memory.Card) string, open bool, controls ...discord.Component,
) [][]discord.Component {
	if t.Size == memory.Huge && controls[len(controls)-1].CustomID == string(route.Home) {
		// Only one control fits. The picture keeps Home too wide to move up beside the cards on a phone.
		controls = controls[len(controls)-1:]
		controls[0].Emoji.Name = "🏠"
	}
	buttons := make([]discord.Component, len(t.Cards), len(t.Cards)+len(controls))
	for i, card := range t.Cards {
		b := discord.Component{Type: discord.Button, Style: cardStyles[card.State], CustomID: id(card.Card)}
		b.Disabled = !open || card.State == memory.Matched
		if card.State == memory.Down {
			b.Label = t.place(card.Card)
		} else if b.Emoji = t.token(card); emoji.Recent(b.Emoji.Name) {
			// A label can hold any text.
			b.Emoji, b.Label = discord.Emoji{}, b.Emoji.Name
		}
		buttons[i] = b
	}
	return slices.Collect(slices.Chunk(append(buttons, controls...), t.columns()))
}

// lastMove says the latest flip in words.
func lastMove(v view.View, t cardTable) string {
	cards := view.Each(t.Last, func(card memory.Seen) string { return t.place(card.Card) })
	switch {
	case len(cards) == 0:
		return v.Say("memory.start")
	case len(cards) == 1:
		return v.Say("memory.up", "Card", cards[0])
	case t.Last[0].State == memory.Matched:
		return v.Say("memory.match", "First", cards[0], "Second", cards[1])
	}
	return v.Say("memory.miss", "First", cards[0], "Second", cards[1])
}
