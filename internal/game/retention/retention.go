// Package retention holds the rules by which the data of a player or a server is found to be
// no longer needed. It knows no Discord, store or clock.
package retention

import (
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// Use says for how long someone has been away. That time is counted up review by review, and
// never worked out from a date, so time that no review vouches for deletes nothing.
type Use struct {
	// Until is later than the latest use, so that most uses need not be noted.
	Until time.Time `json:"until,omitzero"`
	// Reviewed is when the latest review since that use was made, if any was.
	Reviewed time.Time `json:"reviewed,omitzero"`
	// Seconds is how much time has been counted, and Counting says that the time since Reviewed will be.
	Seconds  int64 `json:"away,omitzero"`
	Counting bool  `json:"counting,omitzero"`
}

// Rule is how one sort of owner is reviewed.
type Rule struct {
	// Every is the time between reviews, and how long a use that has been noted covers later ones.
	Every time.Duration
	// FromUse counts from the latest use on. Otherwise the count starts at the review that first
	// finds the owner away.
	FromUse bool
}

// The rules. A server is only away while it lacks the bot, which takes a review to find out.
var (
	Servers = Rule{Every: 24 * time.Hour}
	Players = Rule{Every: 7 * 24 * time.Hour, FromUse: true}
)

// Away returns how much time has been counted.
func (u Use) Away() time.Duration { return time.Duration(u.Seconds) * time.Second }

// Covers reports whether a use at that time would change nothing.
func (u Use) Covers(at time.Time) bool { return at.Before(u.Until) }

// Used returns the state after a use.
func (r Rule) Used(at time.Time) Use { return Use{Until: at.Add(r.Every), Counting: r.FromUse} }

// Next returns when the next review is due. An owner who keeps coming back never has one.
func (r Rule) Next(u Use) time.Time { return u.from().Add(r.Every) }

func (u Use) from() time.Time { return calendar.Later(u.Until, u.Reviewed) }

// Absent is a review that finds the owner away. Outages do not count, as nobody could come then.
func (u Use) Absent(now time.Time, outages streak.Outages) Use {
	if from := u.from(); u.Counting && now.After(from) {
		u.Seconds += int64(max(0, now.Sub(from)-outages.Between(from, now)) / time.Second)
	}
	u.Counting = true
	return u.Spared(now)
}

// Present is a review that finds the bot in a server. The count starts over once it is removed.
func (u Use) Present(now time.Time) Use {
	u.Seconds, u.Counting = 0, false
	return u.Spared(now)
}

// Spared is a review that judges nothing. The time since the one before is never counted.
func (u Use) Spared(now time.Time) Use {
	u.Reviewed = calendar.Later(u.Reviewed, now)
	return u
}
