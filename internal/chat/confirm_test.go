package chat

import (
	"slices"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

func TestDestroyIsNeverFirstAndMovesWhenAskedAgain(t *testing.T) {
	for _, layout := range []Layout{KeepFirst, OverCancel} {
		var before [2]int
		for asked := range uint64(3) {
			c := Confirm{Keep: discord.Component{CustomID: "keep"}, Destroy: discord.Component{CustomID: "destroy"}, Layout: layout, Asked: asked}
			rows, place := c.Rows(view.View{Language: language.English()}), [2]int{}
			for i, row := range rows {
				if j := slices.IndexFunc(row, func(b discord.Component) bool { return b.CustomID == "destroy" }); j >= 0 {
					place = [2]int{i, j}
				}
			}
			if rows[0][0].CustomID != "keep" || place == [2]int{} || place == before {
				t.Errorf("layout %d, asked %d times before, is %+v", layout, asked, rows)
			}
			before = place
		}
	}
}
