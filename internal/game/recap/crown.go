package recap

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/streak"
)

// RoleChange gives a member the champion's role, or takes it.
type RoleChange struct {
	Role   ids.Role   `json:"role"`
	Player ids.Player `json:"player"`
	Give   bool       `json:"give,omitzero"`
}

// Crown is a server's role for the winners of the last season. Discord cannot list who has
// a role, so it does.
type Crown struct {
	// Role is zero while it is off.
	Role ids.Role `json:"role,omitzero"`
	// Judged is when its winners were last looked up, or zero if they are to be again.
	Judged time.Time `json:"judged,omitzero"`
	// Holders have the role, or are to get it. Pending is what Discord has yet to be told, in order.
	Holders []ids.Player `json:"holders,omitempty"`
	Pending []RoleChange `json:"pending,omitempty"`
	// Barred is set when Discord has refused a change.
	Barred bool `json:"barred,omitzero"`
	// Stuck is a former role that Discord would not take back.
	Stuck ids.Role `json:"stuck,omitzero"`
	// Next is when the crown next needs a look, and zero if never.
	Next time.Time `json:"next,omitzero"`
}

// Pass returns the crown with role held by winners alone.
func (c Crown) Pass(role ids.Role, winners []ids.Player) Crown {
	for _, holder := range c.Holders {
		if role != c.Role || !slices.Contains(winners, holder) {
			c = c.with(RoleChange{c.Role, holder, false})
		}
	}
	for _, winner := range winners {
		c = c.with(RoleChange{role, winner, true})
	}
	c.Role, c.Holders = role, winners
	return c
}

// with queues a change, in place of any other to the same role and member.
func (c Crown) with(change RoleChange) Crown {
	c = c.Without(change).Without(RoleChange{change.Role, change.Player, !change.Give})
	c.Pending = append(c.Pending, change)
	return c
}

// Without returns the crown once change has been made, or can never be.
func (c Crown) Without(change RoleChange) Crown {
	c.Pending = slices.DeleteFunc(slices.Clone(c.Pending), func(pending RoleChange) bool { return pending == change })
	return c
}

// LastSeason returns the latest month whose winners are named at now. That is so from the
// recap's hour on the first of the next.
func LastSeason(now time.Time, hour int, zone *time.Location) calendar.Month {
	month := calendar.DateOf(now, zone).Month() - 1
	if now.Before((month.Last() + 1).At(hour, zone)) {
		month--
	}
	return month
}

// SeasonEnds returns when no game of month can be played any more, in any zone.
func SeasonEnds(month calendar.Month) time.Time {
	return month.Last().EndEverywhere().Add(streak.Overtime)
}

// Judges returns when the winners are next to be looked up: when a season's are named, and
// again when it ends, since later zones may have changed them.
func (c Crown) Judges(hour int, zone *time.Location) time.Time {
	if c.Judged.IsZero() {
		return c.Judged
	}
	season := LastSeason(c.Judged, hour, zone)
	if ends := SeasonEnds(season); ends.After(c.Judged) {
		return ends
	}
	return ((season + 1).Last() + 1).At(hour, zone)
}
