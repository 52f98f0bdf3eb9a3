package player

import (
	"time"

	"tilebot/internal/game/calendar"
)

// Pardoned reports whether a date that is over counts against no streak of a series, for players in a zone.
type Pardoned func(Series, calendar.Date, *time.Location) bool

// CatchUp applies what time and pardons have done, and comes before anything else is done to the record.
// It reports whether a streak has been carried over a date or has lost its freezes, or a game
// has been forgiven. The record cannot tell those by itself, so it has to be saved.
func (p *Player) CatchUp(now time.Time, zoneOf ZoneOf, pardoned Pardoned) (changed bool) {
	zone := p.Zone
	if p.Settings.Zone == "" && len(p.Dailies) > 0 {
		home := zoneOf(p.Home)
		// Their server may have moved west, which gives them more time.
		if today := p.Today(now); home.String() != zone.String() && today.End(home).After(today.End(zone)) {
			zone = home
		}
	}
	for series, before := range p.Dailies {
		track := p.thawed(before)
		track.Daily = track.SettleWith(now, zone, func(date calendar.Date) bool { return pardoned(series, date, zone) })
		was, is := before.Streak, track.Streak
		changed = changed || is.Through != was.Through || is.Freezes != was.Freezes ||
			track.Forgiven && before.InPlay() != track.InPlay()
		p.Dailies[series] = track
	}
	return changed
}

// thawed returns a track without the freezes that the host does not allow.
func (p *Player) thawed(track Track) Track {
	if p.NoFreezes {
		track.Streak.Freezes = 0
	}
	return track
}
