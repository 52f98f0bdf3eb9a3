package state_test

import (
	"context"
	"errors"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/players"
	"tilebot/state/shared"
)

func mergedBands(b *statetest.Rig) {
	// Player n wins on the last n%3+1 days; the odd ones skip today, so their rows
	// lie in another band.
	const members = 25
	for day := 3; day >= 0; day-- {
		for n := range members {
			if last := n % 2; day >= last && day-last <= n%3 {
				b.Win(ids.Player(100 + n))
			}
		}
		b.Pass(24 * time.Hour)
	}
	b.Pass(-24 * time.Hour)
	for _, step := range []int{1, 2} {
		var want, got []player.Line
		for days := 3; days > 0; days-- {
			rank := len(want) + 1
			for n := 0; n < members; n += step {
				if id := ids.Player(100 + n); n%3+1 == days {
					want = append(want, player.Line{Rank: rank, Player: id, Name: "p" + id.Text(), Figure: days})
				}
			}
		}
		for number := range b.PageOf(statetest.Streaks, 0, 0).Pages() {
			got = append(got, b.PageOf(statetest.Streaks, number, 0).Lines...)
		}
		last := want[len(want)-1]
		if own := b.PageOf(statetest.Streaks, 0, last.Player).Own; !slices.Equal(got, want) || own.Rank != last.Rank {
			b.T.Fatalf("the board is\n%v\nwant\n%v\nwith the last at rank %d", got, want, own.Rank)
		}
		b.Pass(24 * time.Hour)
	}
}

// builtIn gives the rules one word of the usual puzzle.
type builtIn struct {
	player.Words
	answer string
}

func (w builtIn) Answer(player.Series, calendar.Date) (string, error)         { return w.answer, nil }
func (builtIn) Listed(*language.Language, player.Series, string) bool         { return true }
func (builtIn) LanguageOf(player.Series, calendar.Date, string) language.Code { return "en" }
func (builtIn) Languages() *language.Set                                      { return nil }

// winWithoutRows commits a win and stops there, as a process that then dies. It returns what was to follow.
// The change is the store's own, so that the rows are left to a job on any store.
func winWithoutRows(b *statetest.Rig, id ids.Player) leaderboards.Entry {
	b.T.Helper()
	words := builtIn{answer: b.Answer()}
	ctx, die := context.WithCancel(b.T.Context())
	defer die()
	err := b.Change(ctx, id, core.Action{At: b.Now}, func(t *store.Txn, p *players.Profile) bool {
		t.Then(func(context.Context) error {
			die()
			return nil
		})
		visit := player.Visit{At: b.Now, Server: statetest.Server, Name: b.By(id).Name, Plays: true}
		b.Must(p.Arrive(visit, b.World(&t.Reader, b.Now).ZoneOf))
		daily := player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: wordle.English5}}
		b.Must(statetest.ErrorOf(p.Guess(daily, words.answer, b.Now, words)))
		return true
	})
	if !errors.Is(err, context.Canceled) {
		b.T.Fatalf("writing the rows came to %v", err)
	}
	r, err := players.Records.At(id).Fetch(b.T.Context(), b.DB)
	b.Must(err)
	standing := r.Data.Standings(b.Now)[statetest.Server]
	return leaderboards.Entry{Scope: statetest.Server, Player: id, Standing: standing, From: leaderboards.Source{r.Revision}}
}

func sweptAfterCrash(b *statetest.Rig) {
	for playerID := range ids.Player(30) {
		winWithoutRows(b, playerID+1)
	}
	b.Reopen()
	for _, want := range []struct{ before, backlog int }{{0, 30}, {30, 0}} {
		before := b.PageOf(statetest.Streaks, 0, 0).Total
		b.Must(b.Settle(b.T.Context(), b.Now))
		if after, backlog := b.PageOf(statetest.Streaks, 0, 0).Total, int(b.DB.Swept()); before != want.before || backlog != want.backlog || after != 30 {
			b.T.Fatalf("a sweep of %d took the board from %d rows to %d", backlog, before, after)
		}
	}
}

// In steady play some move's rows are always on their way. A sweep that took those
// on would never end, and the recaps that wait for it would never go out.
func sweepEnds(b *statetest.Rig) {
	began := b.Now
	winWithoutRows(b, 1)
	b.Pass(time.Second)
	winWithoutRows(b, 2)
	for i, now := range []time.Time{began, b.Now} {
		b.Must(b.Settle(b.T.Context(), now))
		if listed := b.PageOf(statetest.Streaks, 0, 0).Total; listed != i+1 {
			b.T.Errorf("after sweep %d, the board lists %d", i+1, listed)
		}
	}
}

func staleDerivation(b *statetest.Rig) {
	late := winWithoutRows(b, 1)
	b.Pass(24 * time.Hour)
	b.Win(1)
	publishLate := func(t *store.Txn) error {
		b.Publish(t, late, b.Now)
		return nil
	}
	b.Must(b.DB.Transact(b.T.Context(), publishLate, late.Keys()...))
	if lines := b.PageOf(statetest.Streaks, 0, 0).Lines; len(lines) != 1 || lines[0].Figure != 2 {
		b.T.Errorf("the board is %v", lines)
	}
	b.Must(b.Erase(b.T.Context(), b.By(1)))
	b.Must(b.DB.Transact(b.T.Context(), publishLate, late.Keys()...))
	if b.Pass(-24 * time.Hour); b.PageOf(statetest.Streaks, 0, 0).Total != 0 {
		b.T.Error("a deleted player came back")
	}
}

func recordSetBack(b *statetest.Rig) {
	if where := b.Options.Redis; len(where.Cluster)+len(where.Sentinels) == 0 {
		b.T.Skip("one master loses a record and its rows together")
	}
	b.Win(1)
	before := b.Stored("player:1")
	b.Pass(24 * time.Hour)
	b.Must(b.Settle(b.T.Context(), b.Now))
	b.Win(1)
	b.Put("player:1", before)
	b.Pass(statetest.ConfirmAfter)
	b.Must(b.Settle(b.T.Context(), b.Now))
	if lines := b.PageOf(statetest.Streaks, 0, 0).Lines; len(lines) != 1 || lines[0].Figure != 1 {
		b.T.Errorf("the board is %v", lines)
	}
}

func acrossBuckets(b *statetest.Rig) {
	ctx, duel := b.T.Context(), b.WinDuel(1, 2)
	b.Queue(store.JobOf(countJob, duel.ID), b.Now)
	b.Must(b.Settle(ctx, b.Now))
	duels, loser := player.Ranking{Measure: player.ByDuelsWon}, b.Record(2)
	if lines := b.PageOf(duels, 0, 0).Lines; loser.Memory.Lost != 1 || len(lines) != 1 || lines[0].Figure != 1 {
		b.T.Fatalf("the duel counts as %v and %+v", lines, loser)
	}
	if b.Must(b.Erase(ctx, b.By(1))); b.PageOf(duels, 0, 0).Total != 0 {
		b.T.Error("a deleted player is still listed")
	}
}

func duelCountedLate(b *statetest.Rig) {
	ctx := b.T.Context()
	_, err := b.Guess(ctx, b.By(1), player.Ref{}, "soare")
	b.Must(err)
	today := player.Ranking{Measure: player.ByToday, Puzzle: wordle.English5, Date: b.Today()}
	ref := b.Invite(2, 1)
	b.Accept(1, ref)
	b.Pass(24 * time.Hour)
	b.Must(b.Settle(ctx, b.Now))
	b.Must(b.DB.Transact(ctx, func(t *store.Txn) error {
		duel := cards.Duels.Open(t, ref)
		duel.Phase, duel.Winner, duel.Table.Moves = memory.Finished, 1, duel.Table.Size().Pairs()
		cards.Duels.Change(b.Games, t, ref, duel, duel.Touched)
		return nil
	}, store.Records[ids.Action, shared.Record[memory.Duel]]{Kind: &cards.Duels.Kind}.At(ref.ID).Key))
	b.Must(b.Settle(ctx, b.Now))
	if lost, won := b.PageOf(today, 0, 0).Total, b.PageOf(player.Ranking{Measure: player.ByDuelsWon}, 0, 0).Total; lost != 1 || won != 1 {
		b.T.Errorf("%d abandoned games and %d won duels are listed", lost, won)
	}
}
