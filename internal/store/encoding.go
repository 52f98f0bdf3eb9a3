package store

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/game/calendar"
)

// storedForm is how a record's data is spelled beyond what its tags say: a time in Unix
// milliseconds with 0 for none, a duration in milliseconds, and a zone by its name.
var storedForm = json.JoinOptions(
	json.Deterministic(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
	jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
	json.WithMarshalers(json.JoinMarshalers(
		json.MarshalToFunc(func(to *jsontext.Encoder, t *time.Time) error {
			return to.WriteToken(jsontext.Int(millisOf(*t)))
		}),
		json.MarshalToFunc(func(to *jsontext.Encoder, d *time.Duration) error {
			return to.WriteToken(jsontext.Int(d.Milliseconds()))
		}),
		json.MarshalToFunc(func(to *jsontext.Encoder, zone *time.Location) error {
			return to.WriteToken(jsontext.String(zone.String()))
		}),
	)),
	json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFunc(func(number []byte, t *time.Time) error {
			millis, err := strconv.ParseInt(string(number), 10, 64)
			*t = timeOf(millis)
			return err
		}),
		json.UnmarshalFunc(func(number []byte, d *time.Duration) error {
			millis, err := strconv.ParseInt(string(number), 10, 64)
			*d = time.Duration(millis) * time.Millisecond
			return err
		}),
		json.UnmarshalFunc(func(name []byte, zone **time.Location) (err error) {
			if string(name) == "null" {
				*zone = nil
				return nil
			}
			*zone, err = calendar.LoadZone(strings.Trim(string(name), `"`))
			return err
		}),
	)),
)

// knownFields reads a record that has no field of a later release, as nearly all do.
var knownFields = json.JoinOptions(storedForm, json.RejectUnknownMembers(true))

func encode[T any](value *T) string {
	encoded, err := json.Marshal(value, storedForm)
	if err != nil {
		panic(err) // Records hold nothing that JSON cannot.
	}
	return string(encoded)
}

func millisOf(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func timeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}

type (
	object = map[string]jsontext.Value
	list   = []jsontext.Value
)

// keepUnknown returns changed with the fields that stored has beyond known, which is stored as this release
// would write it. They are kept at any depth, for as long as the object that has them is. Doing that here
// spares every stored type a field for them, and every rule that rebuilds a value the care to carry it along.
// An object that gets a wholly new value in one save is still the same object, and one that is left out is gone.
func keepUnknown(stored, known, changed jsontext.Value) jsontext.Value {
	switch kind := stored.Kind(); {
	case kind == '{' && changed.Kind() == kind:
		was, is := partsOf[object](known), partsOf[object](changed)
		for name, value := range partsOf[object](stored) {
			switch {
			case is[name] != nil:
				is[name] = keepUnknown(value, was[name], is[name])
			case was[name] == nil:
				is[name] = value
			}
		}
		return jsontext.Value(encode(&is))
	case kind == '[' && changed.Kind() == kind:
		items, was, is := partsOf[list](stored), partsOf[list](known), partsOf[list](changed)
		for i, from := range origins(was, is) {
			// An item that has been emptied, as when its player's data is deleted, keeps nothing.
			emptied := from >= 0 && string(is[i]) == "{}" && string(was[from]) != "{}"
			if from >= 0 && from < len(items) && !emptied {
				is[i] = keepUnknown(items[from], was[from], is[i])
			}
		}
		return jsontext.Value(encode(&is))
	}
	return changed
}

func partsOf[T any](value jsontext.Value) (parts T) {
	_ = json.Unmarshal(value, &parts, storedForm) // What is absent has no parts.
	return parts
}

// origins returns where each item of a list was before, or -1. If no item has moved and the list has not
// shrunk, one that differs is taken to have changed in its place. Otherwise it is taken to be new, since
// to lose a field is better than to get another item's.
func origins(before, after list) []int {
	from, left := slices.Repeat([]int{-1}, len(after)), slices.Clone(before)
	inPlace := len(after) >= len(before)
	for i, old := range before {
		if inPlace && bytes.Equal(old, after[i]) {
			from[i], left[i] = i, nil
		}
	}
	for i, item := range after {
		if from[i] >= 0 {
			continue
		}
		from[i] = slices.IndexFunc(left, func(old jsontext.Value) bool { return bytes.Equal(old, item) })
		if from[i] >= 0 {
			left[from[i]], inPlace = nil, false
		}
	}
	if inPlace {
		for i := range before {
			from[i] = i
		}
	}
	return from
}
