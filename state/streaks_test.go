package state_test

import (
	"errors"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/core"
	"tilebot/state/reminders"
)

func outagePardoned(b *statetest.Rig) {
	ctx := b.T.Context()
	b.Options.Beats = true
	b.Reopen()
	for _, playerID := range []ids.Player{1, 2, 3} {
		b.Win(playerID)
	}
	b.Pass(statetest.Day)
	_, err := b.Guess(ctx, b.By(3), player.Ref{}, "soare")
	b.Must(errors.Join(err, b.Beat(ctx, b.Now)))

	b.Pass(2 * statetest.Day)
	b.Reopen()
	// One player is back before the first beat and the first sweep.
	b.Win(1)
	b.Must(b.Beat(ctx, b.Now))
	b.WantStreaks(2, 1, 1)
	if board, err := b.OpenBoard(ctx, b.By(3), wordle.English5); err != nil || len(board.Losses) != 1 || !board.Losses[0].Forgiven {
		b.T.Errorf("the game that was cut off is told as %+v: %v", board.Losses, err)
	}

	// A clock that jumps under a process which keeps beating is no outage.
	b.Pass(statetest.Day)
	b.Win(1)
	b.Pass(statetest.Day)
	b.Must(b.Beat(ctx, b.Now))
	b.WantStreaks(3)
}

func reminderClaimedOnce(b *statetest.Rig) {
	ctx := b.T.Context()
	for playerID := range ids.Player(4) {
		b.Win(playerID + 1)
		_, err := b.SetReminder(ctx, b.By(playerID+1), reminders.Wish{Channel: 50, Hour: 20})
		b.Must(err)
	}
	b.WantReminded(8 * time.Hour)
	b.Pass(16 * time.Hour)
	b.Win(2)
	b.Must(b.Erase(ctx, b.By(3)))
	_, err := b.SetReminder(ctx, b.By(4), reminders.Wish{Off: true})
	b.Must(err)

	copied := b.Copy()
	copied.WantReminded(8*time.Hour, 1)

	b.WantReminded(8*time.Hour - time.Second)
	dm := b.WantReminded(time.Second, 1)[0]
	statetest.WantSame(b.T, "stakes", []player.Stake{{Series: player.Series{Puzzle: wordle.English5}, Streak: 1}}, dm.Stakes)
	statetest.Settle(b, b.DMs(), dm, core.Retry)
	b.WantReminded(time.Minute, 1)
	_, err = b.SetReminder(ctx, b.By(1), reminders.Wish{Channel: 50, Hour: 21})
	b.Must(err)
	b.WantReminded(time.Hour)

	// The bot is down from before the next day's hour until after its midnight.
	b.WantReminded(28 * time.Hour)
	b.WantReminded(20*time.Hour, 1, 2)
	b.WantReminded(statetest.Day, 2)
	b.WantReminded(statetest.Day)
}
