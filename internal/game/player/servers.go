package player

import (
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
)

// Named lists, in order, every server of which the record or its [History] holds anything.
func (p *Player) Named() []ids.Server {
	if p.Gone {
		// Its marks expire by themselves.
		return nil
	}
	named := slices.AppendSeq([]ids.Server{0, p.Home}, maps.Keys(p.Servers))
	for series := range p.Dailies {
		named = append(named, series.Server)
	}
	for _, month := range p.Together.Months {
		named = append(named, month.Server)
	}
	slices.Sort(named)
	return slices.Compact(named)[1:]
}

// ForgetServer removes all that the record and history hold of a server. If it was the
// player's home, the next in which they play becomes that.
func (p *Player) ForgetServer(server ids.Server, history History) {
	if p.Home == server {
		p.Home = 0
	}
	p.leave(server)
	maps.DeleteFunc(p.Dailies, func(series Series, _ Track) bool { return series.Server == server })
	maps.DeleteFunc(history, func(series Series, _ Past) bool { return series.Server == server })
	p.Archive.Games = slices.DeleteFunc(p.Archive.Games, func(g ArchiveGame) bool { return g.Series.Server == server })
	p.Together.Months = slices.DeleteFunc(p.Together.Months, func(m MonthPoints) bool { return m.Server == server })
}

func (p *Player) leave(server ids.Server) {
	delete(p.Servers, server)
	p.Leaving = append(p.Leaving, server)
}

// rivalsKeptFor is in days, and leaves time for a duel that is counted late.
const rivalsKeptFor = 7

// Expire drops the memberships and challenges that have ended by now, and the rivals of old duels.
// It reports whether there were any.
func (p *Player) Expire(now time.Time) bool {
	leaving, rivals := len(p.Leaving), len(p.Memory.Ranked)
	p.Memory.Ranked = slices.DeleteFunc(p.Memory.Ranked, func(m memory.Meeting) bool {
		return now.After((m.Date + rivalsKeptFor).Time())
	})
	for _, id := range slices.Sorted(maps.Keys(p.Servers)) {
		if !now.Before(p.Servers[id].ends()) {
			p.leave(id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.Challenges)) {
		if challenge := p.Challenges[id]; !now.Before(challenge.Expires) {
			if now.Sub(challenge.Used) <= focusFor {
				p.Together.Use(together.Ref{ID: id}, challenge.Used)
			}
			p.EndChallenge(id)
		}
	}
	words := len(p.CutShort)
	p.CutShort = slices.DeleteFunc(p.CutShort, func(c Casual) bool { return now.Sub(c.Expires) >= ChallengeLasts })
	return len(p.Leaving) > leaving || len(p.Memory.Ranked) < rivals || len(p.CutShort) < words
}

// keepFewServers ends the memberships that were used longest ago, while there are too many.
func (p *Player) keepFewServers(here ids.Server) {
	for len(p.Servers) > MostServers {
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(p.Servers)), func(id ids.Server) bool { return id == here })
		p.leave(slices.MinFunc(others, func(a, b ids.Server) int { return int(p.Servers[a].Seen - p.Servers[b].Seen) }))
	}
}
