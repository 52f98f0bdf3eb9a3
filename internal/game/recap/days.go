package recap

import (
	"cmp"
	"slices"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// spansKept reaches back to the start of last month, whose season goes by its dates,
// even if every other date is missing.
const spansKept = 32

// Span is a run of consecutive dates, both ends included.
type Span [2]calendar.Date

// The ends of a [Span].
const first, last = 0, 1

// Days is a set of dates, as its latest runs in order.
type Days []Span

// With returns the set with date in it.
func (d Days) With(date calendar.Date) Days {
	spans := append(slices.Clone(d), Span{date, date})
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a[first], b[first]) })
	merged := spans[:1]
	for _, span := range spans[1:] {
		if run := &merged[len(merged)-1]; span[first] <= run[last]+1 {
			run[last] = max(run[last], span[last])
		} else {
			merged = append(merged, span)
		}
	}
	return merged[max(0, len(merged)-spansKept):]
}

// Without returns the set with date taken out.
func (d Days) Without(date calendar.Date) (rest Days) {
	for _, span := range d {
		for _, part := range []Span{{span[first], min(span[last], date-1)}, {max(span[first], date+1), span[last]}} {
			if part[first] <= part[last] {
				rest = append(rest, part)
			}
		}
	}
	return rest
}

// RunTo counts the consecutive dates of the set that end with date.
func (d Days) RunTo(date calendar.Date) int {
	for _, span := range d {
		if span[first] <= date && date <= span[last] {
			return int(date-span[first]) + 1
		}
	}
	return 0
}

// Tally is a server's own streak as it stood on a date.
type Tally struct {
	Date calendar.Date `json:"counted,omitzero"`
	Days int           `json:"streak,omitzero"`
}

// StreakTo counts the dates of the set back from date, over pardoned ones. known stands for all up to its date.
func (d Days) StreakTo(date calendar.Date, known Tally, pardoned streak.Pardons) (streak int) {
	for ; date != known.Date; date-- {
		if d.RunTo(date) > 0 {
			streak++
		} else if !pardoned(date) {
			return streak
		}
	}
	return streak + known.Days
}

// Quiet reports whether none of the [RestsAfter] days up to date is in the set.
func (d Days) Quiet(date calendar.Date) bool {
	return !slices.ContainsFunc(d, func(s Span) bool { return s[first] <= date && s[last] > date-RestsAfter })
}
