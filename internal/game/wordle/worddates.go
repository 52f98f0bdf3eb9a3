package wordle

import (
	"maps"
	"slices"

	"tilebot/internal/game/calendar"
)

// gapsKept bounds each list of [Wordless].
const gapsKept = 1000

// Wordless knows the dates for which a server's library had no word. The library and the days
// off tell that only back to the latest edit of either, so each edit notes what it is about to hide.
type Wordless struct {
	// Gaps has the first and last date of each run of such dates before Edited, in order.
	Gaps [][2]calendar.Date `json:"gaps,omitempty"`
	// Late has the dates that had a word for only part of the day.
	Late   []calendar.Date `json:"late,omitempty"`
	Edited calendar.Date   `json:"edited"`
}

// WordDates tells which dates of a puzzle have a word.
type WordDates struct {
	Wordless
	// covered has the dates that have a word of their own, and anyDate is set if all others can draw one.
	covered map[calendar.Date]bool
	anyDate bool
	off     calendar.Weekdays
}

// EveryDate is how a built-in puzzle stands.
var EveryDate = WordDates{anyDate: true}

// Of returns the dates of library. pinned has the latest words that were drawn from it.
func (w Wordless) Of(library Library, off calendar.Weekdays, pinned map[calendar.Date]string) WordDates {
	covered := map[calendar.Date]bool{}
	for _, entry := range library {
		covered[entry.Date] = entry.Date == 0 || !off.Covers(entry.Date)
	}
	for date := range pinned {
		covered[date] = true
	}
	return WordDates{w, covered, covered[0], off}
}

// Lacks reports whether a date has no word.
func (s WordDates) Lacks(date calendar.Date) bool {
	return date >= s.Edited && !s.covered[date] && (!s.anyDate || s.off.Covers(date)) ||
		slices.ContainsFunc(s.Gaps, func(gap [2]calendar.Date) bool { return gap[0] <= date && date <= gap[1] })
}

// Pardon also covers a date that got its word late, since members may have been turned away,
// and one that became a day off when it had its word already.
func (s WordDates) Pardon(date calendar.Date) bool {
	return s.Lacks(date) || slices.Contains(s.Late, date) || date >= s.Edited && s.off.Covers(date)
}

// Next returns the first date with a word from date on, or zero if none is set.
func (s WordDates) Next(date calendar.Date) calendar.Date {
	candidates := slices.Collect(maps.Keys(s.covered))
	for day := range calendar.Date(7) {
		candidates = append(candidates, date+day)
	}
	slices.Sort(candidates)
	for _, next := range candidates {
		if next >= date && !s.Lacks(next) {
			return next
		}
	}
	return 0
}

// BeforeEdit returns what to keep when the library is edited today.
func (s WordDates) BeforeEdit(today calendar.Date) Wordless {
	const longest = 1000
	gaps, late := slices.Clone(s.Gaps), slices.Clone(s.Late)
	for date := max(s.Edited, today-longest); date < today; date++ {
		switch last := len(gaps) - 1; {
		case !s.Pardon(date):
		case !s.Lacks(date):
			late = append(late, date)
		case last >= 0 && gaps[last][1] == date-1:
			gaps[last][1] = date
		default:
			gaps = append(gaps, [2]calendar.Date{date, date})
		}
	}
	if s.Pardon(today) {
		late = append(late, today)
	}
	late = slices.Compact(late)
	return Wordless{gaps[max(0, len(gaps)-gapsKept):], late[max(0, len(late)-gapsKept):], max(s.Edited, today)}
}
