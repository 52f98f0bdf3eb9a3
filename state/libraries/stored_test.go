package libraries

import (
	"testing"

	"tilebot/internal/testkit/statetest/fixture"
)

func TestEarlierFormatsLoseNoField(t *testing.T) {
	fixture.WantFieldsKept(t, &Schema,
		fixture.Of(wordLists.Kind),
		fixture.Of(noteLists.Kind),
		fixture.Of(receipts.Kind),
		fixture.Of(drafts.Kind),
		fixture.Of(wordless.Kind),
	)
}
