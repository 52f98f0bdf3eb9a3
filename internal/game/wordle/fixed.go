package wordle

import (
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// Fixed holds the words of the latest dates that have been opened. No edit of their
// library changes them.
type Fixed map[calendar.Date]string

// fixedKept is how many dates a [Fixed] goes back.
const fixedKept = 7

// With returns a copy that has date's word, unless date has one already.
func (f Fixed) With(date calendar.Date, word string) Fixed {
	fixed := Fixed{date: word}
	maps.Copy(fixed, f)
	maps.DeleteFunc(fixed, func(earlier calendar.Date, _ string) bool { return earlier <= date-fixedKept })
	return fixed
}

// Playing returns the latest date on which word is the answer, if anyone can still play that at now.
func (f Fixed) Playing(word string, now time.Time) (playing calendar.Date, found bool) {
	for date, answer := range f {
		if answer == word && now.Before(date.EndEverywhere().Add(streak.Overtime)) {
			playing = max(playing, date)
		}
	}
	return playing, playing != 0
}

// Overtakes reports whether entry is set for a date that has another word already.
func (f Fixed) Overtakes(entry Entry) bool { return f[entry.Date] != "" && f[entry.Date] != entry.Word }

// Gap returns the first date for which neither f nor library has a word. It looks from today
// to tomorrow, or further to the first date that is neither fixed nor a day off.
func (f Fixed) Gap(library Library, off calendar.Weekdays, today calendar.Date) (calendar.Date, bool) {
	for date := today; ; date++ {
		if f[date] != "" || off.Covers(date) {
			continue
		}
		if !slices.ContainsFunc(library, func(e Entry) bool { return e.Date == 0 || e.Date == date }) {
			return date, true
		}
		if date > today {
			return 0, false
		}
	}
}

// LiveChanges is what an edit of a library does to the words that are being played.
type LiveChanges struct {
	// Dropped words have lost their place or their date, but stay their date's answer.
	Dropped []string
	// Repeated ones have been set for a later date, and will be the answer again.
	Repeated []Entry
	// Annotated says that one has another meaning or hint, which its boards show at once.
	Annotated bool
}

// Guard compares a library with what an edit has made of it. A word in play that the edit
// has put back is marked as used, so that it is not drawn again.
func (f Fixed) Guard(before, after Library, now time.Time) (changes LiveChanges) {
	for _, word := range slices.Compact(slices.Sorted(maps.Values(f))) {
		date, playing := f.Playing(word, now)
		was, had := before.Find(word)
		i, has := after.search(word)
		if playing && has && !had {
			after[i].Used = true
		}
		if playing && has && had && (after[i].Note.Hint != was.Note.Hint || after[i].Note.Meaning != was.Note.Meaning) {
			changes.Annotated = true
		}
		switch {
		case !playing, has && after[i].Date == was.Date:
		case has && after[i].Date > date:
			changes.Repeated = append(changes.Repeated, after[i])
		case had && (!has || was.Date == date):
			changes.Dropped = append(changes.Dropped, word)
		}
	}
	return changes
}
