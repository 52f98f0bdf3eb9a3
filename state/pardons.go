package state

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// An outage is a gap in the heartbeat that every process writes. A process judges by its host's
// clock whether it has kept beating, so neither a quiet day nor a day that the demo skips is one.

const (
	// BeatEvery is how often a process that is answering should call [Store.Beat].
	BeatEvery = time.Minute
	// shortestOutage lets a beat be late, or lost.
	shortestOutage = 3 * BeatEvery
)

// Beating reports whether this process has written a heartbeat in the last few minutes.
func (s *Store) Beating() bool {
	last := s.lastBeat.Load()
	// The wall clock, since the monotonic one stands still while a host sleeps.
	return last != nil && time.Since(last.Round(0)).Abs() < shortestOutage
}

// Beat notes that the bot is answering at now. If no process has done so for some minutes,
// that was an outage, and the dates that it took from players break no streak.
// It fails unless every shard is being answered, by this process or another.
func (s *Store) Beat(ctx context.Context, now time.Time) error {
	if err := s.begin(ctx, checkTime(now)); err != nil {
		return err
	}
	if err := s.beatShards(ctx, now); err != nil {
		return err
	}
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := pulses.At(0).Open(t)
		if err == nil {
			r.Data = recordPulse(now, r.Data.outagesUpTo(now, !s.Beating()))
			r.Save(t, store.Stamp{})
		}
		return err
	}, pulses.At(0).Key)
	if err == nil {
		s.lastBeat.Store(new(time.Now()))
	}
	return err
}

// MissBeat notes that this process is not answering, so that a gap since the latest beat counts as an outage.
func (s *Store) MissBeat() { s.lastBeat.Store(nil) }

// beatShards notes that this process's shards are answered at now, and fails if any other is not.
func (s *Store) beatShards(ctx context.Context, now time.Time) (silent error) {
	if len(s.shardIDs) == 0 {
		return nil
	}
	ref := shardPulses.At(0, strconv.Itoa(s.shardCount))
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := ref.Open(t)
		if err != nil {
			return err
		}
		for _, shard := range s.shardIDs {
			r.Data = with(r.Data, shard, store.MillisOf(now))
		}
		r.Save(t, store.Stamp{})
		silent = nil
		for shard := range s.shardCount {
			if now.Sub(r.Data[shard].Time()) >= shortestOutage {
				silent = fmt.Errorf("no process is answering shard %d", shard)
			}
		}
		return nil
	}, ref.Key)
	return cmp.Or(err, silent)
}

// outagesUpTo adds the outage that is under way, if this process is silent and so are all others.
func (r pulseRecord) outagesUpTo(now time.Time, silent bool) wordle.Outages {
	if !silent || r.Last == 0 || now.Sub(r.Last.Time()) < shortestOutage {
		return r.outages()
	}
	return r.outages().With(wordle.Outage{From: r.Last.Time(), To: now})
}

// outages counts one that no beat has ended yet, since a move or a sweep may come first.
func (s *Store) outages(ctx context.Context, now time.Time) (wordle.Outages, error) {
	// A beat after this is in the record by the time that Beating says so.
	silent := s.beats && !s.Beating()
	r, err := pulses.At(0).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return r.Data.outagesUpTo(now, silent), nil
}

// supply tells on which dates a server's own puzzle had no word.
func (s *Store) supply(ctx context.Context, serverID uint64) (supply wordle.Supply, err error) {
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		library, err := libraries.At(serverID).Open(t)
		if err != nil {
			return err
		}
		server, err := servers.At(serverID).Open(t)
		if err != nil {
			return err
		}
		noted, err := wordlessDates.At(serverID).Open(t)
		// While its language is removed, its words may be impossible to type.
		if _, installed := s.languages.Find(server.Data.Language); err == nil && installed {
			supply = noted.Data.supply(server.Data, library.Data.library())
		}
		return err
	}, libraries.At(serverID).Key, servers.At(serverID).Key, wordlessDates.At(serverID).Key)
	return supply, err
}

func (r wordlessRecord) supply(server serverRecord, library wordle.Library) wordle.Supply {
	return wordle.Wordless(r).Of(library, server.DaysOff, server.Pins)
}

// noteWordless comes with an edit of the library or of the days off, and takes both as they were.
func (s *Store) noteWordless(t *store.Txn, action Action, server serverRecord, library wordle.Library) error {
	noted, err := wordlessDates.At(action.Server).Open(t)
	if err != nil || action.At.IsZero() {
		return err
	}
	zone, err := s.zoneOf(server)
	if err == nil {
		noted.Data = wordlessRecord(noted.Data.supply(server, library).BeforeEdit(calendar.DateOf(action.At, zone)))
		noted.Save(t, store.Stamp{})
	}
	return err
}
