package leaderboards

import (
	"testing"

	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(Days.Kind),
		fixture.Of(hiddenMarks.Kind),
		fixture.Of(hiddenLists.Kind),
		fixture.Of(members.Kind),
	)
}
