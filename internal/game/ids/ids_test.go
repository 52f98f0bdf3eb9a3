package ids_test

import (
	"testing"

	"tilebot/internal/game/ids"
	"tilebot/internal/testkit/ruletest"
)

func TestAnIDIsStoredAsAStringWithEveryDigit(t *testing.T) {
	ruletest.WantStored(t, []ids.Player{900, 1<<64 - 1}, `["900","18446744073709551615"]`)
	ruletest.WantStored(t, map[ids.Server]int{900: 1}, `{"900":1}`)
	ruletest.WantUnreadable[ids.Player](t, `900`, `""`, `"-1"`, `"ann"`, `"18446744073709551616"`)
}

func TestAnIDIsReadFromItsText(t *testing.T) {
	const id ids.Channel = 1234567890123456789
	if text := id.Text(); text != "1234567890123456789" || ids.Parse[ids.Channel](text) != id {
		t.Errorf("the text is %q, and is read as %d", text, ids.Parse[ids.Channel](text))
	}
}

func TestAnythingElseIsNoID(t *testing.T) {
	for _, text := range []string{"", "ann", "-1", "0x10", " 1", "<#1>", "18446744073709551616"} {
		if id := ids.Parse[ids.Channel](text); id != 0 {
			t.Errorf("%q is read as %d", text, id)
		}
	}
}
