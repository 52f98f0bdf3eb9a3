package state_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/retention"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/core"
	"tilebot/state/reminders"
	"tilebot/state/setups"
)

// The IDs of these servers are in no time or date, so that a search for one finds nothing else.
const leaver, otherServer = 987654321098765, 123456789012345

// The players of a server that is deleted, each of whom names it in another way.
const (
	regular = iota + 1
	onlooker
	hiddenOne
	longGone
	archivist
)

func furnishLeaver(b *statetest.Rig) {
	ctx := b.T.Context()
	_, err := b.Edit(b.In(leaver, regular), func(l *wordle.Library) error {
		return errors.Join(l.Add(wordle.Entry{Word: "dna", Note: wordle.Note{Hint: "A helix"}}), l.Add(wordle.Entry{Word: "rna"}))
	})
	b.Must(err)
	b.Must(b.SaveDeck(ctx, b.In(leaver, regular), statetest.LetterDeck("Letters"), 0))
	b.WinAs(b.In(leaver, longGone), wordle.ServerWords)
	b.Pass(5 * statetest.Day)
	// Only their history will have this game.
	b.WinAs(b.In(otherServer, archivist), wordle.English5)
	board, err := b.OpenArchive(ctx, b.In(leaver, archivist), wordle.ServerWords, -5)
	b.Must(err)
	_, err = b.Guess(ctx, b.In(leaver, archivist), board.Ref, board.Game.Answer)
	b.Must(err)
	b.Pass(200 * statetest.Day)
	for _, playerID := range []ids.Player{longGone, archivist} {
		b.WinAs(b.In(otherServer, playerID), wordle.English5)
	}
	for date := calendar.Date(-3); date > -6; date-- {
		_, err := b.OpenArchive(ctx, b.In(otherServer, archivist), wordle.English5, date)
		b.Must(err)
	}
	_, err = b.SetUp(ctx, b.In(leaver, regular), setups.Setup{Zone: "Asia/Tokyo", Channel: statetest.Channel, Champion: 5})
	b.Must(err)
	for _, puzzle := range []wordle.Puzzle{wordle.English5, wordle.ServerWords} {
		b.WinAs(b.In(leaver, regular), puzzle)
		b.WinAs(b.In(leaver, hiddenOne), puzzle)
	}
	b.WinAs(b.In(otherServer, regular), wordle.English6)
	_, err = b.Visit(ctx, b.In(leaver, onlooker), nil)
	b.Must(err)
	_, err = b.Hide(ctx, b.In(leaver, regular), hiddenOne)
	b.Must(err)
	b.SweepAll()
}

func serverDeletedWhole(b *statetest.Rig) {
	furnishLeaver(b)
	var kinds []string
	for _, name := range b.Traces(leaver) {
		kinds = append(kinds, strings.Split(name, ":")[0])
	}
	statetest.WantSame(b.T, "kinds that name the server", strings.Fields("answers board calls crown days deck decks hidden history lapses library member notes player reviews server unlisted used wordless"), slices.Compact(kinds))

	b.ReviewServers(2*statetest.Day, leaver)
	b.Pass(30 * statetest.Day)
	b.SweepAll()
	for _, playerID := range []ids.Player{regular, longGone, archivist} {
		b.WinAs(b.In(otherServer, playerID), wordle.English6)
	}
	b.SweepAll()
	elsewhere := b.Traces(otherServer)
	b.WantDeleted("after 30 days", b.ReviewServers(0, leaver), leaver)
	b.Reopen()
	// On a cluster, the purge and then the tidying up after it are each confirmed in turn.
	b.SweepAll()
	b.SweepAll()
	b.WantNoTrace(leaver)
	statetest.WantSame(b.T, "keys of another server", elsewhere, b.Traces(otherServer))

	// Neither a late review by another process, nor its players' games elsewhere, bring it back.
	_, err := b.Review(b.ServerReviews(statetest.KeepServers), leaver, core.Gone, b.Now)
	b.Must(err)
	for playerID := ids.Player(regular); playerID <= archivist; playerID++ {
		b.WinAs(b.In(otherServer, playerID), wordle.English5)
	}
	b.SweepAll()
	b.WantNoTrace(leaver)
	p, err := b.Player(b.T.Context(), regular, b.Now)
	if b.Must(err); p.Home != otherServer || len(p.Dailies[player.Series{Puzzle: wordle.English5}].Stats.Recent) != 2 {
		b.T.Errorf("a player of the deleted server is left as %+v", p)
	}
}

func playerDeletedWhole(b *statetest.Rig) {
	const absentee = 555444333222111
	ctx := b.T.Context()
	b.WinAs(b.In(otherServer, 1), wordle.English5)
	b.Pass(9 * statetest.Day)
	b.WinAs(b.In(otherServer, absentee), wordle.English5)
	b.WinAs(b.In(leaver, absentee), wordle.English6)
	for date := calendar.Date(-3); date > -7; date-- {
		board, err := b.OpenArchive(ctx, b.By(absentee), wordle.English5, date)
		b.Must(err)
		_, err = b.Guess(ctx, b.By(absentee), board.Ref, board.Game.Answer)
		b.Must(err)
	}
	_, err := b.SetReminder(ctx, b.By(absentee), reminders.Wish{Channel: statetest.Channel, Hour: 9})
	b.Must(errors.Join(err, b.SetLanguage(ctx, b.By(absentee), "de")))
	duel := b.Invite(1, absentee)
	b.Accept(absentee, duel)
	b.ClearDuel(absentee, duel)

	b.WantDeleted("after half a year", b.ReviewPlayers(180*statetest.Day))
	b.SweepAll()
	for _, k := range b.Keys() {
		if name := "p" + fmt.Sprint(absentee); strings.Contains(string(k.Record), name) {
			b.T.Errorf("%s still has the name of a player who left long ago", k.Name())
		}
	}
	err = b.Listen(ctx, b.By(1))
	b.Must(err)
	b.WantDeleted("just under two years after the last use", b.ReviewPlayers(549*statetest.Day))
	b.WantDeleted("just over", b.ReviewPlayers(8*statetest.Day), absentee)
	b.SweepAll()
	b.WantReminded(0)
	b.WantNoTrace(absentee)
}

func useRacesWithDeletion(b *statetest.Rig) {
	ctx := b.T.Context()
	const owners = 20
	own := func(n uint64) core.Action { return b.In(ids.Server(n), ids.Player(n)) }
	for n := range uint64(owners) {
		b.WinAs(own(n+1), wordle.English5)
		_, err := b.Review(b.ServerReviews(statetest.KeepServers), n+1, core.Gone, b.Now)
		b.Must(err)
	}
	b.Pass(statetest.KeepPlayers + retention.Players.Every)
	b.Answer()
	var racers errgroup.Group
	for n := range uint64(owners) {
		racers.Go(func() error {
			_, err := b.Guess(ctx, own(n+1), player.Ref{}, "soare")
			if err == nil {
				_, err = b.SetUp(ctx, own(n+1), setups.Setup{Puzzle: wordle.English6})
			}
			return err
		})
		racers.Go(func() error {
			_, errServer := b.Review(b.ServerReviews(statetest.KeepServers), n+1, core.Gone, b.Now)
			_, errPlayer := b.Review(b.PlayerReviews(statetest.KeepPlayers), n+1, core.Gone, b.Now)
			return errors.Join(errServer, errPlayer)
		})
	}
	b.Must(racers.Wait())
	b.SweepAll()
	for n := range uint64(owners) {
		p, errPlayer := b.Player(ctx, ids.Player(n+1), b.Now)
		server, errServer := b.Server(ctx, ids.Server(n+1))
		b.Must(errors.Join(errPlayer, errServer))
		if game := p.Dailies[player.Series{Puzzle: wordle.English5}].Game; !slices.Equal(game.Guesses, []string{"soare"}) || p.Servers[server.ID].Seen != b.Today() || server.Puzzle != wordle.English6 {
			b.T.Errorf("what was acknowledged is lost: %+v in %+v, and %+v", game, p.Servers, server)
		}
	}
}
