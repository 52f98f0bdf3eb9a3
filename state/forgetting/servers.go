package forgetting

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/players"
	"tilebot/state/recaps"
	"tilebot/state/servers"
)

// A server is deleted in two steps. One transaction removes its own records, so that a use comes
// wholly before it or wholly after. A job then goes through its roster, which lists every player
// whose record names it, so nothing has to scan. Their rows go as they always do, by being derived anew.

// Schema has this package's kinds.
var Schema store.Schema

// purgeJob is the second step. Its detail is the date of the first.
var purgeJob = store.DeclareJob(&Schema, store.JobKind{Name: "purge", Exported: true})

// Runners returns how this package's jobs are run.
func (s Forgetting) Runners() store.Runners { return store.Runners{purgeJob: s.purge} }

// eraseServer is the first step.
func (s Forgetting) eraseServer(t *store.Txn, id ids.Server, now time.Time) {
	leaderboards.EraseHidden(t, id)
	cards.EraseDecks(t, id)
	today := calendar.DateOf(now, time.UTC)
	if since := servers.Records.At(id).Open(t).Data.Span.Since; since != 0 {
		for month := since.Month(); month <= (today + 1).Month(); month++ {
			t.Delete(core.Answers(player.SeriesOf(wordle.ServerWords, id), month).Key)
		}
	}
	t.Drop(store.JobOf(servers.RecapJob, id))
	t.Drop(store.JobOf(recaps.CrownJob, id))
	t.Queue(store.JobOf(purgeJob, id, strconv.Itoa(int(today))), now)
	s.EraseLeaderboards(t, id)
	t.EraseReviewed(store.JobOf(core.ServerReview, id))
}

func (s Forgetting) purge(ctx context.Context, job store.Job, now time.Time) error {
	deletedOn, err := strconv.Atoi(job.Detail)
	if err != nil {
		return fmt.Errorf("job %s is damaged", job)
	}
	r, server := s.DB.Reader(ctx), ids.Server(job.Owner)
	roster := leaderboards.Everyone(r, server, player.NeverPlayed.Ranking)
	r.Fail(store.Each(ctx, roster, func(ctx context.Context, id ids.Player) error {
		// A player who has used the server since it was deleted keeps it.
		history, forgets := players.Histories.At(id), false
		err := s.Change(ctx, id, core.Action{At: now}, func(t *store.Txn, p *players.Profile) bool {
			forgets = slices.Contains(p.Named(), server) && p.Servers[server].Seen < calendar.Date(deletedOn)
			if forgets {
				history.Change(t, func(past *player.History) { p.ForgetServer(server, *past) })
			}
			return forgets
		}, history.Key)
		if err != nil || forgets {
			return err
		}
		return s.WriteRows(ctx, id, now)
	}))
	if r.Err() != nil {
		return r.Err()
	}
	use := players.ServerUses.At(server)
	return s.DB.Transact(ctx, func(t *store.Txn) error {
		t.Drop(job)
		// If it has been used since, what it has now is new.
		// Otherwise rows that were written meanwhile may have left something.
		if use.Open(t).Data.Until.IsZero() {
			t.Delete(leaderboards.Roster(server))
			s.EraseLeaderboards(t, server)
			t.EraseReviewed(store.JobOf(core.ServerReview, server))
		}
		return nil
	}, use.Key)
}
