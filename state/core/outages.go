package core

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"tilebot/internal/game/streak"
	"tilebot/internal/store"
)

// An outage is a gap in the heartbeat that every process writes. A process judges by its host's
// clock whether it has kept beating, so neither a quiet day nor a day that the demo skips is one.

const (
	// BeatEvery is how often a process that is answering should call [Core.Beat].
	BeatEvery = time.Minute
	// shortestOutage lets a beat be late, or lost.
	shortestOutage = 3 * BeatEvery
)

// pulse has the latest heartbeat of any process, and the gaps between those before.
type pulse struct {
	Last    time.Time      `json:"last"`
	Outages streak.Outages `json:"outages,omitempty"`
}

// shardBeats has the latest heartbeat of each shard.
type shardBeats map[int]time.Time

var (
	pulses = store.Declare[uint64](&Schema, store.Kind[pulse]{Name: "pulse", Idle: true})
	// shardPulses are keyed by 0 and a count of shards.
	shardPulses = store.Declare[uint64](&Schema, store.Kind[shardBeats]{
		Name: "shards", Keep: 24 * time.Hour, Export: store.Never, Idle: true,
		Blank: func() shardBeats { return shardBeats{} },
	})
)

// Beating reports whether this process has written a heartbeat in the last few minutes.
func (c *Core) Beating() bool {
	last := c.lastBeat.Load()
	// The wall clock, since the monotonic one stands still while a host sleeps.
	return last != nil && time.Since(last.Round(0)).Abs() < shortestOutage
}

// Beat notes that the bot is answering at now. If no process has done so for some minutes,
// that was an outage, and the dates that it took from players break no streak.
// It fails unless every shard is being answered, by this process or another.
func (c *Core) Beat(ctx context.Context, now time.Time) error {
	if err := c.beatShards(ctx, now); err != nil {
		return err
	}
	_, err := pulses.At(0).Update(ctx, c.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[pulse]) error {
		r.Data = pulse{now, r.Data.outagesUpTo(now, !c.Beating())}
		return nil
	})
	if err == nil {
		c.lastBeat.Store(new(time.Now()))
	}
	return err
}

// MissBeat notes that this process is not answering, so that a gap since the latest beat counts as an outage.
func (c *Core) MissBeat() { c.lastBeat.Store(nil) }

// beatShards notes that this process's shards are answered at now, and fails if any other is not.
func (c *Core) beatShards(ctx context.Context, now time.Time) error {
	if len(c.options.ShardIDs) == 0 {
		return nil
	}
	ref := shardPulses.At(0, strconv.Itoa(c.options.ShardCount))
	r, err := ref.Update(ctx, c.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[shardBeats]) error {
		for _, shard := range c.options.ShardIDs {
			r.Data[shard] = now
		}
		return nil
	})
	for shard := range c.options.ShardCount {
		if err == nil && now.Sub(r.Data[shard]) >= shortestOutage {
			err = fmt.Errorf("no process is answering shard %d", shard)
		}
	}
	return err
}

// outagesUpTo adds the outage that is under way, if this process is silent and so are all others.
func (p pulse) outagesUpTo(now time.Time, silent bool) streak.Outages {
	if !silent || p.Last.IsZero() || now.Sub(p.Last) < shortestOutage {
		return p.Outages
	}
	return p.Outages.With(streak.Outage{From: p.Last, To: now})
}

// Outages returns the latest. It counts one that no beat has ended yet, since a move or a sweep may come first.
func (c *Core) Outages(r *store.Reader, now time.Time) streak.Outages {
	// A beat after this is in the record by the time that Beating says so.
	silent := c.options.Beats && !c.Beating()
	r.Load(pulses.At(0).Key)
	return pulses.At(0).Read(r).Data.outagesUpTo(now, silent)
}
