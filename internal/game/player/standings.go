package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
)

// Scope is whatever has leaderboards: a server, or a challenge by its ID.
type Scope = ids.Server

// Ranking names one leaderboard of a server or challenge.
type Ranking struct {
	Measure Measure
	Puzzle  wordle.Puzzle
	// Date is any date of the period, if the measure has periods.
	Date calendar.Date
}

// Row is a player's line on a leaderboard.
type Row struct {
	Ranking Ranking
	Figure  int
	// Until is when the row lapses if the player does nothing more; zero means
	// that it stays until it is removed.
	Until time.Time
}

// Standing is all that a player has on the leaderboards of one server or challenge.
type Standing struct {
	Name string
	Rows []Row
}

// Equal reports whether s and other put the same on the leaderboards.
func (s Standing) Equal(other Standing) bool {
	return s.Name == other.Name && slices.EqualFunc(s.Rows, other.Rows, func(a, b Row) bool {
		return a.Ranking == b.Ranking && a.Figure == b.Figure && a.Until.Equal(b.Until)
	})
}

// Scopes lists every server and challenge whose leaderboards may hold the player.
func (p *Player) Scopes() []Scope {
	scopes := append(p.Named(), p.Leaving...)
	for id := range p.Challenges {
		scopes = append(scopes, Scope(id))
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// Closings lists, in order, the moments at which time alone may change the
// player's standings in a way that no [Row.Until] expresses.
func (p *Player) Closings() []time.Time {
	var closings []time.Time
	var listedUntil time.Time
	for _, membership := range p.Servers {
		listedUntil = calendar.Later(listedUntil, membership.lapses())
	}
	for _, track := range p.Dailies {
		if track.InPlay() {
			closings = append(closings, track.Closes(p.Zone))
		} else if track.Streak.Current > 0 {
			// A pardon has to reach the leaderboards before the streak would lapse there.
			if at := track.Streak.Due(p.Zone).Add(-streak.Overtime / 2); listedUntil.After(at) {
				closings = append(closings, at)
			}
		}
	}
	for _, challenge := range p.Challenges {
		if challenge.Game.Over() {
			closings = append(closings, challenge.Expires)
		}
	}
	slices.SortFunc(closings, time.Time.Compare)
	return slices.CompactFunc(closings, time.Time.Equal)
}

// Standings returns the player's rows at now, by server or challenge. Scopes
// with no rows are left out.
func (p *Player) Standings(now time.Time) map[Scope]Standing {
	standings := map[Scope]Standing{}
	for _, server := range p.Named() {
		standings[server] = Standing{Rows: []Row{NeverPlayed}}
	}
	for server, membership := range p.Servers {
		rows := p.rows(server, now)
		if roster := p.rosterRow(server, now); len(rows) > 0 || roster.Figure > 0 {
			standings[server] = Standing{membership.Name, append(rows, roster)}
		}
	}
	for id, challenge := range p.Challenges {
		if challenge.Game.Over() && now.Before(challenge.Expires) {
			row := Row{Ranking: Ranking{Measure: ByChallenge}, Figure: challenge.Game.Score()}
			standings[Scope(id)] = Standing{challenge.Name, []Row{row}}
		}
	}
	return standings
}

// rows returns those that a member has in a server at now. None outlasts their time on its leaderboards.
func (p *Player) rows(server ids.Server, now time.Time) (rows []Row) {
	var ranking Ranking
	listedUntil := p.Servers[server].lapses()
	add := func(figure int, date calendar.Date, until time.Time) {
		if until.IsZero() || until.After(listedUntil) {
			until = listedUntil
		}
		if figure > 0 && until.After(now) {
			rows = append(rows, Row{Ranking{ranking.Measure, ranking.Puzzle, date}, figure, until})
		}
	}
	for _, leaderboard := range Leaderboards {
		if leaderboard.inServer != nil {
			ranking.Measure = leaderboard.Measure
			leaderboard.inServer(p, server, add)
		}
	}
	for _, series := range p.followed(server) {
		daily := p.Dailies[series].Settle(now, p.Zone)
		for _, leaderboard := range Leaderboards {
			if leaderboard.inPuzzle != nil && len(daily.Stats.Recent) > 0 {
				ranking = Ranking{Measure: leaderboard.Measure, Puzzle: series.Puzzle}
				leaderboard.inPuzzle(&daily, p.Zone, add)
			}
		}
	}
	return rows
}

// PageSize is the number of lines on a page of a leaderboard.
const PageSize = 10

// Line is one player's place on a leaderboard. Ties share a Rank.
type Line struct {
	Rank   int
	Player ids.Player
	Name   string
	Figure int
}

// Page is part of a leaderboard, as one player asked for it.
type Page struct {
	Ranking Ranking
	// Number counts from 0.
	Number int
	// Total is the number of lines on all pages.
	Total int
	Lines []Line
	// Own is the asking player's line; its Rank is zero if they have none.
	Own Line
	// Hidden says that they have none because the server hides them.
	Hidden bool
	// Past says that the leaderboard's month is over.
	Past bool
}

// Pages returns the number of pages, which is at least one.
func (p Page) Pages() int { return max(1, (p.Total+PageSize-1)/PageSize) }
