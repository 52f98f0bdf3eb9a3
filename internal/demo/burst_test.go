package demo

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/control"
	"tilebot/state/cards"
)

func TestABurstPressesOnlyThePlayersOwnCards(t *testing.T) {
	t.Parallel()
	demo := start(t, defaultCast())
	pressed := func(name string) string {
		t.Helper()
		var report struct {
			Message string
			Changed []string
		}
		if err := json.Unmarshal([]byte(demo.act(t, name, "burst", "{}")), &report); err != nil || len(report.Changed) == 0 {
			t.Fatalf("%s turned no card: %+v, %v", name, report, err)
		}
		return report.Message
	}
	refused := func(name string) {
		t.Helper()
		status, _, text := demo.call(t, "/api/"+demo.as(name).User.ID+"/burst", "{}")
		if status != http.StatusBadRequest || !strings.Contains(text, name+" has no cards to press") {
			t.Errorf("%s is told %d %q", name, status, text)
		}
	}

	adas, bens := demo.command(t, "Ada", "memory play"), demo.command(t, "Ben", "memory play")
	refused("Cleo")
	if got := pressed("Ada"); got != adas.ID || bens.Latest().Version != 1 {
		t.Errorf("Ada pressed message %s, not %s, and Ben's board is at version %d", got, adas.ID, bens.Latest().Version)
	}
	if daily := demo.command(t, "Ada", "memory daily"); pressed("Ada") != daily.ID {
		t.Error("Ada did not press her daily board")
	}

	duel := demo.command(t, "Max", "memory duel", fakediscord.UserArg("opponent", demo.as("Cleo").User))
	if _, err := demo.as("Cleo").Press(duel, bottest.Button(t, duel, "Accept")).Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	mover, waiter := "Cleo", "Max"
	if demo.mover(t, duel.Latest()) == "Max" {
		mover, waiter = waiter, mover
	}
	refused(waiter)
	if pressed(mover) != duel.ID || pressed("Ben") != bens.ID {
		t.Error("a duel's cards are not the mover's alone")
	}
}

// mover names the player whose turn it is in a duel.
func (r running) mover(t *testing.T, board *fakediscord.Message) string {
	t.Helper()
	_, args := control.Parse(board.Buttons()[0].CustomID)
	duel, err := cards.Duels.Game(t.Context(), r.bot.Store().Games, together.Ref{ID: ids.Action(args[0])})
	if err != nil {
		t.Fatal(err)
	}
	return duel.Players[duel.Mover()].Name
}

func TestABurstSparesDisabledCardsAndOtherButtons(t *testing.T) {
	// An o is a card, an x a disabled one, and an r another button.
	board := func(marks string) *fakediscord.Message {
		var row fakediscord.Component
		for i, mark := range marks {
			id := control.Flip.ID(1, 1, 1, uint64(i))
			if mark == 'r' {
				id = control.Restart.ID(1, 1, 1)
			}
			row.Components = append(row.Components, fakediscord.Component{Type: fakediscord.Button, CustomID: id, Disabled: mark == 'x'})
		}
		return &fakediscord.Message{Components: []fakediscord.Component{row}}
	}
	// The choice is random, and here only one is right.
	for range 20 {
		if places, want := burstTargets(board("oxooxooorr")), []int{0, 2, 3, 5, 6, 7}; !slices.Equal(places, want) {
			t.Fatalf("chose %v, not %v", places, want)
		}
	}
	for _, marks := range []string{"oxooxxoor", "rrrrrrrr"} {
		if places := burstTargets(board(marks)); places != nil {
			t.Errorf("chose %v of %s", places, marks)
		}
	}
}
