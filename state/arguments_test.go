package state_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/libraries"
	"tilebot/state/setups"
)

func TestBadArgumentsAreRefusedAndChangeNothing(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	ctx, before, never := t.Context(), b.Keys(), time.Time{}
	noID, noTime, noPlayer, noServer := b.By(1), b.By(1), b.By(0), b.In(0, 1)
	noID.ID, noTime.At = 0, never
	page := func(ranking player.Ranking, number int, at time.Time) error {
		return statetest.ErrorOf(b.Page(ctx, state.PageRequest{Scope: statetest.Server, Ranking: ranking, Number: number, At: at}))
	}
	setUp := func(change setups.Setup) error { return statetest.ErrorOf(b.SetUp(ctx, b.By(1), change)) }
	setWords := func(words ...wordle.Entry) error {
		return statetest.ErrorOf(b.Edit(b.By(1), func(l *wordle.Library) error { *l = words; return nil }))
	}
	tooMany := make(wordle.Library, wordle.LibrarySize+1)
	for i := range tooMany {
		tooMany[i].Word = string([]rune{'w', 'a' + rune(i/26/26), 'a' + rune(i/26%26), 'a' + rune(i%26)})
	}
	crane, triplets := wordle.Game{Answer: "crane"}, statetest.Unshuffled()
	triplets.Table.Faces[0] = 1

	for i, c := range []struct {
		err  error
		says string
	}{
		{page(statetest.Streaks, -1, b.Now), "Number"},
		{page(statetest.Streaks, 0, never), "PageRequest.At"},
		{page(player.Ranking{Measure: "luck"}, 0, b.Now), "measure"},
		{page(player.Ranking{Measure: player.ByStreak}, 0, b.Now), "puzzle"},
		{page(player.Ranking{Measure: player.ByDuelsWon, Puzzle: wordle.English5}, 0, b.Now), "without a puzzle"},
		{page(player.Ranking{Measure: player.ByToday, Puzzle: wordle.English5}, 0, b.Now), "Ranking.Date"},
		{setUp(setups.Setup{Puzzle: "xx9"}), "puzzle"},
		{setUp(setups.Setup{Zone: "Mars/Olympus"}), "time zone"},
		{setUp(setups.Setup{Hour: new(24)}), "hour"},
		{setUp(setups.Setup{Hour: new(-1)}), "hour"},
		{statetest.ErrorOf(b.SetUp(ctx, noServer, setups.Setup{})), "Action.Server"},
		{statetest.ErrorOf(b.Visit(ctx, noPlayer, nil)), "Action.Player"},
		{statetest.ErrorOf(b.OpenBoard(ctx, noTime, wordle.English5)), "Action.At"},
		{statetest.ErrorOf(b.StartDaily(ctx, noTime, []string{"fruit"})), "Action.At"},
		{statetest.ErrorOf(b.SetChallenge(ctx, noTime, crane)), "Action.At"},
		{statetest.ErrorOf(b.SetUp(ctx, noTime, setups.Setup{Channel: 70})), "Action.At"},
		{statetest.ErrorOf(b.Visit(ctx, b.By(1), func(s *player.Settings) { s.Tiles = "neon" })), "tiles"},
		{statetest.ErrorOf(b.Visit(ctx, b.By(1), func(s *player.Settings) { s.Zone = "Mars/Olympus" })), "time zone"},
		{b.Erase(ctx, noPlayer), "Action.Player"},
		{statetest.ErrorOf(b.Hide(ctx, noServer, 2)), "Action.Server"},
		{statetest.ErrorOf(b.Hide(ctx, b.By(1), 0)), "a player"},
		{statetest.ErrorOf(b.OpenBoard(ctx, b.By(1), "xx9")), "puzzle"},
		{statetest.ErrorOf(b.Guess(ctx, b.By(1), player.Ref{Mode: 9}, "crane")), "kind of board"},
		{statetest.ErrorOf(b.Guess(ctx, b.By(1), player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: "xx9"}}, "crane")), "puzzle"},
		{statetest.ErrorOf(b.StartPractice(ctx, b.By(1), wordle.Game{}, player.PracticeWish{})), "letters"},
		{statetest.ErrorOf(b.StartPractice(ctx, noID, crane, player.PracticeWish{})), "Action.ID"},
		{statetest.ErrorOf(b.SetChallenge(ctx, b.By(1), wordle.Game{Answer: "KIWI"})), "lower-case"},
		{statetest.ErrorOf(b.SetChallenge(ctx, noID, crane)), "Action.ID"},
		{statetest.ErrorOf(b.TakeChallenge(ctx, noPlayer, 1, boards.Post{})), "Action.Player"},
		{setWords(wordle.Entry{Word: "two words"}), "letters"},
		{setWords(wordle.Entry{Word: "otter"}, wordle.Entry{Word: "badger"}), "alphabetical"},
		{setWords(wordle.Entry{Word: "badger", Date: 9}, wordle.Entry{Word: "otter", Date: 9}), "each date"},
		{setWords(tooMany...), "no more words"},
		{b.HoldFile(ctx, b.By(1), libraries.File{Data: make([]byte, libraries.MostFileBytes+1)}), "1 MiB"},
		{statetest.ErrorOf(b.StartSolo(ctx, b.By(1), memory.Deal{}, memory.Wish{})), "known size"},
		{statetest.ErrorOf(b.StartSolo(ctx, b.By(1), triplets, memory.Wish{})), "whole deal"},
		{statetest.ErrorOf(b.Restart(ctx, noID, memory.Button{}, true)), "Action.ID"},
		{statetest.ErrorOf(b.StartDaily(ctx, b.By(1), nil)), "theme"},
		{statetest.ErrorOf(b.FlipSolo(ctx, b.By(1), cards.Flip{MissShows: -1})), "MissShows"},
		{statetest.ErrorOf(b.Claim(ctx, 0, false)), "app"},
		{statetest.ErrorOf(b.Claim(ctx, 0, true)), "app"},
	} {
		if !errors.Is(c.err, core.ErrInvalid) || !strings.Contains(c.err.Error(), c.says) {
			t.Errorf("call %d gave %v, want a refusal with %q", i, c.err, c.says)
		}
	}
	statetest.WantSame(t, "keys", before, b.Keys())

	if last := b.PageOf(statetest.Streaks, math.MaxInt, 0); len(last.Lines) != 1 {
		t.Errorf("a page far past the end is %+v", last)
	}
	if _, err := state.Open(ctx, state.Options{}); err == nil || !strings.Contains(err.Error(), "data directory") {
		t.Errorf("a store with no place gave %v", err)
	}
}
