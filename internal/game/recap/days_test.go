package recap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tilebot/internal/game/calendar"
)

func TestDaysAgreeWithAPlainSet(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var days Days
	set := map[calendar.Date]bool{}
	for today := calendar.Date(10); today < 3000; today++ {
		// Results come in from zones that are a date ahead or behind.
		for range random.IntN(3) {
			date := today - 1 + calendar.Date(random.IntN(3))
			days, set[date] = days.With(date), true
		}
		yesterday, run := today-1, 0
		for set[yesterday-calendar.Date(run)] {
			run++
		}
		quiet := !set[yesterday] && !set[yesterday-1] && !set[yesterday-2]
		if days.RunTo(yesterday) != run || days.Quiet(yesterday) != quiet || len(days) > spansKept {
			t.Fatalf("%v up to %d: want a run of %d, and quiet %t", days, yesterday, run, quiet)
		}
	}
}

func TestADateCanBeTakenOutOfAnyPartOfARun(t *testing.T) {
	for date, want := range map[calendar.Date]Days{
		1: {{2, 3}, {5, 5}},
		2: {{1, 1}, {3, 3}, {5, 5}},
		3: {{1, 2}, {5, 5}},
		4: {{1, 3}, {5, 5}},
		5: {{1, 3}},
	} {
		if got := (Days{{1, 3}, {5, 5}}).Without(date); !slices.Equal(got, want) {
			t.Errorf("without day %d, got %d", date, got)
		}
	}
}

func TestAServersStreakPassesOverPardonedDates(t *testing.T) {
	won := Days{{10, 12}, {14, 15}}
	for name, c := range map[string]struct {
		to, pardon calendar.Date
		known      Tally
		want       int
	}{
		"back to a gap":             {to: 15, want: 2},
		"over a pardon":             {to: 15, pardon: 13, want: 5},
		"nobody won":                {to: 16},
		"a day off":                 {to: 16, pardon: 16, want: 2},
		"on top of what is known":   {to: 15, pardon: 13, known: Tally{11, 40}, want: 43},
		"broken since it was known": {to: 15, known: Tally{11, 40}, want: 2},
	} {
		if got := won.StreakTo(c.to, c.known, func(date calendar.Date) bool { return date == c.pardon }); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
