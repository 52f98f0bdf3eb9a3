package recap

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/ruletest"
)

func june(day, hour int) time.Time { return time.Date(2026, time.June, day, hour, 0, 0, 0, time.UTC) }

func dateOf(day int) calendar.Date { return calendar.DateOf(june(day, 0), time.UTC) }

func TestClaim(t *testing.T) {
	planned := Schedule{Channel: 1, Hour: 9}.Plan(june(10, 12), time.UTC)
	posted, _ := planned.Claim(june(11, 9), time.UTC)
	later := posted
	later.Hour = 15
	for name, c := range map[string]struct {
		schedule Schedule
		now      time.Time
		due      bool
		next     time.Time
	}{
		"a moment early":            {planned, june(11, 9).Add(-time.Second), false, june(11, 9)},
		"on the hour":               {planned, june(11, 9), true, june(12, 9)},
		"a second time":             {posted, june(11, 9), false, june(12, 9)},
		"days late, after the hour": {planned, june(14, 23), true, june(15, 9)},
		"days late, before it":      {planned, june(14, 8), false, june(14, 9)},
		"moved to a later hour":     {later.Plan(june(11, 10), time.UTC), june(11, 15), false, june(12, 15)},
		"off":                       {Schedule{Hour: 9}.Plan(june(10, 12), time.UTC), june(11, 9), false, time.Time{}},
		"paused":                    {Schedule{Channel: 1, Hour: 9, Paused: true}.Plan(june(10, 12), time.UTC), june(11, 9), false, time.Time{}},
	} {
		if after, due := c.schedule.Claim(c.now, time.UTC); due != c.due || !after.Next.Equal(c.next) {
			t.Errorf("%s: due %t and next %s, want %t and %s", name, due, after.Next, c.due, c.next)
		}
	}
}

func TestEveryDateOfAYearHasOneRecapWhateverTheClocksDo(t *testing.T) {
	// Santiago skips hour 0 and repeats 23, New York skips 2 and repeats 1, and Lord
	// Howe moves by half an hour.
	for _, name := range []string{"America/Santiago", "America/New_York", "Australia/Lord_Howe"} {
		zone, err := calendar.LoadZone(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, hour := range []int{0, 1, 2, 23} {
			start := time.Date(2025, 12, 31, 23, 30, 0, 0, zone)
			schedule, claims := Schedule{Channel: 1, Hour: hour}.Plan(start, zone), 0
			for now := start; now.Year() < 2027; now = now.Add(30 * time.Minute) {
				var due bool
				if schedule, due = schedule.Claim(now, zone); !due {
					continue
				}
				if claims++; now.YearDay() != claims || now.Hour() < hour-1 || now.Hour() > hour+1 {
					t.Fatalf("in %s at hour %d, recap %d came at %s", name, hour, claims, now)
				}
			}
			if claims != 365 {
				t.Errorf("in %s at hour %d there were %d recaps", name, hour, claims)
			}
		}
	}
}

// claims returns the days of June whose recaps a schedule hands out at now.
func claims(s Schedule, now time.Time, zone *time.Location) (days []int) {
	for range 5 {
		var due bool
		if s, due = s.Claim(now, zone); due {
			days = append(days, s.Posted.Time().Day())
		}
	}
	return days
}

func TestAChangeOfHourOrZoneLosesNoRecapAndRepeatsNone(t *testing.T) {
	east := ruletest.Must(calendar.LoadZone("Pacific/Kiritimati"))
	// The recap of the 10th is posted, and that of the 11th is to come at 22:00.
	before, _ := Schedule{Channel: 1, Hour: 22}.Plan(june(10, 12), time.UTC).Claim(june(10, 22), time.UTC)
	for name, c := range map[string]struct {
		now  time.Time
		hour int
		zone *time.Location
		want []int
	}{
		"to an hour that is still to come":   {june(11, 12), 15, time.UTC, nil},
		"to an hour that has passed":         {june(11, 12), 9, time.UTC, []int{11}},
		"after the day's recap":              {june(10, 23), 9, time.UTC, nil},
		"to a zone where the day is over":    {june(11, 12), 22, east, []int{11}},
		"and the next day's hour has passed": {june(11, 21), 9, east, []int{11, 12}},
	} {
		changed := before
		changed.Hour = c.hour
		if got := claims(changed.Replan(before, c.now, time.UTC, c.zone), c.now, c.zone); !slices.Equal(got, c.want) {
			t.Errorf("%s: the recaps of %v are due, want %v", name, got, c.want)
		}
	}
	turnedOn := Schedule{Channel: 1, Hour: 9}.Replan(Schedule{}, june(11, 12), time.UTC, time.UTC)
	if !turnedOn.Next.Equal(june(12, 9)) {
		t.Errorf("a recap that is turned on at noon first comes at %s", turnedOn.Next)
	}
}

func TestARecapThatFailedIsTriedAgainOnlyOnItsOwnDay(t *testing.T) {
	claimed, _ := Schedule{Channel: 1, Hour: 9}.Plan(june(10, 12), time.UTC).Claim(june(11, 9), time.UTC)
	putOff, again := claimed.PutOff(dateOf(11), june(11, 10), june(11, 9), time.UTC)
	if !again || !putOff.Doubted.Equal(june(11, 9)) || claims(putOff, june(11, 9), time.UTC) != nil ||
		!slices.Equal(claims(putOff, june(11, 10), time.UTC), []int{11}) {
		t.Errorf("got %+v and %t", putOff, again)
	}
	off := claimed
	off.Channel = 0
	for name, c := range map[string]struct {
		schedule Schedule
		next     time.Time
	}{
		"after midnight":  {claimed, june(12, 0)},
		"put off already": {putOff, june(11, 11)},
		"turned off":      {off.Plan(june(11, 9), time.UTC), june(11, 10)},
	} {
		if after, again := c.schedule.PutOff(dateOf(11), c.next, time.Time{}, time.UTC); again || after != c.schedule {
			t.Errorf("%s: got %+v and %t", name, after, again)
		}
	}
}

func TestTurnoutCountsALossAsSeven(t *testing.T) {
	groups := []Group{{Score: 3, Count: 3}, {Score: wordle.Lost, Count: 1}}
	if players, average := Turnout(groups); players != 4 || average != 4 || !AnyWon(groups) || AnyWon(groups[1:]) {
		t.Errorf("%d players average %v", players, average)
	}
	if players, average := Turnout(nil); players != 0 || average != 0 || AnyWon(nil) {
		t.Errorf("with nobody, %d players average %v", players, average)
	}
}

func TestARecapHasTheDefaultPuzzleAndTheThreeMostPlayed(t *testing.T) {
	var sections []Section
	for i, puzzle := range []wordle.Puzzle{"en5", "en6", "de5", "es5", "fr5", "server"} {
		players := []int{1, 5, 2, 9, 3, 4}[i]
		sections = append(sections, Section{Puzzle: puzzle, Groups: []Group{{Score: 3, Count: players}}})
	}
	var got []wordle.Puzzle
	for _, section := range MostPlayed(sections) {
		got = append(got, section.Puzzle)
	}
	if !slices.Equal(got, []wordle.Puzzle{"en5", "en6", "es5", "server"}) {
		t.Errorf("got %v", got)
	}
}

func TestAPausedResultsPostHasNoChannel(t *testing.T) {
	if live, paused := (ResultsChannel{70, false}).Live(), (ResultsChannel{70, true}).Live(); live != 70 || paused != 0 {
		t.Errorf("got %d, and %d while paused", live, paused)
	}
}
