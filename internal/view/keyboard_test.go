package view_test

import (
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
	"tilebot/internal/view/tiles"
)

func TestTheLegendsAbsentLetterIsAbsent(t *testing.T) {
	pen := view.View{Language: language.English(), Emojis: viewtest.AllTiles()}.PenFor(player.Standard)
	for guess, want := range map[string]string{"sassy": "<:y_absent:1> not in", "masas": "⬛ not in"} {
		if got := pen.Legend(wordle.Game{Answer: "amiss", Guesses: []string{guess}}); !strings.Contains(got, want) {
			t.Errorf("after %s the legend is\n%s", guess, got)
		}
	}
}

func TestTilesThatWereUploadedByCodePointAreUsedUnderTheirNames(t *testing.T) {
	russian := (*language.Set)(nil).First("ru")
	var uploaded []discord.Emoji
	for _, tile := range tiles.Of(russian) {
		uploaded = append(uploaded, discord.Emoji{ID: 1, Name: tile.PlainName()})
	}
	v := view.View{Language: russian, Emojis: view.NewEmojis(uploaded, nil, func(language.Code) {})}
	if got := v.PenFor(player.Standard).Row("п", []wordle.Mark{wordle.Absent}); got != "<:pe_absent:1>" {
		t.Errorf("the tile is %s", got)
	}
}
