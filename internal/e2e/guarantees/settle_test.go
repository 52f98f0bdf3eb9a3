package guarantees

import (
	"testing"
	"time"

	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

// The other tests rest on this: a leaderboard is read only once the jobs that are due have been run.
func TestALeaderboardIsSettledBeforeItIsRead(t *testing.T) {
	t.Parallel()
	wantSettled := func(t *testing.T, w *bottest.World) {
		ann, west := w.Player("ann"), w.Player("west")
		west.Do("wordle settings", "timezone", "America/New_York")
		ann.Guess(bottest.Misses(5, 1)[0])
		// Only a sweep counts her game, and the bot has not heard that the day is over.
		w.Discord.Advance(13 * time.Hour)
		bottest.Want(t, west.Do("wordle leaderboard", "by", "today"), "ann · X/6")
	}
	onEachStore(t, func(t *testing.T, store string) { wantSettled(t, serving(t, store)) })
	t.Run("in process", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t, noHistory)
		w.RunOnCue(redistest.Start(t).URL())
		wantSettled(t, w)
	})
}
