package cards

import (
	"testing"

	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(solos.Kind),
		fixture.Of(dailyDeals.Kind),
		fixture.Of(decks.Kind),
		fixture.Of(deckLists.Kind),
		fixture.Of(&Duels.Kind),
		fixture.Of(&Parties.Kind).Having("party"),
	)
}
