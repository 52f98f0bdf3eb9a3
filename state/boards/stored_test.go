package boards

import (
	"testing"

	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(challenges.Kind),
		fixture.Of(channels.Kind),
		fixture.Of(&Coops.Kind).Having("coop"),
		fixture.Of(&Races.Kind).Having("race"),
	)
}
