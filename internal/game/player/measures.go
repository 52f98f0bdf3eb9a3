package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

// Measure is what a leaderboard ranks by. It is stored.
type Measure string

// The measures.
const (
	ByStreak  Measure = "streak"
	ByToday   Measure = "today"
	ByWins    Measure = "wins"
	ByPoints  Measure = "points"
	ByAverage Measure = "average" // in hundredths of a guess

	ByDailyMoves Measure = "moves"
	ByBestMoves  Measure = "best"
	ByDuelsWon   Measure = "duels"

	ByCoop  = Measure(wordle.CoopGame)
	ByRaces = Measure(wordle.RaceGame)
	ByParty = Measure(memory.PartyGame)

	// ByChallenge ranks the scores of one challenge.
	ByChallenge Measure = "challenge"

	// OnRoster is never shown. It lists every player whose record names a server.
	OnRoster Measure = "roll"
)

// Period is the span of time that one leaderboard covers.
type Period int

// The periods.
const (
	AllTime Period = iota
	OneDate
	OneMonth
)

// Leaderboard is all that sets the leaderboards of one measure apart.
type Leaderboard struct {
	Measure Measure
	Period  Period
	// MoreIsBetter has the highest figure rank first.
	MoreIsBetter bool
	// The figures come from a player's record in a server, or from each daily puzzle that they follow there.
	inServer func(p *Player, server ids.Server, add addRow)
	inPuzzle func(daily *wordle.Daily, zone *time.Location, add addRow)
}

// addRow takes a figure, a date of its period, and when it lapses. A figure of zero makes no row.
type addRow func(figure int, date calendar.Date, until time.Time)

// Leaderboards is the table of them all.
var Leaderboards = []Leaderboard{
	{Measure: ByStreak, MoreIsBetter: true, inPuzzle: streakRows},
	{Measure: ByToday, Period: OneDate, inPuzzle: scoreRows},
	{Measure: ByWins, Period: OneMonth, MoreIsBetter: true, inPuzzle: seasonRows(wordle.Result.Wins)},
	{Measure: ByPoints, Period: OneMonth, MoreIsBetter: true, inPuzzle: seasonRows(wordle.Result.Points)},
	{Measure: ByAverage, inPuzzle: averageRows},
	{Measure: ByDailyMoves, Period: OneDate, inServer: dealRows},
	{Measure: ByBestMoves, inServer: total(func(p *Player) int { return p.Memory.Best[memory.Medium].Moves })},
	{Measure: ByDuelsWon, MoreIsBetter: true, inServer: total(func(p *Player) int { return p.Memory.RankedWins() })},
	{Measure: ByCoop, Period: OneMonth, MoreIsBetter: true, inServer: pointsIn(wordle.CoopGame)},
	{Measure: ByRaces, Period: OneMonth, MoreIsBetter: true, inServer: pointsIn(wordle.RaceGame)},
	{Measure: ByParty, Period: OneMonth, MoreIsBetter: true, inServer: pointsIn(memory.PartyGame)},
	{Measure: ByChallenge},
	{Measure: OnRoster, MoreIsBetter: true},
}

// Leaderboard returns the measure's row of the table, which is zero if it has none.
func (m Measure) Leaderboard() Leaderboard {
	if i := slices.IndexFunc(Leaderboards, func(l Leaderboard) bool { return l.Measure == m }); i >= 0 {
		return Leaderboards[i]
	}
	return Leaderboard{}
}

// Monthly reports whether each month has a leaderboard of its own.
func (m Measure) Monthly() bool { return m.Leaderboard().Period == OneMonth }

// ByPuzzle reports whether each puzzle has a leaderboard of its own.
func (m Measure) ByPuzzle() bool { return m.Leaderboard().inPuzzle != nil }

// How many consecutive dates, and months, can have live rows at once.
const (
	DatesListed  = 4
	MonthsListed = 3
)

// DatesWithRows lists the dates that can have live rows at now: those that are today
// somewhere, and the one before.
func DatesWithRows(now time.Time) (dates []calendar.Date) {
	last := calendar.DateOf(now.Add(14*time.Hour), time.UTC)
	for date := calendar.DateOf(now.Add(-12*time.Hour), time.UTC) - 1; date <= last; date++ {
		dates = append(dates, date)
	}
	return dates
}

// seasonLapses returns when month is no longer the last one for anyone.
func seasonLapses(month calendar.Month) time.Time { return (month + 1).Last().EndEverywhere() }

func streakRows(daily *wordle.Daily, zone *time.Location, add addRow) {
	add(daily.Streak.Current, 0, daily.StreakEnds(zone))
}

func averageRows(daily *wordle.Daily, _ *time.Location, add addRow) {
	average, _ := daily.Stats.Average()
	add(average, 0, time.Time{})
}

func scoreRows(daily *wordle.Daily, _ *time.Location, add addRow) {
	for _, result := range daily.Stats.Recent {
		if result.Date > daily.Stats.Latest()-DatesListed {
			// The recap reads a date's results on the day after.
			add(result.Score, result.Date, (result.Date + 1).EndEverywhere())
		}
	}
}

// seasonRows adds up what each of a month's games has earned.
func seasonRows(earns func(wordle.Result) int) func(*wordle.Daily, *time.Location, addRow) {
	return func(daily *wordle.Daily, _ *time.Location, add addRow) {
		latest := daily.Stats.Latest()
		for month := wordle.OldestSeason(latest); month <= latest.Month(); month++ {
			add(daily.Stats.Season(month, earns), month.Last(), seasonLapses(month))
		}
	}
}

func dealRows(p *Player, _ ids.Server, add addRow) {
	for _, daily := range p.Memory.Dailies {
		add(daily.Moves, daily.Date, daily.Date.EndEverywhere())
	}
}

// total is for a figure that is the same in every server, and never lapses.
func total(figure func(*Player) int) func(*Player, ids.Server, addRow) {
	return func(p *Player, _ ids.Server, add addRow) { add(figure(p), 0, time.Time{}) }
}

// pointsIn is for a month's points in one kind of shared game.
func pointsIn(kind together.Kind) func(*Player, ids.Server, addRow) {
	return func(p *Player, server ids.Server, add addRow) {
		for _, earned := range p.Together.Months {
			if earned.Kind == kind && earned.Server == server {
				add(earned.Points, earned.Last, seasonLapses(earned.Last.Month()))
			}
		}
	}
}
