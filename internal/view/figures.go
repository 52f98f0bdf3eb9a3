package view

import (
	"fmt"
	"strconv"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/streak"
	"tilebot/internal/game/wordle"
)

// Number writes n in the reader's way.
func (v View) Number(n int) string { return v.Language.Number(n) }

// Moment shows as a date and time, in each reader's language and zone. Messages are read
// long after they were drawn, when a countdown would say that something comes "18 hours ago".
func Moment(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":f>" }

// TimeOfDay shows as a time alone, for what is minutes away.
func TimeOfDay(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":t>" }

// Countdown shows how far off t is, and keeps itself true.
func Countdown(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }

// ClockTime writes an hour of the day.
func ClockTime(hour int) string { return fmt.Sprintf("%02d:00", hour) }

// List returns the items of a message that is a list.
func (v View) List(id string) []string { return v.Language.List(id) }

// Day writes a date.
func (v View) Day(date calendar.Date) string {
	year, month, day := date.Time().Date()
	return v.Say(
		"date.day", "Day", strconv.Itoa(day), "Month", v.List("date.short_months")[month-1], "Year", strconv.Itoa(year),
	)
}

// Month writes a date's month and year.
func (v View) Month(date calendar.Date) string {
	year, month, _ := date.Time().Date()
	return v.Say("date.month", "Month", v.List("date.months")[month-1], "Year", strconv.Itoa(year))
}

// Duration writes d in its two largest units.
func (v View) Duration(d time.Duration) string {
	switch seconds := int(d.Round(time.Second).Seconds()); {
	case seconds < 60:
		return v.Say("unit.seconds", "Seconds", v.Number(seconds))
	case seconds < 60*60:
		return v.Say("unit.minutes", "Minutes", v.Number(seconds/60), "Seconds", v.Number(seconds%60))
	default:
		return v.Say("unit.hours", "Hours", v.Number(seconds/3600), "Minutes", v.Number(seconds/60%60))
	}
}

// Score writes a Wordle score as it is shared: 4/6, or X/6 for a loss.
func Score(guesses int) string {
	if guesses == wordle.Lost {
		return fmt.Sprintf("X/%d", wordle.Attempts)
	}
	return fmt.Sprintf("%d/%d", guesses, wordle.Attempts)
}

// WholeSeconds rounds a wait up.
func WholeSeconds(wait time.Duration) int { return int((wait + time.Second - 1) / time.Second) }

// ZoneName names a time zone.
func ZoneName(zone *time.Location) string { return calendar.ZoneLabel(zone.String()) }

// Freezes says how many a streak holds, if it has any.
func (v View) Freezes(s streak.Streak) string {
	return When(s.Freezes > 0, v.Count("streak.held", s.Freezes))
}
