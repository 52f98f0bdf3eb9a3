package state_test

import (
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/boards"
	"tilebot/state/core"
	"tilebot/state/posts"
	"tilebot/state/setups"
)

var countJob = store.JobKind{Name: "count"}

func wantRacesWon(b *statetest.Rig, want int) {
	b.T.Helper()
	p, err := b.Player(b.T.Context(), 1, b.Now)
	b.Must(err)
	listed := 0
	for _, line := range b.PageOf(player.Ranking{Measure: player.ByRaces, Date: b.Today()}, 0, 0).Lines {
		listed += line.Figure
	}
	if tally := p.Together.Tallies[wordle.RaceGame]; tally.Won != want || listed != want {
		b.T.Errorf("the player has %+v and the leaderboard %d, want %d won", tally, listed, want)
	}
}

func raceCountedOnce(b *statetest.Rig) {
	race := b.RaceUnderWay()
	b.Must(b.Settle(b.T.Context(), b.Now))
	wantRacesWon(b, 0)

	b.Reopen()
	b.Pass(wordle.RaceLasts)
	var sweeps errgroup.Group
	for range 4 {
		sweeps.Go(func() error { return b.Settle(b.T.Context(), b.Now) })
	}
	b.Must(sweeps.Wait())
	b.Queue(store.JobOf(countJob, race.Channel, race.ID.Text()), b.Now)
	b.Must(b.Settle(b.T.Context(), b.Now))
	wantRacesWon(b, 1)
}

// claimLasts is how long a process has for an edit.
const claimLasts = 30 * time.Second

// wantEdit lets time pass, and returns the one edit that is then due, which must be of the race's post.
func wantEdit(b *statetest.Rig, after time.Duration) *posts.Edit {
	b.T.Helper()
	edit := statetest.ClaimOne(b, b.Edits(), after)
	if edit.Shows != boards.RacePost || edit.Channel != statetest.Channel || edit.Message != statetest.Post {
		b.T.Fatalf("the edit is %+v, want one of the race's post", edit)
	}
	return edit
}

func postClaimedOnce(b *statetest.Rig) {
	race, edits := b.RaceUnderWay(), b.Edits()
	ofTheDead := wantEdit(b, 0)
	b.WantNoneDue(edits.Kind, claimLasts-time.Second)
	edit := wantEdit(b, time.Second)
	statetest.Settle(b, edits, ofTheDead, core.Gone)

	// A guess that is made during an edit needs another.
	deadline := b.GuessInRace(2, race, "trace").Deadline
	edit.Again = deadline
	statetest.Settle(b, edits, edit, core.Done)
	edit = wantEdit(b, 0)
	edit.Again = deadline
	statetest.Settle(b, edits, edit, core.Done)

	b.WantNoneDue(edits.Kind, wordle.RaceLasts-claimLasts-time.Second)
	statetest.Settle(b, edits, wantEdit(b, time.Second), core.Done)
	b.WantNoneDue(edits.Kind, time.Hour)
}

func postAskedForDuringEdit(b *statetest.Rig) {
	edits := b.Edits()
	ask := func() { b.Configure(setups.Setup{Results: statetest.Channel}) }
	ask()
	made := statetest.ClaimOne(b, edits, 0)
	ask()
	made.Message = statetest.Post
	statetest.Settle(b, edits, made, core.Done)
	statetest.Settle(b, edits, statetest.ClaimOne(b, edits, 0), core.Gone)

	remade := statetest.ClaimOne(b, edits, 0)
	if remade.Message != 0 || remade.Nonce == made.Nonce {
		b.T.Errorf("the deleted post is not made anew: %+v", remade)
	}
	// The refusal is from before the admin mended the channel.
	ask()
	statetest.Settle(b, edits, remade, core.Barred)
	statetest.Settle(b, edits, statetest.ClaimOne(b, edits, 0), core.Barred)
	b.WantNoneDue(edits.Kind, time.Hour)
}

func raceImported(b *statetest.Rig) {
	b.RaceUnderWay()
	copied := b.Copy()

	wantEdit(copied, wordle.RaceLasts)
	b.Must(copied.Sweep(b.T.Context(), copied.Now))
	wantRacesWon(copied, 1)
}

func racerErased(b *statetest.Rig) {
	b.RaceUnderWay()
	if export := b.Exported().String(); !strings.Contains(export, `"p1"`) {
		b.T.Fatalf("the racer's name is not in %s", export)
	}
	b.Must(b.Erase(b.T.Context(), b.By(1)))
	b.Pass(wordle.RaceLasts)
	b.Must(b.Settle(b.T.Context(), b.Now))
	if export := b.Exported().String(); strings.Contains(export, `"p1"`) {
		b.T.Errorf("a deleted player's name is in %s", export)
	}
	wantRacesWon(b, 0)
}
