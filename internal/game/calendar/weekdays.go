package calendar

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Weekdays is a set of days of the week.
type Weekdays uint8

// The usual sets.
const (
	WholeWeek Weekdays = 1<<7 - 1
	Weekend   Weekdays = 1<<time.Saturday | 1<<time.Sunday
)

// Week lists the days from Monday on.
func Week() []time.Weekday {
	return []time.Weekday{
		time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday,
	}
}

// With returns the set with day in it.
func (w Weekdays) With(day time.Weekday) Weekdays { return w | 1<<day }

// Has reports whether day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// Covers reports whether date falls on a day of the set.
func (w Weekdays) Covers(date Date) bool { return w.Has(date.Time().Weekday()) }

// Others returns the days that are not in the set.
func (w Weekdays) Others() Weekdays { return WholeWeek &^ w }

// DayNames is how a language names the days of the week. Case and accents do not matter.
type DayNames struct {
	// Days and Short are in the order of [Week].
	Days, Short []string
	// Sets has the phrases that stand for several days.
	Sets map[string]Weekdays
	// To has the words that join the ends of a range, and Fillers those that say nothing, such as "and".
	To, Fillers []string
}

// Read returns the days that typed names: a set, or a list of days and ranges of days. A day
// may be cut short. It returns zero if any part is not understood.
func (n DayNames) Read(typed string) (days Weekdays) {
	words := n.words(typed)
	for phrase, set := range n.Sets {
		if len(words) > 0 && slices.Equal(words, n.words(phrase)) {
			return set
		}
	}
	last, ranging := time.Weekday(-1), false
	for _, word := range words {
		day, named := n.day(word)
		switch {
		case (word == "-" || lists(n.To, word)) && last >= 0:
			ranging = true
		case !named:
			return 0
		default:
			for ; ranging && last != day; last = (last + 1) % 7 {
				days = days.With(last)
			}
			days, last, ranging = days.With(day), day, false
		}
	}
	if ranging {
		return 0
	}
	return days
}

// words returns the words and dashes of text, less its fillers and any dash that joins one, as in segunda-feira.
func (n DayNames) words(text string) (words []string) {
	text = strings.NewReplacer("-", " - ", "–", " - ", "—", " - ").Replace(Plain(text))
	isGap := func(r rune) bool { return r != '-' && !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for word := range strings.FieldsFuncSeq(text, isGap) {
		switch last := len(words) - 1; {
		case !lists(n.Fillers, word):
			words = append(words, word)
		case last >= 0 && words[last] == "-":
			words = words[:last]
		}
	}
	return words
}

func lists(names []string, word string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return Plain(name) == word })
}

// day returns the one day that word is the short name of, the start of, or another form of, such as a plural.
func (n DayNames) day(word string) (found time.Weekday, named bool) {
	for i, name := range n.Days {
		letters := []rune(Plain(name))
		stem := string(letters[:len(letters)-1])
		isForm := strings.HasPrefix(word, stem) && utf8.RuneCountInString(word) <= len(letters)+2
		if word == Plain(n.Short[i]) || strings.HasPrefix(string(letters), word) || isForm {
			if named {
				return 0, false
			}
			found, named = Week()[i], true
		}
	}
	return found, named
}
