package form

import (
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

type times struct {
	At   time.Time      `json:"at"`
	For  time.Duration  `json:"for"`
	Zone *time.Location `json:"zone"`
}

func TestTimesAndZonesAreStoredPlainly(t *testing.T) {
	for stored, data := range map[string]times{
		`{"at":1800000000000,"for":1500,"zone":"UTC"}`: {time.Unix(1_800_000_000, 0), 1500 * time.Millisecond, time.UTC},
		`{"at":0,"for":0,"zone":null}`:                 {},
	} {
		if encoded := Encode(&data); encoded != stored {
			t.Errorf("got %s, want %s", encoded, stored)
		}
		var read times
		if err := json.Unmarshal([]byte(stored), &read, OnlyKnown); err != nil || read != data {
			t.Errorf("%s: %+v, %v", stored, read, err)
		}
	}
}

func TestATimeOrZoneThatIsNoneIsAnError(t *testing.T) {
	for _, stored := range []string{`{"at":"noon"}`, `{"for":1.5}`, `{"zone":"Middle/Earth"}`} {
		if json.Unmarshal([]byte(stored), new(times), Stored) == nil {
			t.Errorf("read %s", stored)
		}
	}
}

// The tests of package store follow such fields through whole saves, in every shape.
func TestAnUnknownFieldStaysWithItsItemUntilThatIsEmptied(t *testing.T) {
	const stored, known = `[{"a":1,"x":1},{"a":2,"x":2}]`, `[{"a":1},{"a":2}]`
	for changed, want := range map[string]string{
		`[{"a":2},{"a":1}]`: `[{"a":2,"x":2},{"a":1,"x":1}]`,
		`[{},{"a":3}]`:      `[{},{"a":3,"x":2}]`,
	} {
		if got := KeepUnknown([]byte(stored), []byte(known), []byte(changed)); string(got) != want {
			t.Errorf("%s became %s, want %s", changed, got, want)
		}
	}
}
