package view

import (
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
)

// Library is a server's library, with what bears on it.
type Library struct {
	Words    wordle.Library
	Revision int64
	Fixed    wordle.Fixed
	Today    calendar.Date
	// IsDefault says that it supplies the server's default puzzle.
	IsDefault bool
	DaysOff   calendar.Weekdays
}

// OnDayOff reports whether entry is set for a coming date on which the server has no word.
func (s Library) OnDayOff(entry wordle.Entry) bool {
	return entry.Date >= s.Today && s.DaysOff.Covers(entry.Date) && s.Fixed[entry.Date] == ""
}

// LackOfWords warns if the server's default puzzle is about to have no word.
func (v View) LackOfWords(library Library) string {
	switch date, gap := library.Fixed.Gap(library.Words, library.DaysOff, library.Today); {
	case !gap || !library.IsDefault:
		return ""
	case len(library.Words) == 0:
		return v.Say("library.default_empty", "Date", v.Day(date))
	default:
		return v.Say("library.default_gap", "Date", v.Day(date))
	}
}

// OnDaysOff warns of those of entries that will not come up, because their date is a day off.
func (v View) OnDaysOff(library Library, entries wordle.Library) string {
	var words []string
	for _, entry := range entries.Schedule() {
		if library.OnDayOff(entry) {
			words = append(words, v.DatedWord(entry))
		}
	}
	return When(words != nil, v.Count("library.days_off", len(words), "Words", v.Fit(words, len(words), 120)))
}

// DatedWord writes a library's word, with its date if it has one.
func (v View) DatedWord(entry wordle.Entry) string {
	return Sentences(v.Upper(entry.Spelled()), When(entry.Date != 0, "("+v.Day(entry.Date)+")"))
}
