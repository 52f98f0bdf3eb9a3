package calendar

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Place is a zone as offered to people.
type Place struct {
	Zone    string
	Country string
}

// listedPlace is a place with what it is found by, all in searchable form.
type listedPlace struct {
	Place
	name, city string
	// terms is its line of zoneTable.
	terms string
}

//go:embed zones.tsv
var zoneTable string

var places = sync.OnceValue(func() (all []*listedPlace) {
	for _, row := range rows(zoneTable) {
		zone := row[0]
		city := zone[strings.LastIndex(zone, "/")+1:]
		terms := searchable(strings.Join(row, " "))
		all = append(all, &listedPlace{Place{zone, row[1]}, searchable(zone), searchable(city), terms})
	}
	return all
})

// rows returns the cells of each line of a table, less its comments.
func rows(table string) (all [][]string) {
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "#") {
			all = append(all, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
		}
	}
	return all
}

// searchable reduces text to lower-case words without accents, with a space
// before each and after the last.
func searchable(text string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss")))
	return strings.ReplaceAll(" "+strings.Join(strings.Fields(plain), " ")+" ", " saint ", " st ")
}

// essence returns searchable text without the words that tell no zone from another.
func essence(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return slices.Contains([]string{"the", "and", "zone", "timezone"}, word)
	}), " ")
}
