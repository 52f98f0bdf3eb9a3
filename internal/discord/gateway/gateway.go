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
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"tilebot/internal/discord"
)

// Options configures Run. Different shards call the callbacks concurrently.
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
	// ShardIDs are the shards that this process runs, and must pass [CheckShards]. Empty means all of them.
	ShardIDs []int
	Log      *slog.Logger
	// OnInteraction gets each INTERACTION_CREATE on its shard's read loop, and must not block.
	OnInteraction func(*discord.Interaction)
	// OnState is called with false for every shard of this process before any connects, then at
	// each change. With a ShardCount of 0, the first call waits for Discord's recommendation.
	OnState func(shard int, ready bool)
	// Turn, if set, reserves the next identify across processes. It blocks until this process may
	// identify in the given max_concurrency bucket, with gap between any two turns. After an error the
	// identify goes ahead, paced within this process only.
	Turn func(ctx context.Context, bucket int, gap time.Duration) error
}

// Run keeps the shards connected until ctx ends, closes their sockets and returns nil. Stopping
// takes up to a second however many shards there are, because discordgo sleeps while it closes.
//
// If Discord refuses the token or the shard settings, Run stops every shard and returns a
// *FatalError.
func Run(ctx context.Context, o Options) error { return newRunner(o, defaultPolicy).run(ctx) }

// runner is what the shards of one Run share.
type runner struct {
	Options
	policy
	// connect makes one connection, and returns when it has ended.
	connect func(context.Context, attempt) outcome
	// sessions counts discordgo Sessions, which outlive their connections by a second.
	sessions sync.WaitGroup

	lookingUp chan struct{} // a lock on the fields below, held across retries
	info      discordgo.GatewayBotResponse
	expires   time.Time
}

func newRunner(o Options, p policy) *runner {
	r := &runner{Options: o, policy: p, lookingUp: make(chan struct{}, 1)}
	r.connect = r.connectSocket
	return r
}

func (r *runner) run(ctx context.Context) error {
	defer r.sessions.Wait()
	if r.ShardCount > 0 {
		return r.runShards(ctx)
	}
	for waits := 1; ; waits++ {
		info, err := r.lookup(ctx)
		if err != nil {
			return onlyFatal(err)
		}
		if info.Shards > r.ShardCount {
			r.ShardCount, waits = info.Shards, 1
			err := r.runShards(ctx)
			if fatal, is := errors.AsType[*FatalError](err); !is || fatal.Code != tooFewShards {
				return err
			}
		}
		r.Log.Warn("the bot has outgrown its shards: asking Discord how many it needs", "shards", r.ShardCount)
		if discord.Sleep(ctx, max(r.identifyGap, r.backoff(waits))) != nil {
			return nil
		}
	}
}

func (r *runner) runShards(ctx context.Context) error {
	gate := &identifyGate{buckets: map[int]chan time.Time{}}
	var shards []*shard
	for id := range r.ShardCount {
		if len(r.ShardIDs) == 0 || slices.Contains(r.ShardIDs, id) {
			s := &shard{runner: r, id: id, gate: gate, log: r.Log.With("shard", id)}
			s.report(false)
			shards = append(shards, s)
		}
	}
	// Each shard may start and start again without waiting, with a few to spare.
	gate.credit = r.identifyCost * time.Duration(2*len(shards)+8)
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
