package players_test

import (
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/internal/testkit/statetest"
	"tilebot/state"
)

func TestAHostCanTurnFreezesOff(t *testing.T) {
	b := statetest.New(t)
	for range 14 {
		b.Pass(statetest.Day)
		b.Win(1)
	}
	b.Options.NoFreezes = true
	b.Reopen()
	for range 7 {
		b.Win(2)
		b.Pass(statetest.Day)
		if b.Must(b.Settle(t.Context(), b.Now)); b.PageOf(statetest.Streaks, 0, 1).Own.Figure == 14 && b.PageOf(statetest.Streaks, 0, 2).Own.Figure > 1 {
			t.Fatal("a freeze from before has been spent")
		}
	}
	b.WantStreaks(7)
	b.Pass(statetest.Day)
	b.WantStreaks()
}

func TestThreeYearsOfPlayKeepARecordSmall(t *testing.T) {
	slow.Test(t)
	b := statetest.With(t, state.Options{Redis: state.Redis{URL: redistest.Start(t).URL()}})
	ctx, largest := t.Context(), 0
	first := b.Today()
	const days = 3 * 365
	for range days {
		for _, puzzle := range []wordle.Puzzle{wordle.English5, wordle.English6} {
			board, err := b.OpenBoard(ctx, b.By(1), puzzle)
			b.Must(err)
			_, err = b.Guess(ctx, b.By(1), board.Ref, board.Game.Answer)
			b.Must(err)
		}
		largest = max(largest, len(b.Stored("player:1")))
		b.Pass(statetest.Day)
	}
	sheet, err := b.Calendar(ctx, b.By(1), wordle.English6, 0)
	if b.Must(err); largest > 1500 || len(sheet.Entries) != days || sheet.Month != first.Month() {
		t.Errorf("the record reached %d bytes, and the calendar has %d days from month %d", largest, len(sheet.Entries), sheet.Month)
	}
	t.Log(largest, "bytes")
	if b.Must(b.Erase(ctx, b.By(1))); strings.Contains(b.Exported().String(), "history") {
		t.Error("a deleted player's history is kept")
	}
}

func TestAUseIsWrittenOnlyOnceADay(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	seen, used := b.Stored("seen:1"), b.Stored("used:900")
	b.Pass(statetest.Day - time.Second)
	if b.Win(1); b.Stored("seen:1") != seen || b.Stored("used:900") != used {
		t.Error("a use was written again within a day")
	}
	b.Pass(time.Second)
	if err := b.Listen(t.Context(), b.By(1)); err != nil || b.Stored("used:900") == used {
		t.Errorf("the next day's use was not written: %v", err)
	}
}
