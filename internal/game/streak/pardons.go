package streak

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/game/calendar"
)

// Pardons reports whether a date that is over counts against no streak, because the bot
// was down or the puzzle had no word.
type Pardons func(calendar.Date) bool

const (
	// A date is pardoned if the bot was down for longOutage of it, or for all of its lastStretch.
	longOutage  = 6 * time.Hour
	lastStretch = time.Hour

	outagesKept = 200
)

// Outage is a time in which no process of the bot was answering.
type Outage struct{ From, To time.Time }

// MarshalJSONTo stores the outage as a pair of times.
func (o Outage) MarshalJSONTo(to *jsontext.Encoder) error {
	return json.MarshalEncode(to, [2]time.Time{o.From, o.To})
}

// UnmarshalJSONFrom reads the stored form.
func (o *Outage) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	var pair [2]time.Time
	err := json.UnmarshalDecode(from, &pair)
	*o = Outage{pair[0], pair[1]}
	return err
}

// Outages lists the latest, in order.
type Outages []Outage

// With returns the list with a later outage.
func (o Outages) With(outage Outage) Outages {
	return append(slices.Clone(o[max(0, len(o)-outagesKept+1):]), outage)
}

// Pardon reports whether the outages have taken a date from players in zone.
func (o Outages) Pardon(date calendar.Date, zone *time.Location) bool {
	end := date.End(zone)
	return o.Between((date-1).End(zone), end) >= longOutage || o.Between(end.Add(-lastStretch), end) >= lastStretch
}

// Between returns for how long the bot was down from one time to another.
func (o Outages) Between(from, to time.Time) (down time.Duration) {
	for _, outage := range o {
		began := calendar.Later(outage.From, from)
		down += max(0, min(outage.To.Sub(began), to.Sub(began)))
	}
	return down
}
