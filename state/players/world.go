package players

import (
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/servers"
)

// World answers what the rules ask about records in other buckets. It reads each when it is first
// asked about, and remembers it. If that fails the answer is of no use, and so fails the Reader.
type World struct {
	*store.Reader
	Now time.Time

	players Players
	outages *streak.Outages
	dates   map[player.Series]wordle.WordDates
}

// World returns the one that r shows at now.
func (s Players) World(r *store.Reader, now time.Time) *World {
	return &World{Reader: r, Now: now, players: s}
}

// Settings returns a server's. Outside servers they are the defaults.
func (w *World) Settings(server ids.Server) *servers.Settings {
	if server == 0 {
		return new(servers.Records.Blank())
	}
	return &servers.Records.At(server).Read(w.Reader).Data
}

// ZoneOf returns the zone in force in a server.
func (w *World) ZoneOf(server ids.Server) *time.Location {
	return w.players.ZoneOf(w.Reader, *w.Settings(server))
}

// UsualPuzzle returns the default in a server.
func (w *World) UsualPuzzle(server ids.Server) wordle.Puzzle {
	return w.players.UsualPuzzle(*w.Settings(server))
}

// WordDates tells which dates of a series have a word.
func (w *World) WordDates(series player.Series) wordle.WordDates {
	if w.dates == nil {
		w.dates = map[player.Series]wordle.WordDates{}
	}
	if _, known := w.dates[series]; !known {
		w.dates[series] = w.players.Libraries.WordDates(w.Reader, series)
	}
	return w.dates[series]
}

// Pardoned reports whether an outage, or the lack of a word, has taken a date from players in zone.
func (w *World) Pardoned(series player.Series, date calendar.Date, zone *time.Location) bool {
	if w.outages == nil {
		w.outages = new(w.players.Outages(w.Reader, w.Now))
	}
	// After a failure the answer must still let a loop over dates end.
	return (w.outages.Pardon(date, zone) || w.WordDates(series).Pardon(date)) && w.Err() == nil
}

// BringUpToDate does for a player between visits what a visit would, and reports whether
// their record has to be saved for that.
func (w *World) BringUpToDate(p *Profile) bool {
	carried := p.CatchUp(w.Now, w.ZoneOf, w.Pardoned)
	moved, err := p.FollowHome(w.Now, w.ZoneOf)
	w.Fail(err)
	return carried || moved
}
