package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
)

// Progress is how far a player is with one of today's games.
type Progress int

// The stages. A game is Over if it was lost, or if it is no longer known how it ended.
const (
	Waiting Progress = iota
	UnderWay
	Won
	Over
	DayOff
)

// DailyGame is how today stands in one daily game.
type DailyGame struct {
	// Puzzle is empty for the daily deal.
	Puzzle   wordle.Puzzle
	Progress Progress
	// Score is the guesses or moves of a win.
	Score, Streak int
}

// Left reports whether the game can still be played today.
func (g DailyGame) Left() bool { return g.Progress <= UnderWay }

// Agenda is a player's day in one place: their usual puzzle, the others that they follow, and last the daily deal.
type Agenda []DailyGame

// Agenda returns the day of a settled player. hasWord tells whether a server's own puzzle has one on a date.
func (p *Player) Agenda(
	server ids.Server, usual wordle.Puzzle, now time.Time, hasWord func(Series, calendar.Date) bool,
) (agenda Agenda) {
	today, first := p.Today(now), SeriesOf(usual, server)
	others := slices.DeleteFunc(p.followed(server), func(series Series) bool {
		track := p.Dailies[series]
		return series == first || !track.Follows(today) && track.Streak.Current == 0
	})
	for _, series := range slices.Insert(others, 0, first) {
		track := p.Dailies[series]
		game := DailyGame{Puzzle: series.Puzzle, Streak: track.Streak.Current}
		switch played := track.Playable(today) == track.Date; {
		case track.InPlay():
			game.Progress = UnderWay
		case played && track.Game.Won():
			game.Progress, game.Score = Won, track.Game.Score()
		case played && (track.Game.Over() || track.Spent()):
			game.Progress = Over
		case series.Server != 0 && !hasWord(series, today):
			game.Progress = DayOff
		}
		agenda = append(agenda, game)
	}
	var deal DailyGame
	if i := slices.IndexFunc(p.Memory.Dailies, func(r memory.DailyResult) bool { return r.Date >= today }); i >= 0 {
		deal.Progress, deal.Score = Won, p.Memory.Dailies[i].Moves
	} else if p.Memory.DailyDealt >= today {
		deal.Progress = UnderWay
	}
	return append(agenda, deal)
}

func (p *Player) dailyWins() (wins int) {
	for _, track := range p.Dailies {
		wins += track.Stats.Wins()
	}
	return wins
}
