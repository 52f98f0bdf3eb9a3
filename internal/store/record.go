package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Ref names one record.
type Ref[R any] struct {
	Key  Key
	keep time.Duration
}

// Record is a stored value: data in an envelope that every kind shares.
type Record[R any] struct {
	Version int `json:"v"`
	// Revision rises with every change. It is the action's time in Unix
	// milliseconds where that is greater, so it also rises across a deletion.
	Revision int64   `json:"rev"`
	Applied  applied `json:"did,omitempty"`
	Data     R       `json:"data"`

	Key Key `json:"-"`
	// Keep is how long the record lasts once saved, or zero for good. It starts as its kind's.
	Keep   time.Duration `json:"-"`
	stored string
}

var errDamaged = errors.New("damaged")

func damaged(k Key) error { return fmt.Errorf("record %s is %w", k.name, errDamaged) }

// New returns a record that replaces whatever is stored, once saved. Its transaction must not have opened it.
func (ref Ref[R]) New(data R) *Record[R] {
	return &Record[R]{Data: data, Key: ref.Key, Keep: ref.keep}
}

// inOnePass has json/v2 read a record as encoding/json would, but stop at the first fault. That
// takes half the time, and every move decodes several.
var inOnePass = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

func (ref Ref[R]) decode(stored string) (*Record[R], error) {
	r := &Record[R]{Key: ref.Key, Keep: ref.keep, stored: stored}
	if stored == "" {
		return r, nil
	}
	err := jsonv2.Unmarshal([]byte(stored), r, inOnePass)
	switch {
	case r.Version > Format:
		return nil, fmt.Errorf("record %s has format %d: %w", ref.Key.name, r.Version, ErrNewerFormat)
	case err != nil || r.Version < 1:
		// The decoder's message may quote a secret word.
		return nil, damaged(ref.Key)
	}
	return r, nil
}

// Open reads and watches the record. One that does not exist has zero Data.
func (ref Ref[R]) Open(t *Txn) (*Record[R], error) {
	stored, err := t.get(ref.Key)
	if err != nil {
		return nil, err
	}
	return ref.decode(stored)
}

// Fetch reads the record outside a transaction.
func (ref Ref[R]) Fetch(ctx context.Context, s *Store) (*Record[R], error) {
	stored, err := s.read(ctx, ref.Key)
	if err != nil {
		return nil, err
	}
	return ref.decode(stored[0])
}

// FetchAll reads records of one owner in one call, and decodes only what Part has
// of their data.
func FetchAll[Part any](ctx context.Context, s *Store, keys []Key) ([]Part, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	stored, err := s.read(ctx, keys...)
	if err != nil {
		return nil, err
	}
	parts := make([]Part, len(keys))
	for i, k := range keys {
		r, err := Ref[Part]{Key: k}.decode(stored[i])
		if err != nil {
			return nil, err
		}
		parts[i] = r.Data
	}
	return parts, nil
}

// Exists reports whether the record was there to be read, or has been saved.
func (r *Record[R]) Exists() bool { return r.stored != "" }

// Has reports whether action has reached the record before.
func (r *Record[R]) Has(action Stamp) bool { return r.Applied.has(action) }

// Save writes the record as changed by action. When Data is as it was read it reports
// false, and only remembers the action, whose repeat could otherwise undo a later one.
// The transaction fails if it has changed the record by way of another copy since this one was opened.
func (r *Record[R]) Save(t *Txn, action Stamp) (changed bool) {
	if current, known := t.values[r.Key]; known && current != r.stored {
		t.fault = fmt.Errorf("record %s was changed twice in one transaction, and one change would be lost", r.Key.name)
	}
	// Nearly every save is a change, so it is encoded as one first.
	next := *r
	next.Version, next.Revision, next.Applied = Format, max(r.Revision+1, action.At.UnixMilli()), r.Applied.with(action)
	next.stored = string(next.encode())
	if changed = dataIn(next.stored) != dataIn(r.stored); !changed {
		if action.ID == 0 {
			return false
		}
		next.Revision = r.Revision
		next.stored = string(next.encode())
	}
	if !r.Exists() {
		t.queueReview(r.Key)
	}
	*r = next
	t.set(r.Key, r.stored, r.Keep)
	return changed
}

// dataIn returns an encoded record from its data on. The fields before that hold no free text.
func dataIn(encoded string) string {
	_, data, _ := strings.Cut(encoded, `"data":`)
	return data
}

func (r *Record[R]) encode() []byte {
	encoded, err := json.Marshal(r)
	if err != nil {
		panic(err) // Records hold nothing that JSON cannot.
	}
	return encoded
}

// PutBack writes the record as it was read, to last for Keep from now.
func (r *Record[R]) PutBack(t *Txn) { t.set(r.Key, r.stored, r.Keep) }

// ID is stored as a string, since many readers of JSON round large numbers.
type ID uint64

// MarshalText writes the ID in decimal.
func (i ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(i), 10), nil }

// UnmarshalText undoes [ID.MarshalText].
func (i *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*i = ID(n)
	return err
}

// Millis is a time in Unix milliseconds, with 0 for the zero time.
type Millis int64

// MillisOf returns t as it is stored.
func MillisOf(t time.Time) Millis {
	if t.IsZero() {
		return 0
	}
	return Millis(t.UnixMilli())
}

// Time undoes [MillisOf].
func (m Millis) Time() time.Time {
	if m == 0 {
		return time.Time{}
	}
	return time.UnixMilli(int64(m))
}
