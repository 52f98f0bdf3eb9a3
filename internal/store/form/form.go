// Package form is how the data of a record is spelled in JSON, and how it keeps the fields of a later release.
package form

import (
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"tilebot/internal/game/calendar"
)

// Stored is how a record's data is spelled beyond what its tags say: a time in Unix
// milliseconds with 0 for none, a duration in milliseconds, and a zone by its name.
var Stored = json.JoinOptions(
	json.Deterministic(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
	jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
	json.WithMarshalers(json.JoinMarshalers(
		json.MarshalToFunc(func(to *jsontext.Encoder, t *time.Time) error {
			return to.WriteToken(jsontext.Int(Millis(*t)))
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
			*t = Time(millis)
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

// OnlyKnown reads a record that has no field of a later release, as nearly all do.
var OnlyKnown = json.JoinOptions(Stored, json.RejectUnknownMembers(true))

// Encode returns the stored form of a value.
func Encode[T any](value *T) string {
	encoded, err := json.Marshal(value, Stored)
	if err != nil {
		panic(err) // Records hold nothing that JSON cannot.
	}
	return string(encoded)
}

// Millis returns a time as it is stored.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// Time returns the time that is stored as millis.
func Time(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}
