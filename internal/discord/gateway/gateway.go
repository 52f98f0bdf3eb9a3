// Package gateway keeps a bot's shards connected to Discord's gateway and hands over the
// interactions that arrive.
//
// Each connection is served by a new discordgo Session, which identifies, times heartbeats and
// decodes all events but interactions. The Session does not hold the socket. It talks through an
// in-memory pipe to a relay, which keeps back the frames that discordgo v0.28.1 mishandles: it
// deadlocks on an early op 7 or op 11, can crash on op 1 while closing, answers op 9 with unlimited
// identifies, hides close codes, ignores the resume URL and forfeits the session by closing with
// 1000. Whether, when and where to reconnect is decided here.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/discord"
)

// Options configures Run. The callbacks may be nil, and different shards call them concurrently.
type Options struct {
	// Token is the bot token, without "Bot ".
	Token string
	// Client gets LookupURL, which is GET /gateway/bot. Its answer names the host that the shards connect to.
	LookupURL string
	Client    *http.Client
	UserAgent string
	// ShardCount is the number of shards over all processes. With 0, this process runs as many
	// as Discord recommends, and asks again when that has become too few.
	ShardCount int
	// ShardIDs are the shards that this process runs. Empty means all of them.
	ShardIDs []int
	Log      *slog.Logger
	// OnInteraction gets each INTERACTION_CREATE on its shard's read loop, and must not block.
	OnInteraction func(*discord.Interaction)
	// OnState is called with false for every shard of this process before any connects, then at
	// each change. With a ShardCount of 0, the first call waits for Discord's recommendation.
	OnState func(shard int, ready bool)
	// Turn reserves the next identify across processes. It blocks until this process may identify
	// in the given max_concurrency bucket, with gap between any two turns. After an error the
	// identify goes ahead, paced within this process only.
	Turn func(ctx context.Context, bucket int, gap time.Duration) error
}

// Run keeps the shards connected until ctx ends, closes their sockets and returns nil. Stopping
// takes up to a second however many shards there are, because discordgo sleeps while it closes.
//
// If Discord refuses the token or the shard settings, Run stops every shard and returns a
// *FatalError. The only other error is for ShardIDs that do not fit ShardCount.
func Run(ctx context.Context, o Options) error {
	o.Log = cmp.Or(o.Log, slog.Default())
	return run(ctx, o, defaultPolicy())
}

func run(ctx context.Context, o Options, p policy) error {
	c := &connector{options: o, policy: p}
	defer c.sessions.Wait()
	return supervise(ctx, o, p, c.connect)
}

// supervise is Run without the sockets: each connection is one call of connect.
func supervise(ctx context.Context, o Options, p policy, connect connectFunc) error {
	if err := CheckShards(o.ShardCount, o.ShardIDs); err != nil {
		return err
	}
	dir := newDirectory(o, p)
	if o.ShardCount > 0 {
		return superviseShards(ctx, o, p, dir, connect)
	}
	for waits := 1; ; waits++ {
		info, err := dir.lookup(ctx)
		if err != nil {
			return onlyFatal(err)
		}
		if info.Shards > o.ShardCount {
			o.ShardCount, waits = info.Shards, 1
			err := superviseShards(ctx, o, p, dir, connect)
			if fatal, is := errors.AsType[*FatalError](err); !is || fatal.Code != tooFewShards {
				return err
			}
		}
		o.Log.Warn("the bot has outgrown its shards: asking Discord how many it needs", "shards", o.ShardCount)
		if discord.Sleep(ctx, max(p.identifyGap, p.backoff(waits))) != nil {
			return nil
		}
	}
}

func superviseShards(ctx context.Context, o Options, p policy, dir *directory, connect connectFunc) error {
	if len(o.ShardIDs) == 0 {
		o.ShardIDs = make([]int, o.ShardCount)
		for id := range o.ShardIDs {
			o.ShardIDs[id] = id
		}
	}

	gate := newIdentifyGate(o, p, dir)
	shards := make([]*shard, len(o.ShardIDs))
	for i, id := range o.ShardIDs {
		shards[i] = &shard{id: id, options: o, policy: p, gate: gate, connect: connect, log: o.Log.With("shard", id)}
		shards[i].report(false)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range shards {
		group.Go(func() error { return onlyFatal(s.run(ctx)) })
	}
	return group.Wait()
}

// CheckShards says why ids do not fit count, if they do not.
func CheckShards(count int, ids []int) error {
	if count < 0 {
		return fmt.Errorf("the shard count is %d: use 0 for automatic sharding, or a positive number", count)
	}
	if count == 0 && len(ids) > 0 {
		return errors.New("shard ids need a shard count, the same in every process")
	}
	for i, id := range ids {
		if id < 0 || id >= count {
			return fmt.Errorf("shard id %d is out of range: %d shards have the ids 0 to %d", id, count, count-1)
		}
		if slices.Contains(ids[:i], id) {
			return fmt.Errorf("shard id %d is listed twice", id)
		}
	}
	return nil
}
