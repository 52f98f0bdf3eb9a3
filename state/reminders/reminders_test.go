package reminders_test

import (
	"errors"
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/reminders"
	"tilebot/state/setups"
)

func TestAReminderFollowsItsPlayersZone(t *testing.T) {
	b := statetest.New(t)
	b.Win(1)
	_, err := b.SetReminder(t.Context(), b.By(1), reminders.Wish{Channel: 50, Hour: 20})
	b.Must(err)
	b.WantReminded(13 * time.Hour)
	_, err = b.SetUp(t.Context(), b.By(9), setups.Setup{Zone: "Asia/Tokyo"})
	b.Must(errors.Join(err, b.Settle(t.Context(), b.Now)))
	b.WantReminded(0)
	b.WantReminded(10*time.Hour, 1)
}

func TestAReminderAtMidnightTellsWhatCanStillBeSaved(t *testing.T) {
	b := statetest.New(t)
	for _, playerID := range []ids.Player{1, 2} {
		b.Win(playerID)
	}
	b.Pass(35*time.Hour + 50*time.Minute)
	for _, playerID := range []ids.Player{1, 2} {
		_, err := b.SetReminder(t.Context(), b.By(playerID), reminders.Wish{Channel: 50})
		b.Must(err)
	}
	_, err := b.Guess(t.Context(), b.By(1), player.Ref{}, "soare")
	b.Must(err)
	for _, dm := range b.WantReminded(10*time.Minute, 1, 2) {
		want := map[ids.Player]player.Stake{1: {Streak: 1, Closes: b.Now.Add(30 * time.Minute)}}[dm.Player]
		if got := dm.Stakes[0]; got.Streak != want.Streak || !got.Closes.Equal(want.Closes) {
			t.Errorf("player %d is told %+v", dm.Player, got)
		}
	}
}
