package servers_test

import (
	"strings"
	"testing"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/setups"
)

func TestALaterReleasesDefaultPuzzleIsKeptForIt(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	b.Put("server:900", `{"v":2,"rev":5,"data":{"puzzle":"xx7"}}`)
	board, err := b.OpenBoard(t.Context(), b.By(2), "")
	b.Must(err)
	b.Must(statetest.ErrorOf(b.SetUp(t.Context(), b.By(1), setups.Setup{Hour: new(7)})))
	if stored := b.Stored("server:900"); board.Ref.Series.Puzzle != wordle.English5 || !strings.Contains(stored, "xx7") {
		t.Errorf("the board is of %q, and the server is %s", board.Ref.Series.Puzzle, stored)
	}
}
