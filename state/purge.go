package state

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// A server is deleted in two steps. One transaction removes its own records, so that a use comes
// wholly before it or wholly after. A job then goes through its roll, which lists every player
// whose record names it. Their rows go as they always do, by being derived anew.

func rollOf(server uint64) store.Key {
	return leaderboards.At(server, leaderboardName(player.Ranking{Measure: player.OnRoll}))
}

// eraseServer is the first step.
func (s *Store) eraseServer(t *store.Txn, serverID uint64, now time.Time) error {
	hidden, err := hiddenLists.At(serverID).Open(t)
	if err != nil {
		return err
	}
	for _, member := range convertIDs[uint64](hidden.Data) {
		t.Delete(hiddenMarks.At(serverID, decimal(member)).Key)
		// A hidden member is on no leaderboard, and the second step must find them too.
		t.Add(rollOf(serverID), decimal(member), scoreOf(player.BareRoll))
	}
	listed, err := deckLists.At(serverID).Open(t)
	if err != nil {
		return err
	}
	for _, deck := range listed.Data {
		t.Delete(deckAt(serverID, deck.Name).Key)
	}
	server, err := servers.At(serverID).Open(t)
	if err != nil {
		return err
	}
	today := calendar.DateOf(now, time.UTC)
	if since := server.Data.Span.Since; since != 0 {
		for month := since.Month(); month <= (today + 1).Month(); month++ {
			t.Delete(answersOf(player.SeriesOf(wordle.ServerWords, serverID), month.Last()).Key)
		}
	}
	t.Drop(recapJob(serverID))
	t.Drop(crownJob(serverID))
	t.Queue(store.Job{Kind: jobPurge, Owner: serverID, Detail: strconv.Itoa(int(today))}, now)
	return s.eraseBare(t, serverID)
}

// eraseBare deletes the records that are keyed by a server alone, and its leaderboards' lists of
// shelves. Those outlast the rows, and without them no row shows.
func (s *Store) eraseBare(t *store.Txn, serverID uint64) error {
	played, err := days.At(serverID).Open(t)
	if err != nil {
		return err
	}
	// It may have played in a language that has been removed since.
	for _, name := range leaderboardNames(slices.AppendSeq(wordle.Puzzles(s.languages), maps.Keys(played.Data))) {
		t.Delete(shelfLists.At(serverID, name))
	}
	t.EraseReviewed(serverHolder().job(serverID))
	return nil
}

// purgeServer is the second step. The job's detail is the date of the first.
func (s *Store) purgeServer(ctx context.Context, job store.Job, now time.Time) error {
	deletedOn, err := strconv.Atoi(job.Detail)
	if err != nil {
		return fmt.Errorf("job %s is damaged", job)
	}
	roll, err := s.db.Members(ctx, rollOf(job.Owner), 0)
	if err != nil {
		return err
	}
	group, each := errgroup.WithContext(ctx)
	group.SetLimit(deriveAtOnce)
	for _, row := range roll {
		playerID, _ := strconv.ParseUint(row.Name, 10, 64)
		group.Go(func() error { return s.forgetServer(each, playerID, job.Owner, calendar.Date(deletedOn), now) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.db.Transact(ctx, func(t *store.Txn) error {
		t.Drop(job)
		use, err := serverUses.At(job.Owner).Open(t)
		if err != nil || use.Data.Until != 0 {
			// It has been used since, and what it has now is new.
			return err
		}
		// Rows that were written meanwhile may have left something.
		t.Delete(rollOf(job.Owner))
		return s.eraseBare(t, job.Owner)
	}, serverUses.At(job.Owner).Key)
}

// forgetServer takes a server out of a player's records, unless they have used it since it was deleted.
func (s *Store) forgetServer(ctx context.Context, playerID, serverID uint64, deletedOn calendar.Date, now time.Time) error {
	var job store.Job
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		p, err := openProfile(t, playerID)
		if err != nil {
			return err
		}
		past, err := histories.At(playerID).Open(t)
		if err != nil {
			return err
		}
		if slices.Contains(p.Named(), serverID) && p.Servers[serverID].Seen < deletedOn {
			history := past.Data.history()
			p.ForgetServer(serverID, history)
			if past.Data = recordHistory(history); past.Exists() {
				past.Save(t, store.Stamp{})
			}
			p.save(t, Action{At: now})
		}
		job = rowsJob(playerID, p.record.Revision)
		return nil
	}, players.At(playerID).Key, histories.At(playerID).Key)
	if err != nil {
		return err
	}
	return s.deriveRows(ctx, job, now)
}
