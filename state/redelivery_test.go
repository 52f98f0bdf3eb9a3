package state_test

import (
	"errors"
	"strings"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/boards"
	"tilebot/state/core"
	"tilebot/state/libraries"
	"tilebot/state/setups"
)

func idleActionRedelivered(b *statetest.Rig) {
	ctx := b.T.Context()
	setHard := func(action core.Action, hard bool) bool {
		visitor, err := b.Visit(ctx, action, func(s *player.Settings) { s.Hard = hard })
		b.Must(err)
		return visitor.Settings.Hard
	}
	setHard(b.By(1), false)
	idle := b.By(1)
	setHard(idle, false)
	if setHard(b.By(1), true); !setHard(idle, false) {
		b.T.Error("a player's later setting was undone")
	}

	setPuzzle := func(action core.Action, puzzle wordle.Puzzle) wordle.Puzzle {
		server, err := b.SetUp(ctx, action, setups.Setup{Puzzle: puzzle})
		b.Must(err)
		return server.Puzzle
	}
	setPuzzle(b.By(1), wordle.English5)
	idle = b.By(1)
	setPuzzle(idle, wordle.English5)
	if setPuzzle(b.By(1), wordle.English6); setPuzzle(idle, wordle.English5) != wordle.English6 {
		b.T.Error("a server's later setting was undone")
	}
}

func idleEditRedelivered(b *statetest.Rig) {
	add := func(l *wordle.Library) error { l.Merge([]wordle.Entry{{Word: "planet"}}); return nil }
	remove := func(l *wordle.Library) error { return l.Remove("planet") }
	edit := func(action core.Action, edit func(*wordle.Library) error) libraries.Library {
		library, err := b.Edit(action, edit)
		if !errors.Is(err, wordle.ErrWordGone) {
			b.Must(err)
		}
		return library
	}
	refused, idle := b.By(1), b.By(1)
	edit(refused, remove)
	added := edit(b.By(1), add)
	if len(edit(refused, remove).Words) != 1 {
		b.T.Error("a refused removal took a word that was added later")
	}
	if edit(idle, add).Revision != added.Revision {
		b.T.Error("an edit that changed nothing would void another admin's confirmation")
	}
	if edit(b.By(1), remove); len(edit(idle, add).Words) != 0 {
		b.T.Error("a word that was removed later came back")
	}
}

func redeliveredAfterErasure(b *statetest.Rig) {
	ctx := b.T.Context()
	for _, later := range []time.Duration{0, time.Second, time.Hour} {
		set, neverSeen := b.By(1), b.By(1)
		_, err := b.SetChallenge(ctx, set, wordle.Game{Answer: "kiwi"})
		b.Must(err)
		b.Pass(later)
		b.Must(b.Erase(ctx, b.By(1)))

		_, _ = b.SetChallenge(ctx, set, wordle.Game{Answer: "kiwi"})
		if later > 0 {
			_, _ = b.Visit(ctx, neverSeen, nil)
		}
		_, err = b.Challenge(ctx, set.ID, b.Now)
		stored := b.Stored("challenge:"+set.ID.Text()) + b.Stored("player:1")
		if !errors.Is(err, player.ErrBoardGone) || strings.Contains(stored, "kiwi") || strings.Contains(stored, `"`+set.Name+`"`) {
			b.T.Errorf("after a deletion %s later, the challenge gives %v, and the store has %s", later, err, stored)
		}
	}
}

func manyActionsRedelivered(b *statetest.Rig) {
	ctx := b.T.Context()
	first := b.By(1)
	_, err := b.Visit(ctx, first, func(s *player.Settings) { s.Hard = true })
	b.Must(err)
	for range 400 {
		b.Pass(time.Second)
		_, err := b.Visit(ctx, b.By(1), func(s *player.Settings) { s.Hard = false })
		b.Must(err)
	}
	visitor, err := b.Visit(ctx, first, func(s *player.Settings) { s.Hard = true })
	if size := len(b.Stored("player:1")); err != nil || visitor.Settings.Hard || size > 2500 {
		b.T.Errorf("the record has %d bytes and %+v: %v", size, visitor.Settings, err)
	}
}

func marksOutlastWhatTheyGuard(b *statetest.Rig) {
	ctx := b.T.Context()
	keptFor := func(playerID ids.Player) time.Duration {
		b.Must(b.Erase(ctx, b.By(playerID)))
		// A cluster confirms the rows before it lets the record expire.
		for range 2 {
			b.Must(b.Settle(ctx, b.Now.Add(2*statetest.ConfirmAfter)))
		}
		return b.Life("player:" + playerID.Text()).Round(time.Hour)
	}
	if b.Win(1); keptFor(1) != 50*time.Hour {
		b.T.Errorf("a date lasts 50 hours, and its mark %s", keptFor(1))
	}
	challenge, err := b.SetChallenge(ctx, b.By(2), wordle.Game{Answer: "kiwi"})
	b.Must(err)
	board, err := b.TakeChallenge(ctx, b.By(3), challenge.ID, boards.Post{})
	b.Must(err)
	_, err = b.Guess(ctx, b.By(3), board.Ref, "plum")
	if b.Must(err); keptFor(3) != player.ChallengeLasts {
		b.T.Errorf("a challenge lasts a week, and its mark %s", keptFor(3))
	}
}
