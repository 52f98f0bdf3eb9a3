package players_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"tilebot/internal/testkit/statetest"
	"tilebot/state"
)

// stalledLog holds up whoever writes to it, until released is done.
type stalledLog struct{ released context.Context }

func (l stalledLog) Write(line []byte) (int, error) {
	<-l.released.Done()
	return len(line), nil
}

func TestAReplyDoesNotWaitForAPlayersOtherServers(t *testing.T) {
	released, release := context.WithTimeout(t.Context(), time.Minute)
	defer release()
	b := statetest.With(t, state.Options{Log: slog.New(slog.NewTextHandler(stalledLog{released}, nil))})
	b.Must(statetest.ErrorOf(b.Visit(t.Context(), b.In(901, 1), nil)))
	// Whoever writes the rows there fails, and is held up as they log that.
	b.Put("member:901:1", "damaged")
	if b.Win(1); released.Err() != nil || b.PageOf(statetest.Streaks, 0, 0).Total != 1 {
		t.Error("the reply waited for another server, or not for its own")
	}
	release()
	b.Delete("member:901:1")
	b.Must(b.Settle(t.Context(), b.Now))
	page, err := b.Page(t.Context(), state.PageRequest{Scope: 901, Ranking: statetest.Streaks, At: b.Now})
	if err != nil || page.Total != 1 {
		t.Errorf("after a sweep, the other server lists %d: %v", page.Total, err)
	}
}
