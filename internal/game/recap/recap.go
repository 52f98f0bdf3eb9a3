// Package recap holds the rules of a server's daily recap: when it is due, and
// what it counts. It knows no Discord, store or clock.
package recap

import (
	"cmp"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

const (
	// DefaultHour is when the recap is posted unless an admin says otherwise.
	DefaultHour = 9
	// RestsAfter is the number of days with no players that silences the recap.
	RestsAfter = 3
)

// Schedule says where and when a daily message is posted: a server's recap, or a player's reminder.
type Schedule struct {
	// Channel is zero while the recap is off.
	Channel ids.Channel `json:"channel,omitzero"`
	Hour    int         `json:"hour"`
	// Paused is set when the channel has refused a post.
	Paused bool `json:"paused,omitzero"`
	// Posted is the latest date on which a recap was claimed.
	Posted calendar.Date `json:"posted,omitzero"`
	// Next is when the schedule next needs a look, and zero if never.
	Next time.Time `json:"next,omitzero"`
	// Doubted is set while a recap is put off after a post that may have landed. It is
	// when the first such post was made.
	Doubted time.Time `json:"doubted,omitzero"`
	// Owed is a date whose recap is still to come, although a change of zone has ended it.
	Owed calendar.Date `json:"owed,omitzero"`
}

// Plan sets Next to the first hour after now on a date that has had no recap.
func (s Schedule) Plan(now time.Time, zone *time.Location) Schedule {
	s.Next = time.Time{}
	if s.Channel == 0 || s.Paused {
		return s
	}
	for date := max(calendar.DateOf(now, zone), s.Posted+1); !s.Next.After(now); date++ {
		s.Next = date.At(s.Hour, zone)
	}
	return s
}

// Replan plans anew a schedule that was before, in the zone from. A recap that
// was still to come today is not lost: if the change has passed over it, it is due now.
func (s Schedule) Replan(before Schedule, now time.Time, from, to *time.Location) Schedule {
	s = s.Plan(now, to)
	pending := cmp.Or(before.Owed, max(calendar.DateOf(before.Next, from), calendar.DateOf(now, from)))
	s.Owed = 0
	if !s.Next.IsZero() && !before.Next.IsZero() && pending < calendar.DateOf(s.Next, to) && pending > s.Posted {
		s.Next = now
		if pending < calendar.DateOf(now, to) {
			s.Owed = pending
		}
	}
	return s
}

// Claim moves the schedule past now, and reports whether the caller is the one
// to post the recap of the date that Posted then holds. That is today's, unless one is
// owed. Recaps missed on earlier dates are dropped.
func (s Schedule) Claim(now time.Time, zone *time.Location) (Schedule, bool) {
	if s.Next.IsZero() || now.Before(s.Next) {
		return s, false
	}
	today := calendar.DateOf(now, zone)
	owed := s.Owed
	if s.Owed = 0; owed == today-1 && owed > s.Posted {
		// Today's own may be due as well, which the next look will tell.
		s.Posted, s.Doubted, s.Next = owed, time.Time{}, today.At(s.Hour, zone)
		return s, true
	}
	due := today > s.Posted && !now.Before(today.At(s.Hour, zone))
	if due {
		s.Posted, s.Doubted = today, time.Time{}
	}
	return s.Plan(now, zone), due
}

// PutOff hands back the claim of date, whose recap Discord did not confirm, so that
// it can be claimed again at next. It reports false, and changes nothing, if the
// recap's day is over by then.
func (s Schedule) PutOff(date calendar.Date, next, doubted time.Time, zone *time.Location) (Schedule, bool) {
	if s.Posted != date || s.Next.IsZero() || calendar.DateOf(next, zone) != date {
		return s, false
	}
	s.Posted, s.Next, s.Doubted = date-1, next, doubted
	return s, true
}

// Recap is what a server is told of one date.
type Recap struct {
	Server  ids.Server
	Channel ids.Channel
	Date    calendar.Date
	// Sections has the server's default puzzle, then those others that were played most.
	Sections []Section
	// Doubted is when an earlier post of this recap was made, if one may have landed.
	Doubted time.Time
	// Ping is the role to mention, if any.
	Ping ids.Role
	// Podium is that of the month before, in a month's first recap.
	Podium Podium
	// Language is the server's.
	Language language.Code
	// DayOff is set if the server's own puzzle has no word on the day of the post.
	DayOff *DayOff
}

// DayOff is a date without a word.
type DayOff struct {
	// Next is when the next word comes, and zero if none is planned.
	Next time.Time
}

// MostSections is how many puzzles a recap has room for.
const MostSections = 4

// Podium is the top of a season in a server.
type Podium struct {
	Month  calendar.Month
	Puzzle wordle.Puzzle
	// Places goes down to rank 3, or as far as a page does.
	Places []Place
	// Early says that some zones are still playing the month's last date.
	Early bool
}

// Place is a member's rank in a season. Ties share one.
type Place struct {
	Rank, Points int
	Player       ids.Player
	Name         string
}

// Section is the part of a recap about one puzzle.
type Section struct {
	Puzzle wordle.Puzzle
	// Groups holds the results by score, best first.
	Groups []Group
	// Streaks holds the longest live streaks, as long as they were on the recap's date.
	Streaks []Streak
	// ServerStreak counts the days in a row on which anyone won.
	ServerStreak int
}

// Group is the players who had one score. Names may hold fewer than Count.
type Group struct {
	Score, Count int
	Names        []string
}

// AnyWon reports whether any of groups, which are in order, is of winners.
func AnyWon(groups []Group) bool { return len(groups) > 0 && groups[0].Score != wordle.Lost }

// Turnout returns how many players groups hold, and their average score, in which a loss counts 7.
func Turnout(groups []Group) (players int, average float64) {
	sum := 0
	for _, group := range groups {
		players, sum = players+group.Count, sum+group.Count*group.Score
	}
	return players, float64(sum) / float64(max(players, 1))
}

// Streak is one player's live streak.
type Streak struct {
	Name string
	Days int
}

// ResultsChannel says where a server keeps a post of each day's results.
type ResultsChannel struct {
	// Channel is zero while the post is off.
	Channel ids.Channel `json:"channel"`
	// Paused is set when the channel has refused the post.
	Paused bool `json:"paused,omitzero"`
}

// Live returns the channel, or zero while the post is off or paused.
func (r ResultsChannel) Live() ids.Channel {
	if r.Paused {
		return 0
	}
	return r.Channel
}

// MostPlayed returns the first of sections, and as many others as there is room for, in their order.
func MostPlayed(sections []Section) []Section {
	players := func(section Section) int {
		count, _ := Turnout(section.Groups)
		return count
	}
	for len(sections) > MostSections {
		least := slices.MinFunc(sections[1:], func(a, b Section) int { return players(a) - players(b) })
		sections = slices.DeleteFunc(sections, func(section Section) bool { return section.Puzzle == least.Puzzle })
	}
	return sections
}
