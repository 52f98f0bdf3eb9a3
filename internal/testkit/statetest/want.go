package statetest

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/state/reminders"
)

// WantSame fails the test if two values differ.
func WantSame[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s differ (-want +got):\n%s", what, diff)
	}
}

// WantStreaks sweeps, and checks the figures on the leaderboard of streaks.
func (b *Rig) WantStreaks(want ...int) {
	b.T.Helper()
	b.Must(b.Settle(b.T.Context(), b.Now))
	got := Mapped(b.PageOf(Streaks, 0, 0).Lines, func(line player.Line) int { return line.Figure })
	WantSame(b.T, "streaks", want, got)
}

// Traces returns the names of the keys that do not expire and that have an ID anywhere in or on them.
func (b *Rig) Traces(of uint64) (names []string) {
	whole := regexp.MustCompile(fmt.Sprintf(`\b%d\b`, of))
	for _, k := range b.Keys() {
		if !k.Expires && whole.MatchString(fmt.Sprint(k.Name(), " ", string(k.Record), " ", k.Members)) {
			names = append(names, k.Name())
		}
	}
	slices.Sort(names)
	return names
}

// WantNoTrace checks that an ID is in no key that lasts.
func (b *Rig) WantNoTrace(of uint64) {
	b.T.Helper()
	if left := b.Traces(of); len(left) > 0 {
		b.T.Errorf("%d is still in %v", of, left)
	}
}

// WantDeleted checks whom some reviews have deleted.
func (b *Rig) WantDeleted(when string, got []uint64, want ...uint64) {
	b.T.Helper()
	if !slices.Equal(got, want) {
		b.T.Fatalf("%s, %v were deleted, want %v", when, got, want)
	}
}

// WantReminded lets time pass, and claims the reminders that are then due, which must be those of some players.
func (b *Rig) WantReminded(after time.Duration, want ...ids.Player) []*reminders.DM {
	b.T.Helper()
	b.Pass(after)
	dms := Claim(b, b.DMs())
	got := Mapped(dms, func(dm *reminders.DM) ids.Player { return dm.Player })
	slices.Sort(got)
	WantSame(b.T, "reminded players at "+b.Now.UTC().String(), want, got)
	return dms
}
