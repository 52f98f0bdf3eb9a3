package player

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
)

func TestTheZoneIsOnesOwnElseThatOfTheFirstServerPlayedIn(t *testing.T) {
	looks, plays := Visit{Server: inAuckland}, Visit{Server: inAuckland, Plays: true}
	for name, c := range map[string]struct {
		own    string
		visits []Visit
		want   string
	}{
		"a DM":                 {"", []Visit{{Plays: true}}, "UTC"},
		"a look":               {"", []Visit{looks}, "Pacific/Auckland"},
		"a look binds nobody":  {"", []Visit{looks, {Server: inUTC, Plays: true}, plays}, "UTC"},
		"the first game binds": {"", []Visit{plays, {Server: inUTC, Plays: true}, {}}, "Pacific/Auckland"},
		"a DM, then a server":  {"", []Visit{{Plays: true}, plays}, "Pacific/Auckland"},
		"one's own":            {"Asia/Kolkata", []Visit{plays}, "Asia/Kolkata"},
	} {
		p := New()
		p.Settings.Zone = c.own
		for _, visit := range c.visits {
			visit.At = june(10, 12)
			if err := p.Arrive(visit, zoneOf); err != nil {
				t.Fatal(err)
			}
		}
		want(t, name, p.Zone.String(), c.want)
	}
}

func TestTheDefaultZoneIsThatOfHomeAgain(t *testing.T) {
	m := winner(t, 1).in(inAuckland)
	want(t, "their own", m.moveTo("America/Lima").Zone.String(), "America/Lima")
	want(t, "the default", m.moveTo("").Zone.String(), "UTC")
	if m.Choose(Settings{Zone: "Atlantis"}, m.visit(), zoneOf) == nil {
		t.Error("a zone that does not exist was taken")
	}
}

// allIn has every server in one zone.
func allIn(zone string) ZoneOf { return func(ids.Server) *time.Location { return zoneNamed(zone) } }

func TestAPlayerFollowsTheirHomeToAnotherZone(t *testing.T) {
	m := winner(t, 2)
	for _, news := range []bool{true, false} {
		changed, err := m.FollowHome(m.now, allIn("Asia/Tokyo"))
		if err != nil || changed != news || m.Zone.String() != "Asia/Tokyo" {
			t.Errorf("got %t and %v in %s, want %t", changed, err, m.Zone, news)
		}
	}
	homeless := New()
	if changed, err := homeless.FollowHome(m.now, allIn("Asia/Tokyo")); changed || err != nil {
		t.Errorf("a player with no home has moved to %s: %v", homeless.Zone, err)
	}
}

func TestOnlyAMoveThatThePlayerChoosesCanStrandAStreak(t *testing.T) {
	// It is late on the 11th in the far west, and the 13th in the far east.
	m, now := winner(t, 2), june(12, 11)
	_, err := m.FollowHome(m.now, allIn("Etc/GMT+12"))
	m.wantError(err, nil)
	if moved, err := m.FollowHome(now, allIn("Pacific/Kiritimati")); moved || err != nil || m.Stranded(now) {
		t.Fatalf("their server has taken them to %s: %v", m.Zone, err)
	}
	m.now = now
	if !m.moveTo("Pacific/Kiritimati").Stranded(now) || !m.open(en5).Stranded {
		t.Fatal("the board does not warn that two dates have been skipped")
	}
	m.gets(ErrStranded)(m.openArchive(en5, 12))
	want(t, "the streak after moving back", m.moveTo("Etc/GMT+12").play(daily(en5), "crane").Streak.Current, 3)
}
