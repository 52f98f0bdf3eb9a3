package streak_test

import (
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
	"tilebot/internal/testkit/ruletest"
)

func down(from, to time.Time) streak.Outage { return streak.Outage{From: from, To: to} }

func TestWhichOutagesPardonADate(t *testing.T) {
	date := calendar.DateOf(utc(10, 0, 0), time.UTC)
	for name, c := range map[string]struct {
		outages streak.Outages
		want    bool
	}{
		"six hours":                     {streak.Outages{down(utc(10, 3, 0), utc(10, 9, 0))}, true},
		"a minute less":                 {streak.Outages{down(utc(10, 3, 1), utc(10, 9, 0))}, false},
		"six hours in two parts":        {streak.Outages{down(utc(9, 3, 0), utc(10, 2, 0)), down(utc(10, 9, 0), utc(10, 13, 0))}, true},
		"mostly on the next day":        {streak.Outages{down(utc(10, 23, 1), utc(11, 23, 0))}, false},
		"the last hour":                 {streak.Outages{down(utc(10, 23, 0), utc(11, 0, 0))}, true},
		"back a minute before midnight": {streak.Outages{down(utc(10, 20, 0), utc(10, 23, 59))}, false},
	} {
		if got := c.outages.Pardon(date, time.UTC); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAnOutageTakesADateOnlyInSomeZones(t *testing.T) {
	outages := streak.Outages{down(utc(10, 14, 0), utc(10, 15, 0))}
	if !outages.Pardon(june(10), ruletest.Must(calendar.LoadZone("Asia/Tokyo"))) || outages.Pardon(june(10), time.UTC) {
		t.Error("want the date pardoned only where that was its last hour")
	}
}

func TestOnlyTheLatestOutagesAreKept(t *testing.T) {
	var outages streak.Outages
	for day := range 300 {
		outages = outages.With(down(utc(day, 0, 0), utc(day, 6, 0)))
	}
	if len(outages) != 200 || outages.Pardon(june(99), time.UTC) || !outages.Pardon(june(100), time.UTC) {
		t.Errorf("%d outages are kept, from %s", len(outages), outages[0].From)
	}
}
