// Package player holds all that is known of one player, and the rules that
// span their games: their calendar, which board a guess goes to, what they have
// on the leaderboards, and the deletion of their data. It knows no Discord,
// store or clock.
package player

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/once"
	"tilebot/internal/game/together"
)

// Tiles is how a player's private views are drawn.
type Tiles string

// The display settings. The zero Tiles draws as Standard.
const (
	Standard Tiles = "standard"
	Contrast Tiles = "contrast"
	Text     Tiles = "text"
)

// Settings is what a player has chosen.
type Settings struct {
	Hard  bool  `json:"hard,omitzero"`
	Tiles Tiles `json:"tiles,omitzero"`
	// Zone is empty until the player picks one.
	Zone string `json:"ownZone,omitzero"`
}

const (
	// ListedFor is for how many days after using the bot in a server a player stays
	// on its leaderboards.
	ListedFor = 30
	// MostServers bounds a player's memberships, since a win is written to every one.
	MostServers = 25
)

// Membership ties a player to a server in which they have used the bot.
type Membership struct {
	Name string `json:"name"`
	// Seen is the date, in UTC, of the latest use.
	Seen calendar.Date `json:"seen"`
	// Since is that of the first, or zero if that was not noted.
	Since calendar.Date `json:"since,omitzero"`
}

func (m Membership) lapses() time.Time { return (m.Seen + ListedFor + 1).Time() }

// ends returns when the last of its dates has left the server's results file.
func (m Membership) ends() time.Time { return m.lapses().AddDate(0, 0, resultsKeptFor) }

// Player is one player's record. Its maps are never nil.
type Player struct {
	Settings Settings `json:",inline"`
	// Home is the first server played in, whose zone applies unless the player
	// has their own.
	Home ids.Server `json:"home,omitzero"`
	// Zone is the one in force: it is where the player's dates turn.
	Zone    *time.Location            `json:"zone"`
	Servers map[ids.Server]Membership `json:"servers,omitempty"`

	Dailies  map[Series]Track `json:"dailies,omitempty"`
	Practice Casual           `json:"practice,omitzero"`
	// LastPractice is the latest finished practice game before that, which can still be shared.
	LastPractice Casual `json:"lastPractice,omitzero"`
	// Held is the latest guess of which the player was asked where it goes.
	Held       HeldGuess             `json:"held,omitzero"`
	Challenges map[ids.Action]Casual `json:"challenges,omitempty"`
	// CutShort has the words of the latest challenges that ended before the player had finished, for another week.
	CutShort []Casual `json:"cutShort,omitempty"`
	// Seasoned is set by the first finished Wordle. It has nothing to do with the calendar.
	Seasoned bool         `json:"seasoned,omitzero"`
	Memory   memory.Stats `json:"memory,omitempty"`
	Together Together     `json:"together,omitempty"`
	Archive  ArchiveGames `json:"archive,omitempty"`

	// Leaving lists the servers and challenges whose leaderboards the player has yet
	// to be taken off, and Withdrawing their own challenges yet to be deleted.
	Leaving     []Scope      `json:"leaving,omitempty"`
	Withdrawing []ids.Action `json:"withdrawing,omitempty"`
	// Erased is when the player last deleted their data.
	Erased time.Time `json:"erased,omitzero"`
	// Gone says that nothing has happened since.
	Gone bool `json:"gone,omitzero"`

	// NoFreezes is the host's choice, and is not stored.
	NoFreezes bool `json:"-"`
}

// New returns a player of whom nothing is known.
func New() *Player {
	return &Player{
		Zone:       time.UTC,
		Servers:    map[ids.Server]Membership{},
		Dailies:    map[Series]Track{},
		Challenges: map[ids.Action]Casual{},
		Together:   Together{Tallies: map[together.Kind]Tally{}},
	}
}

// Visit is one use of the bot.
type Visit struct {
	At time.Time
	// Server is zero outside the servers that have the bot.
	Server ids.Server
	Name   string
	// Plays tells a game from a look at leaderboards or settings.
	Plays bool
	// Press is the same for both halves of a double click.
	Press once.Key
}

// ZoneOf returns a server's zone, or the default where the server is zero or
// has chosen none.
type ZoneOf func(server ids.Server) *time.Location

// Arrive brings the record up to the time of a visit.
func (p *Player) Arrive(visit Visit, zoneOf ZoneOf) error {
	p.Gone = false
	if p.Home == 0 && visit.Plays {
		p.Home = visit.Server
	}
	if err := p.followZone(visit, zoneOf, false); err != nil {
		return err
	}
	if visit.Server != 0 {
		date := calendar.DateOf(visit.At, time.UTC)
		membership, known := p.Servers[visit.Server]
		if !known {
			membership.Since = date
		}
		p.Servers[visit.Server] = Membership{visit.Name, max(membership.Seen, date), membership.Since}
	}
	if visit.At.Sub(p.Held.At) > focusFor {
		p.Held = HeldGuess{}
	}
	p.Expire(visit.At)
	p.keepFewServers(visit.Server)
	return nil
}

// Choose replaces the settings of a player who has arrived.
func (p *Player) Choose(settings Settings, visit Visit, zoneOf ZoneOf) error {
	chosen := settings.Zone != p.Settings.Zone
	p.Settings = settings
	return p.followZone(visit, zoneOf, chosen)
}

// FollowHome takes on, between visits, a zone to which the player's home server has
// moved. It reports whether that has changed the record.
func (p *Player) FollowHome(now time.Time, zoneOf ZoneOf) (bool, error) {
	if p.Home == 0 {
		return false, nil
	}
	before := p.Zone.String()
	err := p.followZone(Visit{At: now}, zoneOf, false)
	return p.Zone.String() != before, err
}

// followZone moves the player to the zone that applies. A move that they have not
// chosen waits for as long as it would strand a streak.
func (p *Player) followZone(visit Visit, zoneOf ZoneOf, chosen bool) (err error) {
	var zone *time.Location
	switch {
	case p.Settings.Zone != "":
		if zone, err = calendar.LoadZone(p.Settings.Zone); err != nil {
			return err
		}
	case p.Home == 0 && len(p.Dailies) == 0:
		// Someone yet to play sees the date that they would get by playing here.
		zone = zoneOf(visit.Server)
	default:
		zone = zoneOf(p.Home)
	}
	if zone.String() != p.Zone.String() {
		moved := &Player{Zone: zone, Dailies: map[Series]Track{}}
		for series, track := range p.Dailies {
			track.Daily = track.Rezone(visit.At, p.Zone, zone).Settle(visit.At, zone)
			moved.Dailies[series] = track
		}
		if chosen || !moved.Stranded(visit.At) {
			p.Zone, p.Dailies = moved.Zone, moved.Dailies
		}
	}
	p.Settle(visit.At)
	return nil
}

// Settle applies what time alone has done to the daily games by now.
func (p *Player) Settle(now time.Time) {
	for series, track := range p.Dailies {
		track.Daily = track.Settle(now, p.Zone)
		p.Dailies[series] = track
	}
}

// Today returns the player's date.
func (p *Player) Today(now time.Time) calendar.Date { return calendar.DateOf(now, p.Zone) }

// Stranded reports whether any of the player's streaks has been cut off by a change of zone.
func (p *Player) Stranded(now time.Time) bool {
	for _, track := range p.Dailies {
		if track.Stranded(p.Today(now)) {
			return true
		}
	}
	return false
}

// BoundByHardMode reports whether an unfinished game that was begun in hard mode is left.
func (p *Player) BoundByHardMode(visit Visit) bool {
	return slices.ContainsFunc(p.Unfinished(visit.Server, visit.At), func(l Listing) bool { return l.Game.Hard })
}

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
