package reminders

import (
	"testing"

	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(records.Kind),
	)
}
