package core

import (
	"testing"

	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(draws.Kind),
		fixture.Of(answers.Kind),
		fixture.Of(pulses.Kind),
		fixture.Of(&store.Kind[store.MetaRecord]{Name: "meta"}),
	)
}
