package recap

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// spansKept reaches back to the start of last month, whose season goes by its dates, even if every other date is missing.
const spansKept = 32

// Span is a run of consecutive dates, both ends included.
type Span struct{ First, Last calendar.Date }

// MarshalJSONTo stores the span as a pair of dates.
func (s Span) MarshalJSONTo(to *jsontext.Encoder) error {
	return json.MarshalEncode(to, [2]calendar.Date{s.First, s.Last})
}

// UnmarshalJSONFrom reads the stored form.
func (s *Span) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	var pair [2]calendar.Date
	err := json.UnmarshalDecode(from, &pair)
	*s = Span{pair[0], pair[1]}
	return err
}

// Days is a set of dates, as its latest runs in order.
type Days []Span

// With returns the set with date in it.
func (d Days) With(date calendar.Date) Days {
	spans := append(slices.Clone(d), Span{date, date})
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.First, b.First) })
	merged := spans[:1]
	for _, span := range spans[1:] {
		if last := &merged[len(merged)-1]; span.First <= last.Last+1 {
			last.Last = max(last.Last, span.Last)
		} else {
			merged = append(merged, span)
		}
	}
	return merged[max(0, len(merged)-spansKept):]
}

// Without returns the set with date taken out.
func (d Days) Without(date calendar.Date) (rest Days) {
	for _, span := range d {
		for _, part := range []Span{{span.First, min(span.Last, date-1)}, {max(span.First, date+1), span.Last}} {
			if part.First <= part.Last {
				rest = append(rest, part)
			}
		}
	}
	return rest
}

// RunTo counts the consecutive dates of the set that end with date.
func (d Days) RunTo(date calendar.Date) int {
	for _, span := range d {
		if span.First <= date && date <= span.Last {
			return int(date-span.First) + 1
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
	return !slices.ContainsFunc(d, func(s Span) bool { return s.First <= date && s.Last > date-RestsAfter })
}
