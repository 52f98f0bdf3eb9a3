package player

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
)

// Listing is one of a player's boards, to tell it from the others.
type Listing struct {
	Ref Ref
	// Game is zero for a daily game that has not been opened, or is spent.
	Game wordle.Game
	Used time.Time
}

// underWay tells a game from a board of some date that was only opened.
func (l Listing) underWay() bool { return l.Ref.Date == 0 || l.Game.Started() }

func (l Listing) sameBoard(other Listing) bool {
	return l.Ref.Mode == other.Ref.Mode && l.Ref.Series == other.Ref.Series && l.Ref.ID == other.Ref.ID &&
		(l.Ref.Mode == Daily || l.Ref.Date == other.Ref.Date)
}

// listings returns the boards that have been used and are playable in server, the latest first.
func (p *Player) listings(server ids.Server) []Listing {
	all := []Listing{{Ref{Mode: Practice, ID: p.Practice.ID}, p.Practice.Game, p.Practice.Used}}
	for _, series := range p.followed(server) {
		track := p.Dailies[series]
		all = append(all, Listing{Ref{Mode: Daily, Series: series, Date: track.Date}, track.Game, track.Used})
	}
	for id, challenge := range p.Challenges {
		all = append(all, Listing{Ref{Mode: Challenge, ID: id}, challenge.Game, challenge.Used})
	}
	for _, g := range p.Archive.Games {
		if g.Series == SeriesOf(g.Series.Puzzle, server) {
			all = append(all, Listing{g.ref(), g.Game, g.Used})
		}
	}
	all = slices.DeleteFunc(all, func(l Listing) bool { return l.Used.IsZero() })
	slices.SortStableFunc(all, func(a, b Listing) int {
		return cmp.Or(b.Used.Compare(a.Used), cmp.Compare(a.Ref.ID, b.Ref.ID))
	})
	return all
}

// open reports whether a board takes guesses at now.
func (p *Player) open(l Listing, now time.Time) bool {
	switch {
	case l.Game.Over() || l.Game.Answer == "":
		return false
	case l.Ref.Mode == Daily:
		return l.Ref.Date == p.Dailies[l.Ref.Series].Playable(p.Today(now))
	}
	return l.Ref.Mode != Challenge || now.Before(p.Challenges[l.Ref.ID].Expires)
}

// Unfinished returns the games that the player can go on with in server, the latest first.
func (p *Player) Unfinished(server ids.Server, now time.Time) []Listing {
	return slices.DeleteFunc(p.listings(server), func(l Listing) bool { return !p.open(l, now) || !l.underWay() })
}

// UsedAt returns the board that an action made at the given time went to, or
// failing that the one used most lately.
func (p *Player) UsedAt(server ids.Server, at time.Time) (Ref, bool) {
	listings := p.listings(server)
	if len(listings) == 0 {
		return Ref{}, false
	}
	return listings[max(0, slices.IndexFunc(listings, func(l Listing) bool { return l.Used.Equal(at) }))].Ref, true
}
