package chat

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

// Reader understands the admin's language and the server's, and English, which exports use.
func (r *Request) Reader() wordfile.Reader {
	return wordfile.Reader{Words: r.Words, Names: []*language.Language{r.Language, r.Words, r.Languages.First()}}
}

// Word returns what someone typed as a word to find, or says why check does not let it be one.
func (r *Request) Word(typed string, in *language.Language, check func(string) error) (string, error) {
	word, v := in.Fold(typed), r.View
	if flaw, is := errors.AsType[language.Flaw](check(word)); is {
		v.Words = in
		return "", Mistake(v.Flaw(flaw, typed))
	}
	return word, nil
}

// apostrophes turns the one that phones type into the one in the catalogue.
var apostrophes = strings.NewReplacer("’", "'")

// PastDate reads a date. One below 1 counts back from today. One with no year is the
// latest such date that is at most that many days ahead.
func (r *Request) PastDate(typed string, ahead calendar.Date) (calendar.Date, error) {
	isTyped := func(name string) bool {
		return calendar.Plain(name) == calendar.Plain(apostrophes.Replace(strings.TrimSpace(typed)))
	}
	for _, in := range r.Reader().Names {
		if back := slices.IndexFunc(in.List("archive.day_names"), isTyped); back >= 0 {
			return calendar.Date(-back), nil
		}
	}
	today := calendar.DateOf(r.Action.At, time.UTC)
	if digits, numbered := strings.CutPrefix(strings.TrimSpace(typed), "#"); numbered {
		if number, err := strconv.ParseInt(digits, 10, 16); err == nil {
			return max(1, today+calendar.Date(int(number)-wordle.Number(today))), nil
		}
	}
	date, err := r.Reader().ParseDate(typed)
	for year := (today + ahead).Time().Year(); err != nil && year >= today.Time().Year()-1; year-- {
		dated, failed := r.Reader().ParseDate(fmt.Sprint(typed, " ", year))
		if failed == nil && calendar.DateOf(dated, dated.Location()) <= today+ahead {
			date, err = dated, nil
		}
	}
	if refusal, is := errors.AsType[wordfile.Refusal](err); is && refusal.Reason == wordfile.NotADate {
		return 0, r.Refuse("archive.bad_date", "Text", view.Escape(typed), "Example", (today - 2).String())
	}
	return max(1, calendar.DateOf(date, date.Location())), err
}
