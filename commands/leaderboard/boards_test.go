package leaderboard

import (
	"testing"

	"tilebot/internal/game/player"
)

// These numbers are on buttons that have been posted.
func TestEachLeaderboardKeepsItsNumber(t *testing.T) {
	for i, measure := range []player.Measure{"streak", "today", "wins", "average", "moves", "best", "duels", player.ByCoop, player.ByRaces, player.ByParty, player.ByPoints} {
		if got := placeOf(measure); got != i+1 {
			t.Errorf("%s has number %d, want %d", measure, got, i+1)
		}
	}
}
