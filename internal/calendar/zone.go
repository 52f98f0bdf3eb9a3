package calendar

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Minimal images and Windows have no zone files.
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// loaded spares every move the parsing of a zone file.
var loaded sync.Map

// LoadZone returns the zone with exactly this tz database name.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := loaded.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	// "Local" and "" would differ from host to host.
	if err != nil || name == "Local" || name == "" {
		return nil, fmt.Errorf("%q is not a time zone; use a name such as Europe/Berlin", name)
	}
	loaded.Store(name, zone)
	return zone, nil
}

// Place is a zone as offered to people.
type Place struct {
	Zone    string
	Country string
}

type listedPlace struct {
	Place
	name, city, terms string // in searchable form
}

//go:embed zones.tsv
var zoneTable string

var places = sync.OnceValue(func() []listedPlace {
	var all []listedPlace
	for line := range strings.Lines(zoneTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		zone, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		country, _, _ := strings.Cut(rest, "\t")
		city := zone[strings.LastIndex(zone, "/")+1:]
		all = append(all, listedPlace{Place{zone, country}, searchable(zone), searchable(city), searchable(line)})
	}
	return all
})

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
	}, norm.NFKD.String(text))
	return " " + strings.Join(strings.Fields(plain), " ") + " "
}

var utcOffset = regexp.MustCompile(`(?i)^\s*(?:utc|gmt)?\s*([+-])\s*(\d{1,2})(?::?00)?\s*$`)

// SearchZones returns the places that fit what someone has typed so far, best
// first: a zone's name, its city, its country, or an offset such as UTC+2.
func SearchZones(typed string) []Place {
	return slices.Concat(searchByFit(typed)...)
}

// FindZone returns the one zone that typed names. When there is no such zone
// it returns "" and the places that come closest.
func FindZone(typed string) (string, []Place) {
	const partial = 2 // The start of a word is too little to go by.
	for fit, found := range searchByFit(typed) {
		if len(found) == 1 && fit != partial {
			return found[0].Zone, nil
		}
		if len(found) > 0 {
			return "", found
		}
	}
	return "", nil
}

// searchByFit returns exact matches, whole-word matches and partial matches.
func searchByFit(typed string) [][]Place {
	if m := utcOffset.FindStringSubmatch(typed); m != nil {
		hours, _ := strconv.Atoi(m[1] + m[2])
		// The tz database counts these zones' hours westwards.
		return [][]Place{unlisted(fmt.Sprintf("Etc/GMT%+d", -hours))}
	}
	query := searchable(typed)
	var exact, whole, partial []Place
	for _, p := range places() {
		switch {
		case p.name == query || p.city == query:
			exact = append(exact, p.Place)
		case strings.Contains(p.terms, query):
			whole = append(whole, p.Place)
		case strings.Contains(p.terms, " "+strings.TrimSpace(query)):
			partial = append(partial, p.Place)
		}
	}
	if name := strings.TrimSpace(typed); len(exact) == 0 && zoneName.MatchString(name) {
		exact = unlisted(name)
	}
	return [][]Place{exact, whole, partial}
}

// zoneName has the shape of the database's older names, such as US/Pacific.
var zoneName = regexp.MustCompile(`^[A-Z][A-Za-z]+(/[A-Z][\w+-]+){1,2}$`)

func unlisted(zone string) []Place {
	if _, err := LoadZone(zone); err != nil {
		return nil
	}
	return []Place{{Zone: zone}}
}

// ZoneLabel returns a zone's name as people would write it.
func ZoneLabel(zone string) string {
	if westward, ok := strings.CutPrefix(zone, "Etc/GMT"); ok {
		if hours, err := strconv.Atoi(westward); err == nil {
			return fmt.Sprintf("UTC%+d", -hours)
		}
	}
	return strings.ReplaceAll(zone, "_", " ")
}
