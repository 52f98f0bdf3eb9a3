package ruletest

import (
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// inMillis writes and reads times as the store does.
var inMillis = json.JoinOptions(
	json.WithMarshalers(json.MarshalToFunc(func(to *jsontext.Encoder, at time.Time) error {
		return to.WriteToken(jsontext.Int(at.UnixMilli()))
	})),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(from *jsontext.Decoder, at *time.Time) error {
		var millis int64
		err := json.UnmarshalDecode(from, &millis)
		*at = time.UnixMilli(millis).UTC()
		return err
	})),
)

// WantStored checks that value is written as the JSON stored, and is read back from it.
func WantStored[T any](t *testing.T, value T, stored string) {
	t.Helper()
	if written, err := json.Marshal(value, inMillis); err != nil || string(written) != stored {
		t.Errorf("wrote %s (%v), want %s", written, err, stored)
	}
	var read T
	if err := json.Unmarshal([]byte(stored), &read, inMillis); err != nil {
		t.Errorf("%s: %v", stored, err)
	}
	if diff := cmp.Diff(value, read, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s is read as another value:\n%s", stored, diff)
	}
}

// WantUnreadable checks that each of some JSON texts is refused as a T.
func WantUnreadable[T any](t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		var read T
		if json.Unmarshal([]byte(text), &read, inMillis) == nil {
			t.Errorf("%s is read as %+v", text, read)
		}
	}
}
