package wordle

import (
	"maps"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/game/calendar"
)

func TestADateKeepsItsFirstWordForAWeek(t *testing.T) {
	first := Fixed{}.With(10, "otter")
	if got := first.With(10, "badger").With(16, "ferret"); !maps.Equal(got, Fixed{10: "otter", 16: "ferret"}) {
		t.Errorf("got %v", got)
	}
	if got := first.With(17, "ferret"); !maps.Equal(got, Fixed{17: "ferret"}) || first[10] != "otter" {
		t.Errorf("a week later, got %v from %v", got, first)
	}
}

func TestTheArchiveGoesBackToTheEarliestDateWithAWord(t *testing.T) {
	span := Span{}.With(11).With(10).With(12)
	for date, want := range map[calendar.Date]bool{9: false, 10: true, 12: true} {
		if span.Has(date) != want || (Span{}).Has(date) {
			t.Errorf("want day %d in %+v: %t", date, span, want)
		}
	}
}

// today is a Wednesday.
var today = calendar.DateOf(utc(10, 12, 0), time.UTC)

func TestTheFirstDateThatALibraryCannotFill(t *testing.T) {
	friday := today + 2
	for name, c := range map[string]struct {
		library   Library
		off       calendar.Weekdays
		today, is calendar.Date
	}{
		"a word for any date":     {Library{{Word: "badger"}}, 0, today, 0},
		"a word for tomorrow":     {Library{{Word: "badger", Date: today + 1}}, 0, today, 0},
		"only today's":            {nil, 0, today, today + 1},
		"none for today":          {Library{{Word: "badger", Date: friday + 1}}, 0, friday, friday},
		"none after the days off": {Library{{Word: "badger", Date: friday}}, calendar.Weekend, friday, friday + 3},
	} {
		if gap, found := (Fixed{today: "otter"}).Gap(c.library, c.off, c.today); gap != c.is || found != (c.is != 0) {
			t.Errorf("%s: got %s and %t", name, gap, found)
		}
	}
}

func TestWhatAnEditDoesToAWordInPlay(t *testing.T) {
	fixed, before := Fixed{today - 3: "badger", today: "otter"}, Library{{Word: "badger"}, {Word: "otter", Date: today}}
	later := Entry{Word: "otter", Date: today + 5}
	for name, c := range map[string]struct {
		after Library
		want  LiveChanges
	}{
		"an old word removed": {before[1:], LiveChanges{}},
		"removed":             {before[:1], LiveChanges{Dropped: []string{"otter"}}},
		"its date taken":      {Library{{Word: "otter"}}, LiveChanges{Dropped: []string{"otter"}}},
		"set for later":       {Library{later}, LiveChanges{Repeated: []Entry{later}}},
	} {
		if diff := cmp.Diff(c.want, fixed.Guard(before, c.after, utc(10, 12, 0))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	putBack := Library{{Word: "otter"}}
	if fixed.Guard(nil, putBack, utc(10, 12, 0)); !putBack[0].Used {
		t.Error("today's word can be drawn again tomorrow")
	}
}
