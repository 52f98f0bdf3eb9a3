package memory_test

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
)

// wonAfter returns a small duel that the host has won against rival after that many moves.
func wonAfter(moves int, rival ids.Player, at time.Time) memory.Duel {
	return memory.Duel{
		ID: 7, Phase: memory.Resigned, Winner: host, Touched: at, Players: [2]memory.Duellist{{ID: host}, {ID: rival}},
		Table: memory.Table{Faces: make([]memory.Face, 12), Moves: moves},
	}
}

func TestAWinRanksOnlyAfterRealPlayAndAFewTimesADay(t *testing.T) {
	var stats memory.Stats
	const stranger = 99
	for i, c := range []struct {
		moves  int
		rival  ids.Player
		day    int
		ranked int
	}{
		{0, guest, 0, 0}, {5, guest, 0, 0},
		{6, guest, 0, 1}, {6, guest, 0, 2}, {9, guest, 0, 3}, {9, guest, 0, 3},
		{6, stranger, 0, 4}, {6, guest, 1, 5},
		// One that is counted late belongs to the day on which it ended.
		{6, guest, 0, 5},
	} {
		stats.CountDuel(host, wonAfter(c.moves, c.rival, noon.AddDate(0, 0, c.day)))
		if stats.Won != i+1 || stats.RankedWins() != c.ranked {
			t.Fatalf("after duel %d, %d of %d wins rank; want %d", i+1, stats.RankedWins(), stats.Won, c.ranked)
		}
	}
}

func TestStatsStaySmallAndStillCountEachDuel(t *testing.T) {
	var stats memory.Stats
	const duels = 1000
	for i := range duels {
		stats.CountDuel(host, wonAfter(6, ids.Player(100+i), second(i)))
	}
	if stats.Won != duels || len(stats.Ranked) > 100 {
		t.Errorf("%d wins, with %d duels remembered", stats.Won, len(stats.Ranked))
	}
}

func TestOnlyABetterGameIsAPersonalBest(t *testing.T) {
	var stats memory.Stats
	for _, c := range []struct {
		moves   int
		took    time.Duration
		daily   calendar.Date
		newBest bool
	}{{9, 50, 0, true}, {10, 40, 0, false}, {9, 45, 0, true}, {8, 10, 20614, false}, {8, 60, 0, true}} {
		table := memory.Table{Faces: make([]memory.Face, 16), Moves: c.moves, Started: noon, Flipped: noon.Add(c.took)}
		stats.Finish(memory.Solo{Date: c.daily, Table: table})
		if best := stats.Best[memory.Medium]; (best == memory.Finish{Moves: c.moves, Took: c.took}) != c.newBest {
			t.Errorf("after %+v the best is %+v", c, best)
		}
	}
}
