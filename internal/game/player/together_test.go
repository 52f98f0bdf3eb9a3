package player

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

// finishes counts a game that ends now, which the member wins if they have any points.
func (m *member) finishes(kind together.Kind, points int, others ...together.Member) {
	outcome := together.Outcome{Kind: kind}
	for _, other := range others {
		outcome.Results = append(outcome.Results, together.Result{Member: other, Points: 99})
	}
	outcome.Results = append(outcome.Results, together.Result{Member: ann, Points: points, Won: points > 0})
	m.Count(ann.ID, together.SharedGame{Server: m.server, Ended: m.now}, outcome)
}

func TestLeaderboardsCountOnlyGamesWithOthersInTheirServer(t *testing.T) {
	m := newMember(t)
	m.finishes(wordle.CoopGame, 1, bob)
	m.finishes(wordle.CoopGame, 2, bob)
	m.finishes(wordle.CoopGame, 0, bob)
	m.finishes(wordle.CoopGame, 10)
	m.in(elsewhere).finishes(wordle.CoopGame, 20, bob)
	m.in(0).finishes(wordle.CoopGame, 40, bob)
	want(t, "here", m.figures(inUTC, ByCoop), []int{3})
	want(t, "elsewhere", m.figures(elsewhere, ByCoop), []int{20})
	want(t, "their stats", m.Together.Tallies, map[together.Kind]Tally{wordle.CoopGame: {Played: 6, Won: 5, Points: 73}})
}

func TestARacerWhoNeverGuessedHasNotPlayed(t *testing.T) {
	m := newMember(t)
	m.Count(ann.ID, race.SharedGame, together.Outcome{Kind: wordle.RaceGame, Results: []together.Result{{Member: bob}}})
	want(t, "their stats", m.Together.Tallies, nil)
}

func TestPointsGoByThePlayersOwnMonthAndOnlyTheLatestAreKept(t *testing.T) {
	m := newMember(t).moveTo("Pacific/Auckland")
	// Where they are, these are 30 June, 1 July and 5 August.
	for i, at := range []time.Time{june(30, 11), june(30, 12), june(66, 0)} {
		m.at(at).finishes(wordle.CoopGame, i+1, bob)
	}
	want(t, "the months", m.Together.Months, []MonthPoints{
		{wordle.CoopGame, inUTC, dateOf(30 + 31), 2}, {wordle.CoopGame, inUTC, dateOf(30 + 62), 3},
	})
}

func TestWhatEachTileSettingNeedsOfAPublicBoard(t *testing.T) {
	for tiles, needs := range map[Tiles]together.Needs{
		"": {}, Standard: {}, Contrast: {Contrast: true}, Text: {Text: true},
	} {
		want(t, string(tiles), Settings{Tiles: tiles}.Needs(), needs)
	}
}

func game(id int) together.Ref { return together.Ref{ID: ids.Action(id)} }

func TestASeatCountsOnce(t *testing.T) {
	seats := Seats{}.With(game(1), june(10, 12))
	want(t, "a game without a seat counts", seats.Count(game(2)), false)
	want(t, "it counts", seats.Count(game(1)), true)
	want(t, "it counts again", seats.Count(game(1)), false)
	want(t, "it counts after sitting down again", seats.With(game(1), june(10, 13)).Count(game(1)), false)
}

func TestSeatsStayFewAndStillCountEachGameOnce(t *testing.T) {
	// The first game outlasts a thousand others.
	seats, counted := Seats{}.With(game(1), june(10, 12)), 0
	for id := 2; id <= 1001; id++ {
		if seats = seats.With(game(id), june(10, 12)); seats.Count(game(id)) {
			counted++
		}
	}
	for id := 2; id <= 1001; id++ {
		if seats.Count(game(id)) {
			counted++
		}
	}
	if counted != 1000 || len(seats) != 100 || !seats.Count(game(1)) {
		t.Errorf("%d games have counted, and the first of %d seats is %+v", counted, len(seats), seats[0])
	}
	later := june(40, 13)
	want(t, "the seats after 30 days", seats.With(game(2000), later), Seats{{Game: game(2000), Taken: later}})
}
