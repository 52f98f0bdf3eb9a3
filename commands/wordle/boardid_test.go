package wordle

import (
	"testing"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
)

// These IDs are on buttons that have been posted, so they must keep their meaning.
func TestPostedIDsKeepTheirMeaning(t *testing.T) {
	const server = 7
	for id, want := range map[string]player.Ref{
		"1:ws:1:20614":   {Mode: player.Daily, Series: player.Series{Puzzle: wordle.English5}, Date: 20614},
		"1:ws:2:20614":   {Mode: player.Daily, Series: player.Series{Puzzle: wordle.English6}, Date: 20614},
		"1:ws:3:20614":   {Mode: player.Daily, Series: player.Series{Puzzle: wordle.ServerWords, Server: server}, Date: 20614},
		"1:ws:201:20614": {Mode: player.Archive, Series: player.Series{Puzzle: wordle.English5}, Date: 20614},
		"1:ws:100:4242":  {Mode: player.Practice, ID: 4242},
		"1:ws:101:4242":  {Mode: player.Challenge, ID: 4242},
	} {
		board, ok := toShare.Read(id)
		if got := board.in(server); !ok || got != want || toShare.ID(boardOf(want)) != id {
			t.Errorf("%s is %+v, want %+v", id, got, want)
		}
	}
}
