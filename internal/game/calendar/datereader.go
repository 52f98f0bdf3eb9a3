package calendar

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const (
	maxDateBytes = 80
	// A month or a weekday may be cut short to this many letters.
	shortestMonth, shortestWeekday = 3, 2
)

var (
	timeOfDay = regexp.MustCompile(`^(?i)(?:t|\.?,? +(?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?` +
		`(?:\pZ?[ap]m)?(?: ?(?:z|utc|gmt))?(?: ?[+-]\d\d:?\d\d)?$`)
	serialDate = regexp.MustCompile(`^\d{5}(?:[.,]\d+)?$`)
)

// DateNames is the words of one language's dates.
type DateNames struct {
	// Months has the twelve names from January on, in each of their forms.
	Months   [][]string
	Weekdays []string
	// Fillers has the small words in and around a date, such as the "th" and "of" of a day.
	Fillers []string
}

// DateReader reads dates as people write them, whatever their case and accents.
type DateReader struct {
	// months has the number of each name and of each start of one. It is empty if that fits two months.
	months map[string]string
	// weekdays has each start of a word in a weekday's name, and whether it is the whole word.
	weekdays map[string]bool
	fillers  map[string]bool
	// longestFiller spares most words the comparison. It counts an accent that is typed by itself.
	longestFiller int
}

// NewDateReader returns a reader of all those languages. If two give different months the same name, the first counts.
func NewDateReader(languages ...DateNames) DateReader {
	r := DateReader{months: map[string]string{}, weekdays: map[string]bool{}, fillers: map[string]bool{}}
	whole := map[string]string{}
	for _, names := range slices.Backward(languages) {
		for _, form := range names.Months {
			for i, name := range form {
				whole[strings.TrimFunc(Plain(name), isMark)] = strconv.Itoa(i + 1)
				r.addStarts(Plain(name), strconv.Itoa(i+1))
			}
		}
		for _, word := range wordsIn(names.Weekdays) {
			for _, start := range starts(word, shortestWeekday) {
				r.weekdays[start] = r.weekdays[start] || start == word
			}
		}
		for _, word := range wordsIn(names.Fillers) {
			r.fillers[word] = true
			r.longestFiller = max(r.longestFiller, utf8.RuneCountInString(word)+1)
		}
	}
	maps.Copy(r.months, whole)
	return r
}

func (r DateReader) addStarts(name, month string) {
	for _, start := range starts(name, shortestMonth) {
		if other, taken := r.months[start]; taken && other != month {
			r.months[start] = ""
		} else {
			r.months[start] = month
		}
	}
}

// starts returns word, and each start of it that has at least that many letters.
func starts(word string, shortest int) []string {
	all, letters := []string{word}, 0
	for at := range word {
		if letters++; letters > shortest {
			all = append(all, word[:at])
		}
	}
	return all
}

func wordsIn(names []string) []string {
	return strings.FieldsFunc(Plain(strings.Join(names, " ")), isMark)
}

// IsWeekday reports whether word is the name of a day of the week, in full.
func (r DateReader) IsWeekday(word string) bool { return r.weekdays[Plain(word)] }

// IsFiller reports whether word, less any full stop or comma after it, is one of the fillers.
func (r DateReader) IsFiller(word string) bool {
	word = strings.TrimRight(word, ".,")
	return len(word) <= maxDateBytes && utf8.RuneCountInString(word) <= r.longestFiller && r.fillers[Plain(word)]
}

// Read returns the date that is the whole of text, or else the zero [WrittenDate].
func (r DateReader) Read(text string) WrittenDate {
	if len(text) > maxDateBytes || !strings.ContainsFunc(text, unicode.IsDigit) {
		return WrittenDate{}
	}
	text = strings.TrimFunc(strings.Map(narrow, text), isMark)
	// In Spanish "mar" is Tuesday if a date follows it, and otherwise March.
	rest := after(text, r.mayLead)
	date := r.read(rest)
	if date.IsZero() && rest != text {
		return r.read(after(text, r.IsFiller))
	}
	return date
}

// ReadCell is [DateReader.Read], but also takes a spreadsheet's count of days if it falls in this century.
func (r DateReader) ReadCell(cell string) WrittenDate {
	if serialDate.MatchString(cell) {
		if date := time.Date(1899, time.December, 30+number(cell[:5]), 0, 0, 0, 0, time.UTC); date.Year()/100 == 20 {
			cell = date.Format(time.DateOnly)
		}
	}
	return r.Read(cell)
}

func (r DateReader) mayLead(word string) bool {
	word = Plain(word)
	_, isWeekday := r.weekdays[word]
	return isWeekday || r.fillers[word]
}

// after returns what follows the words at the start of text that are to be passed over.
func after(text string, isPassed func(word string) bool) string {
	for {
		_, word, rest := cutPart(text)
		if word == "" || isNumber(word) || !isPassed(word) {
			return text
		}
		text = rest
	}
}

// read takes up to three numbers or months, each with any fillers after it, and then a time of day.
func (r DateReader) read(text string) WrittenDate {
	var parts [3]datePart
	for n := 0; n < len(parts) && text != ""; n++ {
		marks, part, rest := cutPart(text)
		parts[n] = datePart{digits: part, joint: strings.TrimSpace(marks)}
		if !isNumber(part) {
			parts[n] = datePart{digits: r.months[Plain(part)], named: true}
		}
		if parts[n].digits == "" {
			return WrittenDate{}
		}
		text = after(rest, r.IsFiller)
	}
	if text != "" && !timeOfDay.MatchString(text) {
		return WrittenDate{}
	}
	return arrange(parts[0], parts[1], parts[2])
}

// cutPart cuts off any marks, and then a number or a word.
func cutPart(text string) (marks, part, rest string) {
	start := strings.TrimLeftFunc(text, isMark)
	if rest = strings.TrimLeftFunc(start, isDigit); rest == start {
		rest = strings.TrimLeftFunc(start, func(r rune) bool { return !isMark(r) && !unicode.IsDigit(r) })
	}
	return text[:len(text)-len(start)], start[:len(start)-len(rest)], rest
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNumber(part string) bool { return part != "" && isDigit(rune(part[0])) }

// isMark counts the º of "1º de maio", which Unicode classes as a letter.
func isMark(r rune) bool {
	return r == 'º' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r <= unicode.MaxLatin1 || !unicode.IsMark(r))
}

// narrow turns a full-width digit or mark into ASCII.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}
