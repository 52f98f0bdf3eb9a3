package recap

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/game/ids"
)

const (
	gold, silver ids.Role   = 10, 11
	ann, bob, cy ids.Player = 1, 2, 3
)

func give(role ids.Role, to ids.Player) RoleChange   { return RoleChange{role, to, true} }
func take(role ids.Role, from ids.Player) RoleChange { return RoleChange{role, from, false} }

func TestTheRolePassesToTheWinnersAlone(t *testing.T) {
	untold := Crown{}.Pass(gold, []ids.Player{ann, bob})
	held := untold.Without(give(gold, ann)).Without(give(gold, bob))
	for name, c := range map[string]struct {
		crown Crown
		want  []RoleChange
	}{
		"the first winners": {untold, []RoleChange{give(gold, ann), give(gold, bob)}},
		"Discord is told":   {held, nil},
		"one wins again": {
			held.Pass(gold, []ids.Player{bob, cy}), []RoleChange{take(gold, ann), give(gold, bob), give(gold, cy)},
		},
		"another role": {
			held.Pass(silver, []ids.Player{ann}), []RoleChange{take(gold, ann), take(gold, bob), give(silver, ann)},
		},
		"and back to the first": {
			held.Pass(silver, []ids.Player{ann}).Pass(gold, []ids.Player{ann}),
			[]RoleChange{take(gold, bob), take(silver, ann), give(gold, ann)},
		},
		"turned off": {held.Pass(0, nil), []RoleChange{take(gold, ann), take(gold, bob)}},
		"before Discord is told": {
			untold.Pass(gold, []ids.Player{bob}), []RoleChange{take(gold, ann), give(gold, bob)},
		},
		"there and back": {
			held.Pass(gold, nil).Pass(gold, []ids.Player{ann}), []RoleChange{take(gold, bob), give(gold, ann)},
		},
	} {
		if !slices.Equal(c.crown.Pending, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.crown.Pending, c.want)
		}
	}
}

func TestWinnersAreNamedAtTheRecapAndAgainWhenTheLastZoneHasPlayed(t *testing.T) {
	var crown Crown
	if at := crown.Judges(9, time.UTC); !at.IsZero() {
		t.Errorf("a new crown waits until %s", at)
	}
	crown.Judged = june(10, 12)
	for _, c := range []struct{ at, season string }{
		{"2026-07-01 09:00:00", "2026-06-30"},
		{"2026-07-01 12:30:00", "2026-06-30"},
		{"2026-08-01 09:00:00", "2026-07-31"},
	} {
		crown.Judged = crown.Judges(9, time.UTC)
		season := LastSeason(crown.Judged, 9, time.UTC).Last()
		if crown.Judged.Format(time.DateTime) != c.at || season.String() != c.season {
			t.Fatalf("the season up to %s is judged at %s, want %+v", season, crown.Judged, c)
		}
	}
	if season := LastSeason(june(31, 8), 9, time.UTC).Last(); season.String() != "2026-05-31" {
		t.Errorf("before July's first recap, the last season ends on %s", season)
	}
}

func TestARecapAfterTheLastZoneHasPlayedNamesWinnersOnce(t *testing.T) {
	if next := (Crown{Judged: june(31, 18)}).Judges(18, time.UTC); !next.Equal(june(62, 18)) {
		t.Errorf("the next look is at %s", next)
	}
}
