package gateway

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"tilebot/internal/discord"
)

// identifyGate decides when a shard may identify. Discord allows one identify per bucket every
// five seconds, and resets the token of a bot that reaches its daily limit.
type identifyGate struct {
	options   Options
	policy    policy
	directory *directory
	allowance *allowance

	mu sync.Mutex
	// Each bucket holds the time at which it is next free, and is empty while a shard uses it.
	buckets map[int]chan time.Time
}

func newIdentifyGate(o Options, p policy, d *directory) *identifyGate {
	return &identifyGate{
		options:   o,
		policy:    p,
		directory: d,
		allowance: newAllowance(p.identifyCost, len(o.ShardIDs)),
		buckets:   map[int]chan time.Time{},
	}
}

// permit is leave to identify once.
type permit struct {
	url string
	// release frees the bucket, and may be called twice. The gap to the next identify counts from
	// this call, so a slow handshake cannot bring two identifies closer together.
	release func()
}

// admit blocks until the shard may identify. It fails if the token is refused or ctx ends.
func (g *identifyGate) admit(ctx context.Context, shard int, log *slog.Logger) (permit, error) {
	info, err := g.directory.lookup(ctx)
	if err != nil {
		return permit{}, err
	}
	key := shard % info.SessionStartLimit.MaxConcurrency
	bucket := g.bucket(key)
	var freeAt time.Time
	select {
	case freeAt = <-bucket:
	case <-ctx.Done():
		return permit{}, ctx.Err()
	}
	// Any error from here on ends the whole run, so the bucket need not be put back.

	wait := g.allowance.take()
	if wait > 0 {
		log.Warn("too many new gateway sessions: holding the next one back", "wait", wait)
	}
	if err := discord.Sleep(ctx, max(wait, time.Until(freeAt))); err != nil {
		return permit{}, err
	}
	if err := g.awaitSessionLimit(ctx, log); err != nil {
		return permit{}, err
	}
	if g.options.Turn != nil {
		// Another process cannot see how long this one takes to connect, hence the margin.
		err := g.options.Turn(ctx, key, g.policy.identifyGap*6/5)
		if err != nil && ctx.Err() == nil {
			log.Warn("cannot take turns with other processes to identify", "error", err)
		}
	}
	release := sync.OnceFunc(func() { bucket <- time.Now().Add(g.policy.identifyGap) })
	return permit{url: info.URL, release: release}, ctx.Err()
}

func (g *identifyGate) bucket(key int) chan time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.buckets[key] == nil {
		g.buckets[key] = make(chan time.Time, 1)
		g.buckets[key] <- time.Time{}
	}
	return g.buckets[key]
}

func (g *identifyGate) awaitSessionLimit(ctx context.Context, log *slog.Logger) error {
	for {
		info, err := g.directory.lookup(ctx)
		if err != nil {
			return err
		}
		limit := info.SessionStartLimit
		wait, ok := ration(limit)
		if !ok {
			wait = min(max(wait, g.policy.identifyGap), g.policy.limitRecheck)
		}
		if wait > 0 {
			log.Warn("few of today's gateway sessions are left: waiting, so that Discord does not reset the token",
				"remaining", limit.Remaining, "wait", wait,
				"resets_in", time.Duration(limit.ResetAfter)*time.Millisecond)
		}
		if err := discord.Sleep(ctx, wait); err != nil || ok {
			return err
		}
	}
}
