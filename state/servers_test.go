package state_test

import (
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/testkit/statetest"
	"tilebot/state"
)

func visitIn(b *statetest.Rig, server ids.Server, id ids.Player) {
	b.T.Helper()
	b.Must(statetest.ErrorOf(b.Visit(b.T.Context(), b.In(server, id), nil)))
	b.DB.AwaitBackground()
}

func streaksIn(b *statetest.Rig, server ids.Server) int {
	b.T.Helper()
	page, err := b.Page(b.T.Context(), state.PageRequest{Scope: server, Ranking: statetest.Streaks, At: b.Now})
	b.Must(err)
	return page.Total
}

func listedInFewServers(b *statetest.Rig) {
	// This one has the highest ID, but is used a day before the rest.
	const stalest = 5000
	visitIn(b, stalest, 1)
	b.Pass(24 * time.Hour)
	b.Win(1)
	b.DB.AwaitBackground()
	for server := range ids.Server(player.MostServers - 2) {
		visitIn(b, 1000+server, 1)
	}
	if streaksIn(b, stalest) != 1 {
		b.T.Fatal("a server within the limit lost the player")
	}
	// This one has the lowest, and is used last.
	visitIn(b, 1, 1)
	if stale, latest, other := streaksIn(b, stalest), streaksIn(b, 1), streaksIn(b, statetest.Server); stale != 0 || latest != 1 || other != 1 {
		b.T.Errorf("past the limit, the stalest server lists %d, the latest %d and another %d", stale, latest, other)
	}
	visitIn(b, stalest, 1)
	visitIn(b, 1, 1)
	if stale, latest := streaksIn(b, stalest), streaksIn(b, 1); stale != 1 || latest != 1 {
		b.T.Errorf("on coming back, the two servers list %d and %d", stale, latest)
	}
}

func winElsewhere(b *statetest.Rig) {
	const here, elsewhere = statetest.Server, statetest.Server + 1
	ctx := b.T.Context()
	visitIn(b, elsewhere, 1)
	if b.Win(1); streaksIn(b, here) != 1 {
		b.T.Fatal("at the reply, the win is not listed where it was made")
	}
	if b.DB.AwaitBackground(); streaksIn(b, elsewhere) != 1 {
		b.T.Fatal("the other server was left to a sweep")
	}
	visitIn(b, elsewhere, 2)
	winWithoutRows(b, 2)
	if b.Must(b.Settle(ctx, b.Now)); streaksIn(b, elsewhere) != 2 {
		b.T.Fatal("after a crash, a sweep did not reach the other server")
	}
	for server := range ids.Server(player.MostServers - 2) {
		visitIn(b, 1000+server, 2)
	}
	visitIn(b, 2000, 2)
	if listed := streaksIn(b, here) + streaksIn(b, elsewhere); listed != 3 {
		b.T.Errorf("after a visit to one server too many, the two stalest list %d", listed)
	}
	before := streaksIn(b, elsewhere)
	if b.Must(b.Erase(ctx, b.By(1))); streaksIn(b, elsewhere) != before-1 {
		b.T.Error("a deletion was reported before it had reached every server")
	}
}
