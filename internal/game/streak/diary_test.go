package streak_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
)

// diary is the rules as a player would keep them on paper: one line for each date, in order.
type diary struct {
	streak, best, freezes, spent int
	// excused is the last date that was let off for a move east.
	excused calendar.Date
}

func (d *diary) win() {
	if d.streak++; d.streak%7 == 0 && d.freezes < 2 {
		d.freezes++
	}
	d.best = max(d.best, d.streak)
}

func (d *diary) miss() {
	if d.streak > 0 && d.freezes > 0 {
		d.freezes, d.spent = d.freezes-1, d.spent+1
	} else {
		d.streak = 0
	}
}

// skip is a date that a move east has jumped over, on the way to a win.
func (d *diary) skip(date calendar.Date) {
	if d.streak > 0 && date >= d.excused+30 {
		d.excused = date
	} else {
		d.miss()
	}
}

// hoursDown marks the hours in which the bot was down, by their number since 1970.
type hoursDown map[int64]bool

func (h hoursDown) took(date calendar.Date, offset int) bool {
	first, down := int64(date)*24-int64(offset), 0
	for hour := first; hour < first+24; hour++ {
		if h[hour] {
			down++
		}
	}
	return down >= 6 || h[first+23]
}

// walker lives through dates, and does to a habit what the diary says.
type walker struct {
	habit
	diary   diary
	date    calendar.Date
	offset  int
	outages streak.Outages
	down    hoursDown
	closed  map[calendar.Date]bool
}

func (w *walker) zone() *time.Location { return time.FixedZone("", w.offset*3600) }

func (w *walker) at(hour int) time.Time { return w.date.At(hour, w.zone()) }

func (w *walker) settle(now time.Time) {
	w.habit, _ = w.Advance(now, w.zone(), func(date calendar.Date) bool {
		return w.closed[date] || w.outages.Pardon(date, w.zone())
	})
}

func (w *walker) play(t *rapid.T, now time.Time, rolls ...int) {
	if w.settle(now); w.Playable(calendar.DateOf(now, w.zone())) != w.date {
		t.Fatalf("%s is not playable: %+v", w.date, w.habit)
	}
	w.habit = w.Deal(w.date, dice{tries: 3})
	for _, roll := range rolls {
		w.habit = w.Moved(w.Game.after(roll), now)
	}
}

// move changes the zone at noon of a date that has yet to be played, and wins the date that it is there.
func (w *walker) move(t *rapid.T, offset int) {
	now, from := w.at(12), w.zone()
	w.settle(now)
	w.offset = offset
	w.habit = rezoned(w.habit, now, from, w.zone())
	today := calendar.DateOf(now, w.zone())
	if today < w.date {
		now = w.at(1)
	} else if today > w.date {
		if !w.down.took(w.date, offset) {
			w.diary.skip(w.date)
		}
		w.date = today
	}
	w.play(t, now, six)
	w.diary.win()
}

// fail has the bot go down for some hours of the date, after any play.
func (w *walker) fail(t *rapid.T) {
	from := rapid.IntRange(13, 23).Draw(t, "from")
	to := rapid.IntRange(from+1, 24).Draw(t, "to")
	outage := streak.Outage{From: w.at(from), To: w.at(0).Add(time.Duration(to) * time.Hour)}
	for hour := outage.From.Unix() / 3600; hour < outage.To.Unix()/3600; hour++ {
		w.down[hour] = true
	}
	w.outages = w.outages.With(outage)
}

func TestAStreakIsWhatADiaryWouldSay(t *testing.T) {
	days := []string{"win", "win", "win", "win", "win", "win", "win", "win", "win", "miss", "miss", "lose", "leave", "no game", "move"}
	rapid.Check(t, func(t *rapid.T) {
		w := &walker{date: 20600, down: hoursDown{}, closed: map[calendar.Date]bool{}}
		for range rapid.IntRange(20, 120).Draw(t, "days") {
			w.date++
			day := rapid.SampledFrom(days).Draw(t, "day")
			if day != "move" && rapid.IntRange(0, 3).Draw(t, "outage") == 2 {
				w.fail(t)
			}
			pardoned := w.down.took(w.date, w.offset)
			switch day {
			case "win":
				w.play(t, w.at(rapid.IntRange(0, 12).Draw(t, "hour")), six)
				w.diary.win()
			case "lose":
				w.play(t, w.at(12), 1, 2, 3)
				w.diary.streak = 0
			case "leave":
				if w.play(t, w.at(12), 1); !pardoned {
					w.diary.streak = 0
				}
			case "miss":
				if !pardoned {
					w.diary.miss()
				}
			case "no game":
				w.closed[w.date] = true
			case "move":
				w.move(t, rapid.IntRange(-11, 12).Draw(t, "offset"))
			}
			// It must not matter whether anything has looked at the record in between.
			looked := *w
			looked.settle(w.at(0).Add(24*time.Hour + streak.Overtime))
			got := looked.Streak
			if want := w.diary; got.Current != want.streak || got.Best != want.best || got.Freezes != want.freezes || got.FreezesSpent != want.spent {
				t.Fatalf("after %s the streak is %+v, want %+v", w.date, got, want)
			}
		}
	})
}
