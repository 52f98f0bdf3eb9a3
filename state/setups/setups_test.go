package setups_test

import (
	"testing"

	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

func TestOneCommandSetsALanguageAndOtherSettings(t *testing.T) {
	b, ctx := statetest.New(t), t.Context()
	action := b.By(1)
	b.Must(statetest.ErrorOf(b.SetServerLanguage(ctx, action, "es", 0)))
	server, err := b.SetUp(ctx, action, setups.Setup{Channel: 70})
	if b.Must(err); server.Language != "es" || server.Recap.Channel != 70 {
		t.Errorf("the server is %+v", server)
	}

	b.Must(statetest.ErrorOf(b.SetServerLanguage(ctx, b.By(1), "de", 0)))
	if server, err = b.SetServerLanguage(ctx, action, "es", 0); err != nil || server.Language != "de" {
		t.Errorf("a late repeat has left the language %q: %v", server.Language, err)
	}
}

func TestARecapAtMidnightStaysThere(t *testing.T) {
	b := statetest.New(t)
	b.Configure(setups.Setup{Channel: 70, Hour: new(0)})
	if server := b.Configure(setups.Setup{Puzzle: wordle.English6}); server.Recap.Hour != 0 {
		t.Errorf("the recap is at %d", server.Recap.Hour)
	}
}

// A sweep that ends the earlier job would otherwise drop the new one, with members left in the old zone.
func TestAChangeOfZoneHasAJobOfItsOwn(t *testing.T) {
	b := statetest.New(t)
	b.Configure(setups.Setup{Zone: "Asia/Tokyo"})
	b = b.Copy()
	b.Configure(setups.Setup{Zone: "Europe/Berlin"})
	if due := b.Due(servers.ZoneJob); len(due) != 2 {
		t.Errorf("after an import and a change, the jobs are %v", due)
	}
}
