package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// fit is how well a place answers what was typed, best first.
type fit int

const (
	ownName   fit = iota // its zone or city
	localName            // its name or its country's in another language, so that German Island is Iceland
	ownPhrase            // words in a row from its line of the zone table
	otherName            // an English name from CLDR that means it
	allWords             // every word, in any order
	// The fits from here on are too little to go by, and only suggest.
	abbreviation
	begun   // every word, the last of them unfinished
	onePart // "UK" in "Leeds, UK"
	noFit
)

// matches holds the places of each fit.
type matches [noFit][]Place

// SearchZones returns the places that fit what someone has typed so far, best
// first: a zone's name, its city or country, what its time is called, or an
// offset such as UTC+2. It goes by English and by the languages with those codes,
// passing over any that it lacks, and names countries in the first of them.
func SearchZones(typed string, languages ...string) []Place {
	found := cldrNames.lexicon(languages).search(typed)
	return distinct(slices.Concat(found[:]...))
}

// FindZone returns the one zone that typed names. When there is no such zone
// it returns "" and the places that come closest. It takes languages as
// [SearchZones] does.
func FindZone(typed string, languages ...string) (string, []Place) {
	fit, found := cldrNames.lexicon(languages).search(typed).best()
	if len(found) == 1 && fit < abbreviation {
		return found[0].Zone, nil
	}
	return "", found
}

func (m matches) best() (fit, []Place) {
	for i, found := range m {
		if len(found) > 0 {
			return fit(i), found
		}
	}
	return noFit, nil
}

func (l lexicon) search(typed string) matches {
	found := l.searchWhole(typed)
	if fit, _ := found.best(); fit == noFit {
		for _, part := range parts(strings.TrimSpace(typed)) {
			if fit, near := l.searchWhole(part).best(); fit < begun && strings.TrimSpace(part) != "" {
				found[onePart] = distinct(append(found[onePart], near...))
			}
		}
	}
	for _, places := range found {
		for i, p := range places {
			places[i].Country = cmp.Or(l.countries[p.Zone].country, p.Country)
		}
	}
	return found
}

// parts splits an address at its punctuation or, failing that, before its last word.
func parts(address string) []string {
	const punctuation = ",()&"
	if space := strings.LastIndex(address, " "); space >= 0 && !strings.ContainsAny(address, punctuation) {
		return []string{address[:space], address[space:]}
	}
	return strings.FieldsFunc(address, func(r rune) bool { return strings.ContainsRune(punctuation, r) })
}

func (l lexicon) searchWhole(typed string) (found matches) {
	if found, isOffset := searchOffset(typed); isOffset {
		return found
	}
	query := newQuery(typed)
	namings := make([]naming, len(l.tables))
	for _, p := range places() {
		for i, table := range l.tables {
			namings[i] = table[p.Zone]
		}
		if fit := query.fit(p, namings); fit != noFit {
			found[fit] = append(found[fit], p.Place)
		}
	}
	name := strings.ReplaceAll(strings.TrimSpace(typed), " ", "_")
	if len(found[ownName]) == 0 && zoneName.MatchString(name) {
		found[ownName] = unlisted(name)
	}
	return found
}

// query is typed text in the forms in which a [listedPlace] or a [naming] would hold it.
type query struct {
	phrase, name string
	words        []string
}

func newQuery(typed string) query {
	phrase := searchable(typed)
	q := query{phrase: phrase, name: "|" + essence(phrase) + "|"}
	for word := range strings.FieldsSeq(essence(phrase)) {
		q.words = append(q.words, " "+word+" ")
	}
	return q
}

func (q query) fit(p *listedPlace, namings []naming) fit {
	english, others := namings[0], namings[1:]
	isNamed := func(n naming) bool { return strings.Contains(n.names, q.name) }
	isShort := func(n naming) bool { return strings.Contains(n.shorts, q.phrase) }
	has := func(word string) bool {
		isIn := func(n naming) bool { return strings.Contains(n.words, word) }
		return strings.Contains(p.terms, word) || slices.ContainsFunc(namings, isIn)
	}
	switch {
	case p.name == q.phrase || p.city == q.phrase:
		return ownName
	case len(q.words) > 0 && slices.ContainsFunc(others, isNamed):
		return localName
	case strings.Contains(p.terms, q.phrase):
		return ownPhrase
	case len(q.words) == 0 && has(" "+strings.TrimSpace(q.phrase)):
		// Nothing is typed yet, or what may be the start of a name: "and" for Andorra.
		return begun
	case len(q.words) == 0:
		return noFit
	case isNamed(english):
		return otherName
	case slices.ContainsFunc(namings, isShort) && !has(q.phrase):
		return abbreviation
	}
	switch missing := slices.IndexFunc(q.words, func(word string) bool { return !has(word) }); {
	case missing < 0:
		return allWords
	case missing == len(q.words)-1 && has(strings.TrimSuffix(q.words[missing], " ")):
		return begun
	}
	return noFit
}

// zoneName has the shape of the database's older names, such as US/Pacific.
var zoneName = regexp.MustCompile(`^[A-Z][A-Za-z]+(/[A-Z][\w+-]+){1,2}$`)

func unlisted(zone string) []Place {
	if _, err := LoadZone(zone); err != nil {
		return nil
	}
	return []Place{{Zone: zone}}
}

// distinct keeps the first place of each zone.
func distinct(places []Place) []Place {
	seen := make(map[string]bool, len(places))
	return slices.DeleteFunc(places, func(p Place) bool {
		repeated := seen[p.Zone]
		seen[p.Zone] = true
		return repeated
	})
}

// utcOffset captures a sign, hours, and what follows them: ":30", "30" or ".5".
var utcOffset = regexp.MustCompile(`(?i)^[\s(]*(?:utc|gmt)?\s*([+−–-])\s*(\d{1,2})(\d\d|[:.,h]\d{0,2})?[\s)]*$`)

// decimalMinutes has the minutes of the fractions that people write.
var decimalMinutes = map[string]string{".0": "00", ".5": "30", ".50": "30", ".75": "45"}

// searchOffset returns the places at an offset from UTC, if typed is one. The tz
// database has a zone for each whole hour; other offsets have only real places.
func searchOffset(typed string) (found matches, isOffset bool) {
	m := utcOffset.FindStringSubmatch(typed)
	if m == nil {
		return found, false
	}
	hours, _ := strconv.Atoi(m[2])
	if m[1] != "+" {
		hours = -hours
	}
	minutes := cmp.Or(decimalMinutes[strings.ReplaceAll(m[3], ",", ".")], strings.TrimLeft(m[3], ":.,hH"))
	if strings.Trim(minutes, "0") == "" {
		// The database counts these zones' hours westwards.
		found[ownName] = unlisted(fmt.Sprintf("Etc/GMT%+d", -hours))
	}
	wanted := fmt.Sprintf("%+03d:%s", hours, minutes)
	for _, p := range offHourPlaces() {
		if p.offset == wanted {
			found[ownName] = append(found[ownName], p.Place)
		} else if strings.HasPrefix(p.offset, wanted) {
			found[begun] = append(found[begun], p.Place)
		}
	}
	return found, true
}

type offHourPlace struct {
	Place
	offset string // such as +05:30
}

// offHourPlaces lists each offset that is no whole hour, in winter or summer,
// with its places.
var offHourPlaces = sync.OnceValue(func() (all []offHourPlace) {
	// A zone's latest rules run on for ever, so a far year shows them without a clock.
	const year = 2100
	for _, p := range places() {
		// LoadZone would keep every zone in memory.
		zone, err := time.LoadLocation(p.Zone)
		if err != nil {
			continue
		}
		previous := ""
		for _, month := range []time.Month{time.January, time.July} {
			offset := time.Date(year, month, 15, 0, 0, 0, 0, zone).Format("-07:00")
			if offset != previous && !strings.HasSuffix(offset, ":00") {
				all = append(all, offHourPlace{p.Place, offset})
			}
			previous = offset
		}
	}
	return all
})
