package player

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
)

// RemindedFor is for how many days after playing a puzzle a player is reminded of it.
const RemindedFor = 3

// latest returns the latest date on which the player has played the puzzle, or zero.
func (t Track) latest() calendar.Date {
	if t.InPlay() {
		return t.Date
	}
	return t.Stats.Latest()
}

// Follows reports whether the player has played the puzzle within [RemindedFor] days.
func (t Track) Follows(today calendar.Date) bool { return t.latest() >= today-RemindedFor }

// Plays returns the one of among that stands for the player's daily game: usual if they
// follow that or have played none, and otherwise the one that they played last.
func (p *Player) Plays(usual Series, among func(Series) bool, now time.Time) Series {
	if p.Dailies[usual].Follows(p.Today(now)) {
		return usual
	}
	plays := usual
	for _, series := range slices.SortedFunc(maps.Keys(p.Dailies), compareSeries) {
		if among(series) && p.Dailies[series].latest() > p.Dailies[plays].latest() {
			plays = series
		}
	}
	return plays
}

// Stake is a daily puzzle that a player follows, and has yet to finish today.
type Stake struct {
	Series          Series
	Streak, Freezes int
	// Closes is set if a game is under way, which no freeze can make up for.
	Closes time.Time
}

// Stakes returns what to remind a settled player of, the longest streak first.
func (p *Player) Stakes(now time.Time) (stakes []Stake) {
	today := p.Today(now)
	for series, track := range p.Dailies {
		stake := Stake{Series: series, Streak: track.AtStake(today), Freezes: track.Streak.Freezes}
		if track.InPlay() {
			stake.Closes = track.Closes(p.Zone)
		}
		if track.InPlay() || track.Follows(today) && track.LastPlayed() < today {
			stakes = append(stakes, stake)
		}
	}
	slices.SortFunc(stakes, func(a, b Stake) int {
		x, y := a.Series, b.Series
		return cmp.Or(b.Streak-a.Streak, cmp.Compare(x.Puzzle, y.Puzzle), cmp.Compare(x.Server, y.Server))
	})
	return stakes
}
