package memory

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/language"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
)

func TestMemoryViews(t *testing.T) {
	v, later := view.View{Language: language.English(), Themes: viewtest.Themes()}, viewtest.Noon.Add(time.Minute)
	solo := func(now time.Time, cards ...memory.Card) discord.Message {
		return DrawSolo(v, 1, memory.Solo{Name: "Ann", Table: viewtest.TableAfter(cards...), Best: memory.Finish{Moves: 6, Took: 83 * time.Second}}, now)
	}
	duel := func(phase memory.Phase, winner ids.Player, now time.Time) discord.Message {
		players := [2]memory.Duellist{{ID: 1, Name: "Ann"}, {ID: 2, Name: "Bob", Pairs: 1}}
		return DrawDuel(v, memory.Duel{Players: players, Phase: phase, Turn: 1, Winner: winner, Table: viewtest.TableAfter(0, 6), Touched: viewtest.Noon}, now)
	}
	viewtest.Golden(t, "memory", viewtest.Transcript(
		solo(viewtest.Noon), solo(viewtest.Noon, 0), solo(viewtest.Noon, 0, 6), solo(viewtest.Noon, 0, 1), solo(later, 0, 1), solo(later, 0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11),
		duel(memory.Invited, 0, viewtest.Noon), duel(memory.Playing, 0, viewtest.Noon), duel(memory.Playing, 0, viewtest.Noon.Add(memory.IdleLimit)), duel(memory.Claimed, 1, viewtest.Noon),
	))
}

func TestNoCardIsRedAndTheControlIs(t *testing.T) {
	board := DrawSolo(view.View{Language: language.English(), Themes: viewtest.Themes()}, 1, memory.Solo{Table: viewtest.TableAfter(0, 6, 1, 2)}, viewtest.Noon)
	for _, button := range slices.Concat(board.Rows...) {
		if (button.Style == discord.Red) != (button.Label == "Restart") {
			t.Errorf("%+v has the wrong colour", button)
		}
	}
}
