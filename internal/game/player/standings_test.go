package player

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

// figures returns those of one measure that a server lists now.
func (m *member) figures(server ids.Server, measure Measure) (figures []int) {
	for _, row := range m.Standings(m.now)[server].Rows {
		if row.Ranking.Measure == measure {
			figures = append(figures, row.Figure)
		}
	}
	return figures
}

func TestEachRowLapsesWhenItStopsBeingTrue(t *testing.T) {
	m := winner(t, 5)
	row := func(measure Measure, date calendar.Date, figure int, until time.Time) Row {
		return Row{Ranking{measure, wordle.English5, date}, figure, until}
	}
	want(t, "the rows", m.Standings(m.now), map[Scope]Standing{inUTC: {"ann", []Row{
		row(ByStreak, 0, 5, june(12, 0).Add(30*time.Minute)),
		row(ByToday, dateOf(9), 1, june(11, 12)),
		row(ByToday, dateOf(10), 1, june(12, 12)),
		row(ByWins, dateOf(30), 5, june(10+31, 0)),
		row(ByPoints, dateOf(30), 30, june(10+31, 0)),
		row(ByAverage, 0, 100, june(10+31, 0)),
		{Ranking: Ranking{Measure: OnRoster}, Figure: int(dateOf(10).Month())},
	}}})

	if rows := m.Standings(june(10+31, 0))[inUTC].Rows; len(rows) != 1 || rows[0].Ranking.Measure != OnRoster {
		t.Errorf("after 30 days the player has the rows %v", rows)
	}
	m.in(0).at(june(10+31+resultsKeptFor, 0))
	// It is still their home, so its deletion has to find them.
	want(t, "with no game left in its results file", m.Standings(m.now)[inUTC], Standing{Rows: []Row{NeverPlayed}})
	want(t, "the leaderboards to leave", m.Leaving, []Scope{inUTC})
}

// cleared returns a game of Memory that has taken that many moves.
func cleared(size memory.Size, moves int, date calendar.Date) memory.Solo {
	return memory.Solo{Date: date, Table: memory.Table{Faces: make(memory.Faces, 2*size.Pairs()), Moves: moves}}
}

// allRounder has a different figure on each leaderboard.
func allRounder(t *testing.T) *member {
	m := winner(t, 0)
	for i, guesses := range [][]string{{"crane"}, {"crane"}, misses, {"crane"}, {"speed", "think", "crane"}} {
		m.at(june(2*i+2, 12)).play(daily(en5), guesses...)
	}
	m.Memory.Finish(cleared(memory.Medium, 11, 0))
	m.Memory.Finish(cleared(memory.Small, 7, 0))
	m.Memory.Finish(cleared(memory.Medium, 9, dateOf(10)))
	m.Memory.Won, m.Memory.Unranked = 8, 2
	m.finishes(wordle.CoopGame, 13, bob)
	m.finishes(wordle.RaceGame, 2, bob)
	m.finishes(memory.PartyGame, 5, bob)
	return m
}

func TestEveryLeaderboard(t *testing.T) {
	const most, least, byPuzzle, forAll = true, false, true, false
	m := allRounder(t).in(elsewhere)
	boards := map[Measure]struct {
		period          Period
		first, byPuzzle bool
		// The figures in the server where they played, and in another.
		here, there []int
	}{
		ByStreak:     {AllTime, most, byPuzzle, []int{1}, []int{1}},
		ByToday:      {OneDate, least, byPuzzle, []int{3}, []int{3}},
		ByWins:       {OneMonth, most, byPuzzle, []int{4}, []int{4}},
		ByPoints:     {OneMonth, most, byPuzzle, []int{22}, []int{22}},
		ByAverage:    {AllTime, least, byPuzzle, []int{260}, []int{260}},
		ByDailyMoves: {OneDate, least, forAll, []int{9}, []int{9}},
		ByBestMoves:  {AllTime, least, forAll, []int{11}, []int{11}},
		ByDuelsWon:   {AllTime, most, forAll, []int{6}, []int{6}},
		ByCoop:       {OneMonth, most, forAll, []int{13}, nil},
		ByRaces:      {OneMonth, most, forAll, []int{2}, nil},
		ByParty:      {OneMonth, most, forAll, []int{5}, nil},
		ByChallenge:  {AllTime, least, forAll, nil, nil},
		OnRoster:     {AllTime, most, forAll, []int{int(dateOf(10).Month())}, []int{int(dateOf(10).Month())}},
	}
	for measure, c := range boards {
		board := measure.Leaderboard()
		if board.Measure != measure || board.Period != c.period || board.MoreIsBetter != c.first ||
			measure.ByPuzzle() != c.byPuzzle || measure.Monthly() != (c.period == OneMonth) {
			t.Errorf("%s has the traits %+v", measure, board)
		}
		want(t, string(measure)+" here", m.figures(inUTC, measure), c.here)
		want(t, string(measure)+" there", m.figures(elsewhere, measure), c.there)
	}
	for _, row := range m.Standings(m.now)[inUTC].Rows {
		board := row.Ranking.Measure.Leaderboard()
		if (row.Ranking.Puzzle != "") != board.Measure.ByPuzzle() ||
			(row.Ranking.Date != 0) != (board.Period != AllTime) {
			t.Errorf("%+v does not name one leaderboard of %+v", row, board)
		}
	}
	want(t, "a measure of a later release", Measure("luck").Leaderboard().Measure, "")
}

func TestAnAverageNeedsFiveGames(t *testing.T) {
	want(t, "after four", winner(t, 4).figures(inUTC, ByAverage), nil)
	want(t, "after five", winner(t, 5).figures(inUTC, ByAverage), []int{100})
}

func TestAServersOwnPuzzleIsListedOnlyThere(t *testing.T) {
	m := newMember(t)
	m.play(daily(own), "otter")
	want(t, "there", m.in(elsewhere).figures(inUTC, ByStreak), []int{1})
	want(t, "elsewhere", m.Standings(m.now)[elsewhere], Standing{Rows: []Row{NeverPlayed}})
}

func TestAGameLeftUnfinishedIsListedAsALossWithoutAVisit(t *testing.T) {
	m := leaver(t)
	m.now = june(12, 0)
	want(t, "the streak", m.figures(inUTC, ByStreak), nil)
	want(t, "the scores", m.figures(inUTC, ByToday), []int{1, wordle.Lost})
}

func TestLastMonthIsListedUntilThisOneIsOverEverywhere(t *testing.T) {
	// They have won 2 games in May, and 10 in June.
	m := winner(t, 12)
	want(t, "in June", m.at(june(31, 11)).figures(inUTC, ByWins), []int{2, 10})
	want(t, "in July", m.at(june(31, 12)).figures(inUTC, ByWins), []int{10})
}

func TestNoTwoLiveRowsNeedTheSamePlace(t *testing.T) {
	for _, zone := range []string{"Etc/GMT+12", "Pacific/Kiritimati"} {
		m := newMember(t).moveTo(zone)
		for range 90 {
			m.wait(24*time.Hour - 20*time.Minute)
			if !m.open(en5).Game.Over() {
				m.play(daily(en5), "crane")
			}
			dates := DatesWithRows(m.now)
			if len(dates) > DatesListed || len(m.figures(inUTC, ByWins)) > MonthsListed {
				t.Fatalf("at %s the dates are %v, and the seasons %v", m.now, dates, m.figures(inUTC, ByWins))
			}
			for _, row := range m.Standings(m.now)[inUTC].Rows {
				if row.Ranking.Measure == ByToday && !slices.Contains(dates, row.Ranking.Date) {
					t.Fatalf("at %s the date of %+v is not among %v", m.now, row, dates)
				}
			}
		}
	}
}

func TestStandingsDifferByAnythingThatIsListed(t *testing.T) {
	standing := func(change func(*Standing)) Standing {
		s := Standing{"ann", []Row{{Ranking{Measure: ByStreak}, 2, june(12, 0)}}}
		change(&s)
		return s
	}
	same := standing(func(s *Standing) { s.Rows[0].Until = s.Rows[0].Until.In(zoneOf(inAuckland)) })
	want(t, "the same moment in another zone", same.Equal(standing(func(*Standing) {})), true)
	for i, change := range []func(*Standing){
		func(s *Standing) { s.Name = "Ann" },
		func(s *Standing) { s.Rows = nil },
		func(s *Standing) { s.Rows[0].Ranking.Puzzle = wordle.English6 },
		func(s *Standing) { s.Rows[0].Figure++ },
		func(s *Standing) { s.Rows[0].Until = june(13, 0) },
	} {
		want(t, fmt.Sprint("equal after change ", i), same.Equal(standing(change)), false)
	}
}

func TestAPageHasTenLines(t *testing.T) {
	for lines, pages := range map[int]int{0: 1, 10: 1, 11: 2} {
		want(t, fmt.Sprint("the pages of ", lines), Page{Total: lines}.Pages(), pages)
	}
}
