package wordfile

import (
	"time"

	"tilebot/internal/game/calendar"
)

var dateFaults = map[error]Reason{
	calendar.ErrNotADate: NotADate, calendar.ErrMissingYear: MissingYear,
	calendar.ErrNoSuchDay: NoSuchDay, calendar.ErrAmbiguous: Ambiguous,
}

// ParseDate reads one date with its year, in any spelling that a file may use except a
// spreadsheet's serial number, and returns its midnight in UTC. Its error is a [Refusal].
func (r Reader) ParseDate(typed string) (time.Time, error) {
	date, err := r.dateReader().Read(typed).Resolve(calendar.DateOrder{}, time.Time{})
	if err != nil {
		return time.Time{}, refusal(0, typed, dateFaults[err])
	}
	return date, nil
}

func (r Reader) dateReader() calendar.DateReader {
	var names []calendar.DateNames
	for _, l := range r.Names {
		names = append(names, calendar.DateNames{
			Months:   [][]string{l.List("reader.months"), l.List("date.months"), l.List("date.short_months")},
			Weekdays: l.List("date.weekdays"),
			// Without its values, the form in which the bot writes a date is that form's fillers.
			Fillers: append(l.List("reader.date_fillers"), l.Say("date.day", "Day", "", "Month", "", "Year", "")),
		})
	}
	return calendar.NewDateReader(names...)
}

func (v vocabulary) isDate(cell string) bool { return !v.dates.Read(cell).IsZero() }

func (v vocabulary) isNoDate(cell string) bool {
	return len(cell) <= longestLabel && v.noDates[labelKey(cell)]
}

// cutDate cuts off a date of three words and the fillers among them, if text starts with one.
func (v vocabulary) cutDate(text string) (date, rest string) {
	last, rest := "", text
	for range 3 {
		last, rest = cutWord(v.afterFillers(rest))
	}
	if date = text[:len(text)-len(rest)]; len(last) > 1 && v.dates.Read(date).HasYear() {
		return date, rest
	}
	return "", text
}

func (v vocabulary) afterFillers(text string) string {
	for word, rest := cutWord(text); v.dates.IsFiller(word); word, rest = cutWord(text) {
		text = rest
	}
	return text
}
