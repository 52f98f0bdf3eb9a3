package memory_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// themes has pictures whose emoji and names occur nowhere else in a view.
var themes = func() view.View {
	pictures := make([]view.Picture, memory.Huge.Pairs())
	for i := range pictures {
		pictures[i] = view.Picture{Emoji: discord.Emoji{Name: string('🐀' + rune(i))}, Name: fmt.Sprintf("beast%02d", i)}
	}
	return view.View{Language: language.English(), Themes: view.Themes{Default: "beasts", ByName: map[string][]view.Picture{"beasts": pictures}}}
}()

// checkView fails if what draw makes of a table tells anything of its hidden
// cards: it must not change when they swap faces. Only the line that recalls the
// last move may name a card that has turned back.
func (w *witness) checkView(t *rapid.T, table memory.Table, now time.Time, draw func(memory.Table) discord.Message) {
	var hidden []int
	for card := range memory.Card(len(w.faces)) {
		if !w.matched[card] && !slices.Contains(w.latest, card) {
			hidden = append(hidden, int(card))
		}
	}
	swapped := table
	swapped.Faces = slices.Clone(table.Faces)
	for i, from := range rapid.Permutation(hidden).Draw(t, "swap") {
		swapped.Faces[hidden[i]] = table.Faces[from]
	}
	message := draw(table)
	if other := draw(swapped); !reflect.DeepEqual(message, other) {
		t.Fatalf("hidden faces change the view from\n%+v\nto\n%+v", message, other)
	}
	buttons := slices.Concat(message.Rows...)
	if len(buttons) < len(w.faces) {
		return // An invitation has no cards.
	}
	for card, button := range buttons[:len(w.faces)] {
		pictured := button.Emoji.Name != "" || strings.Contains(button.Label, "beast")
		if down := w.state(memory.Card(card), now) == memory.Down; pictured == down {
			t.Fatalf("card %d is drawn as %+v; face down: %v", card, button, down)
		}
	}
}

func TestNoSoloViewHoldsAHiddenFace(t *testing.T) {
	forAnySolo(t, func(t *rapid.T, m *soloMachine) {
		game := m.game
		if rapid.Bool().Draw(t, "daily") {
			game.Date = 20_000
		}
		m.witness.checkView(t, game.Table, m.Now, func(table memory.Table) discord.Message {
			game.Table = table
			return drawSolo(themes, 1, game, m.Now)
		})
	})
}

func TestNoDuelViewHoldsAHiddenFace(t *testing.T) {
	forAnyDuel(t, func(t *rapid.T, m *duelMachine) {
		duel := m.duel
		m.witness.checkView(t, duel.Table, m.Now, func(table memory.Table) discord.Message {
			duel.Table = table
			return drawDuel(themes, duel, m.Now)
		})
	})
}
