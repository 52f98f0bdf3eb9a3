package wordle

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
)

func TestPostedButtonsKeepTheirPuzzles(t *testing.T) {
	for code, puzzle := range []Puzzle{"", English5, English6, ServerWords} {
		if CodeOf(puzzle) != uint64(code) {
			t.Errorf("%q has the code %d, want %d", puzzle, CodeOf(puzzle), code)
		}
	}
	for _, puzzle := range Puzzles(nil) {
		if got := PuzzleCoded(CodeOf(puzzle)); got != puzzle || !puzzle.Among(nil) {
			t.Errorf("a button of %q leads to %q", puzzle, got)
		}
	}
	for _, puzzle := range []Puzzle{PuzzleCoded(4), "en7", "fi5", "5"} {
		if puzzle.Among(nil) {
			t.Errorf("%q is taken for a daily puzzle", puzzle)
		}
	}
}

func TestPuzzlesAreNumberedFromNewYear2026(t *testing.T) {
	if got := Number(calendar.DateOf(time.Date(2026, time.March, 14, 0, 0, 0, 0, time.UTC), time.UTC)); got != 73 {
		t.Errorf("14 March is number %d", got)
	}
}
