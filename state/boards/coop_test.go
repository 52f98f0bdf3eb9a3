package boards_test

import (
	"testing"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/boards"
	"tilebot/state/core"
)

func openCoop(b *statetest.Rig, action core.Action) wordle.Coop {
	b.T.Helper()
	fresh := b.Fresh()
	fresh.ID = action.ID
	coop, err := b.OpenCoop(b.T.Context(), action, fresh, wordle.CoopWish{Answer: "crane"})
	b.Must(err)
	return coop
}

func TestACoopGameHasNineRowsAndItsChannelKeepsTheRun(t *testing.T) {
	b := statetest.New(t)
	b.GuessInCoop(1, openCoop(b, b.By(1)).Ref, "crane")
	coop := openCoop(b, b.By(1))
	if coop.Before != 1 {
		t.Errorf("after a win, the run is %d", coop.Before)
	}
	for row, word := range language.English().Answers(5)[:wordle.CoopRows] {
		coop = b.GuessInCoop(ids.Player(1+row%2), coop.Ref, word)
		if coop.Over(b.Now) != (row == 8) {
			t.Fatalf("after row %d, the game is %+v", row+1, coop)
		}
	}
	if next := openCoop(b, b.By(1)); next.Before != 0 || next.ID == coop.ID {
		t.Errorf("after a loss, the next game is %+v", next)
	}
}

func TestACoopBoardThatMovesHasItsFormerMessageEdited(t *testing.T) {
	b := statetest.New(t)
	first := openCoop(b, b.By(1))
	statetest.Move(b, boards.Coops, 1, first.Ref, func(coop wordle.Coop, _ core.Action) (wordle.Coop, error) {
		return coop.PostedIn(first.Drawing, statetest.Post), nil
	})
	b.GuessInCoop(1, first.Ref, "soare")
	action := b.By(2)
	for range 2 {
		if moved := openCoop(b, action); moved.ID != first.ID || moved.Drawing != action.ID || !moved.Game.Started() {
			t.Errorf("the board has become %+v", moved)
		}
	}
	if edit := statetest.ClaimOne(b, b.Edits(), 0); edit.Shows != boards.MovedPost || edit.Message != statetest.Post {
		t.Errorf("the edit is %+v", edit)
	}
}
