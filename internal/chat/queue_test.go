package chat

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tilebot/internal/game/ids"
)

func TestAQueueRunsOneAtATimeAndTellsTheExcessToWait(t *testing.T) {
	for name, c := range map[string]struct {
		players, each int
		takes         time.Duration
		done          int64
	}{
		"one player's flood": {1, 20, time.Millisecond, placesPerPlayer},
		"a crowd":            {100, 1, time.Millisecond, placesInQueue},
		"slow work":          {10, 1, 2 * time.Second, 3},
	} {
		synctest.Test(t, func(t *testing.T) {
			q := NewQueue()
			var running, done, refused atomic.Int64
			work := func() (Reply, error) {
				if running.Add(1) > 1 {
					t.Errorf("%s: two run at once", name)
				}
				time.Sleep(c.takes)
				running.Add(-1)
				done.Add(1)
				return Acknowledge(), t.Context().Err()
			}
			for i := range c.players * c.each {
				go func() {
					if _, err := q.InTurn(t.Context(), ids.Player(i%c.players), work); errors.Is(err, errQueueFull) {
						refused.Add(1)
					}
				}()
			}
			time.Sleep(time.Minute)
			if done.Load() != c.done || done.Load()+refused.Load() != int64(c.players*c.each) {
				t.Errorf("%s: %d done and %d refused, want %d done", name, done.Load(), refused.Load(), c.done)
			}
			if _, err := q.InTurn(t.Context(), 0, work); err != nil {
				t.Errorf("%s: afterwards: %v", name, err)
			}
		})
	}
}
