package players

import (
	"testing"

	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(Records.Kind),
		fixture.Of(Histories.Kind),
		fixture.Of(languages.Kind),
		fixture.Of(PlayerUses.Kind),
		fixture.Of(ServerUses.Kind),
		fixture.Of(marks.Kind),
		fixture.Of(&store.Kind[[]share]{Name: "shares"}),
	)
}
