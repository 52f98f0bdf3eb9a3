package shared

import (
	"testing"

	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest/fixture"
)

// The packages that have the modes check their games, so those are not in the schema here.
func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, new(store.Schema),
		fixture.Of(seats.Kind),
	)
}
