package forgetting_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/retention"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state"
	"tilebot/state/core"
	"tilebot/state/players"
)

// The IDs of these servers are in no time or date, so that a search for one finds nothing else.
const leaver, otherServer = 987654321098765, 123456789012345

func TestTimeAwayIsCountedOnlyWhileItCanBeVouchedFor(t *testing.T) {
	start := func(t *testing.T) *statetest.Rig {
		b := statetest.With(t, state.Options{Beats: true})
		b.Must(b.Beat(t.Context(), b.Now))
		b.WinAs(b.In(leaver, 1), wordle.English5)
		b.WantDeleted("at the first review", b.ReviewServers(2*statetest.Day, leaver))
		b.WantDeleted("a day early", b.ReviewServers(29*statetest.Day, leaver))
		b.Must(b.Beat(t.Context(), b.Now))
		return b
	}
	// Each case comes with one day to go, and leaves that many.
	for name, c := range map[string]struct {
		happen func(*statetest.Rig)
		left   time.Duration
	}{
		"nothing": {func(*statetest.Rig) {}, statetest.Day},
		"the bot is back for a day": {func(b *statetest.Rig) {
			b.ReviewServers(statetest.Day)
			b.WantDeleted("at the review that finds it removed again", b.ReviewServers(90*statetest.Day, leaver))
		}, 30 * statetest.Day},
		"an interaction that plays nothing": {func(b *statetest.Rig) {
			err := b.Listen(b.T.Context(), b.In(leaver, 2))
			b.Must(err)
			b.ReviewServers(2*statetest.Day, leaver)
		}, 30 * statetest.Day},
		"the bot is off for a year": {func(b *statetest.Rig) {
			b.Reopen()
			b.WantDeleted("before the first beat", b.ReviewServers(365*statetest.Day, leaver))
			b.Must(b.Beat(b.T.Context(), b.Now))
		}, statetest.Day},
		"a backup is restored after a year": {func(b *statetest.Rig) {
			export := b.Exported()
			b.Options.Dir = b.T.TempDir()
			b.Reopen()
			b.Must(b.Import(b.T.Context(), export, nil))
			b.Pass(365 * statetest.Day)
			b.Must(b.Beat(b.T.Context(), b.Now))
			b.WantDeleted("after the first beat", b.ReviewServers(0, leaver))
		}, statetest.Day},
		"a year is spared": {func(b *statetest.Rig) {
			b.Pass(365 * statetest.Day)
			b.Must(statetest.ErrorOf(reviewLeaver(b, core.Skipped, b.Now)))
		}, statetest.Day},
		"the clock goes back and returns": {func(b *statetest.Rig) {
			_, err := reviewLeaver(b, core.Gone, b.Now.Add(-365*statetest.Day))
			b.Must(err)
		}, statetest.Day},
	} {
		t.Run(name, func(t *testing.T) {
			b := start(t)
			c.happen(b)
			b.Pass(c.left - time.Hour)
			if deleted, err := reviewLeaver(b, core.Gone, b.Now); deleted || err != nil {
				t.Fatalf("an hour early, deleted is %v: %v", deleted, err)
			}
			if deleted, err := reviewLeaver(b, core.Gone, b.Now.Add(time.Hour)); !deleted || err != nil {
				t.Fatalf("on time, deleted is %v: %v", deleted, err)
			}
		})
	}
}

func reviewLeaver(b *statetest.Rig, found core.Result, at time.Time) (deleted bool, _ error) {
	return b.Review(b.ServerReviews(statetest.KeepServers), leaver, found, at)
}

func TestAPlayerWhoReturnsJustAfterTheirServersDeletionStaysInIt(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	b.Win(2)
	b.ReviewServers(2*statetest.Day, statetest.Server)
	b.WantDeleted("after 30 days", b.ReviewServers(30*statetest.Day, statetest.Server), statetest.Server)
	b.Win(1)
	b.WantStreaks(1)
	if p, err := b.Player(t.Context(), 2, b.Now); err != nil || len(p.Named()) > 0 {
		t.Errorf("the other player is left as %+v: %v", p, err)
	}
}

func TestDataThatNoUseHasMadeIsReviewedToo(t *testing.T) {
	made, imported := statetest.New(t), statetest.New(t)
	made.Must(made.SaveDeck(t.Context(), made.In(leaver, 1), statetest.LetterDeck("Letters"), 0))
	// All that this server has is a row on its roster.
	made.Must(made.Change(t.Context(), 1, core.Action{At: made.Now}, func(_ *store.Txn, p *players.Profile) bool {
		p.Home = statetest.Server
		return true
	}))
	imported.Must(imported.Import(t.Context(), made.Exported(), nil))
	for _, b := range []*statetest.Rig{made, imported} {
		b.ReviewServers(0, leaver, statetest.Server)
		b.WantDeleted("after 30 days", b.ReviewServers(30*statetest.Day, leaver, statetest.Server), statetest.Server, leaver)
	}
}

func TestAPlayerIsReviewedForAsLongAsAnythingOfTheirsIsStored(t *testing.T) {
	const glancer = 555444333222111
	b, ctx := statetest.New(t), t.Context()
	b.Win(1)
	// This action has been heard by the time that its player's deletion commits.
	racing := b.By(1)
	racing.Audience = &core.Audience{}
	err := b.Listen(ctx, racing)
	b.Must(errors.Join(err, b.Erase(ctx, b.By(1))))
	_, err = b.Visit(ctx, racing, nil)
	b.Must(err)
	err = b.Listen(ctx, b.By(glancer))
	b.Must(err)

	b.ReviewPlayers(2 * retention.Players.Every)
	b.WantNoTrace(glancer)
	if deleted := b.ReviewPlayers(statetest.KeepPlayers); !slices.Contains(deleted, 1) {
		t.Errorf("only %v were deleted", deleted)
	}
}

func TestFormat1StartsItsPeriodsAtTheUpgrade(t *testing.T) {
	for name, load := range map[string]func(*statetest.Rig, fixture.Story){
		"upgraded": (*statetest.Rig).Load, "imported": (*statetest.Rig).LoadExport,
	} {
		t.Run(name, func(t *testing.T) {
			b := statetest.New(t)
			load(b, fixture.Format1)
			b.Pass(1000 * statetest.Day)
			b.SweepAll()
			var lasting, places []uint64
			for _, k := range b.Keys() {
				var owner uint64
				_, _ = fmt.Sscanf(k.Name(), k.Kind()+":%d", &owner)
				switch {
				case k.Kind() == "player" && !k.Expires:
					lasting = append(lasting, owner)
				case strings.HasSuffix(k.Name(), ":roll"), k.Kind() == "server":
					places = append(places, owner)
				}
			}
			slices.Sort(lasting)
			slices.Sort(places)
			places = slices.Compact(places)
			b.WantDeleted("at the upgrade", append(b.ReviewServers(0, places...), b.ReviewPlayers(0)...))
			b.WantDeleted("after 29 days", b.ReviewServers(29*statetest.Day, places...))
			b.WantDeleted("after 30 days", b.ReviewServers(statetest.Day, places...), places...)
			b.WantDeleted("after 723 days", b.ReviewPlayers(693*statetest.Day))
			b.WantDeleted("after 730 days", b.ReviewPlayers(7*statetest.Day), lasting...)
			b.SweepAll()
			b.WantReminded(0)
			for _, k := range b.Keys() {
				if !k.Expires && k.Kind() != "next" && !strings.Contains(k.Name()+":", ":0:") {
					t.Errorf("%s is left: %s %v", k.Name(), k.Record, k.Members)
				}
			}
		})
	}
}

func TestADeletionThatAnExportInterruptsIsFinishedAfterTheImport(t *testing.T) {
	b := statetest.New(t)
	b.WinAs(b.In(leaver, 1), wordle.English5)
	b.ReviewServers(2*statetest.Day, leaver)
	b.Pass(30 * statetest.Day)
	if deleted, err := reviewLeaver(b, core.Gone, b.Now); !deleted || err != nil {
		t.Fatalf("deleted is %v: %v", deleted, err)
	}
	imported := b.Copy()
	imported.SweepAll()
	if named := imported.Record(1).Named(); len(named) > 0 {
		t.Errorf("the player's record still names %v", named)
	}
}

// Reviews wait for minutes, during which every look would have the reminders' queue read.
func TestAReviewThatIsDueWakesNoOtherWork(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	b.Pass(30 * statetest.Day)
	b.SweepAll()
	awake, err := b.DB.Look(t.Context(), b.Now)
	if b.Must(err); !slices.Equal(awake, []store.Queue{store.Reviews}) {
		t.Errorf("the look wakes the queues %v", awake)
	}
}
