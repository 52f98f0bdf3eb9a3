package gateway

import (
	"context"
	"sync"
	"time"

	"tilebot/internal/discord"
)

// identifyGate decides when a shard may identify. Discord allows one identify per bucket every
// five seconds, and resets the token of a bot that reaches its daily limit.
type identifyGate struct {
	mu sync.Mutex
	// Each bucket holds the time at which it is next free, and is empty while a shard uses it.
	buckets map[int]chan time.Time
	// The process has an allowance: it may owe credit, and by paidAt it will have earned every identify
	// so far. A rate.Limiter could not take one back after its time has come.
	credit time.Duration
	paidAt time.Time
}

// charge books one identify and returns how long to wait for it.
func (g *identifyGate) charge(cost time.Duration) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	debt := max(time.Until(g.paidAt), 0) + cost
	g.paidAt = time.Now().Add(debt)
	return max(debt-g.credit, 0)
}

// refund takes back an identify that was never sent, so that an outage costs nothing.
func (g *identifyGate) refund(cost time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.paidAt = g.paidAt.Add(-cost)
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

// admit blocks until the shard may identify at its url. It fails if the token is refused or ctx ends.
// release frees the bucket, and may be called twice. The gap to the next identify counts from
// that call, so a slow handshake cannot bring two identifies closer together.
func (s *shard) admit(ctx context.Context) (release func(), err error) {
	info, err := s.lookup(ctx)
	if err != nil {
		return nil, err
	}
	key := s.id % info.SessionStartLimit.MaxConcurrency
	bucket := s.gate.bucket(key)
	var freeAt time.Time
	select {
	case freeAt = <-bucket:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Any error from here on ends the whole run, so the bucket need not be put back.

	wait := s.gate.charge(s.identifyCost)
	if wait > 0 {
		s.log.Warn("too many new gateway sessions: holding the next one back", "wait", wait)
	}
	if err := discord.Sleep(ctx, max(wait, time.Until(freeAt))); err != nil {
		return nil, err
	}
	if err := s.awaitSessionLimit(ctx); err != nil {
		return nil, err
	}
	if s.Turn != nil {
		// Another process cannot see how long this one takes to connect, hence the margin.
		err := s.Turn(ctx, key, s.identifyGap*6/5)
		if err != nil && ctx.Err() == nil {
			s.log.Warn("cannot take turns with other processes to identify", "error", err)
		}
	}
	s.url, s.session = info.URL, session{}
	return sync.OnceFunc(func() { bucket <- time.Now().Add(s.identifyGap) }), ctx.Err()
}

func (s *shard) awaitSessionLimit(ctx context.Context) error {
	for {
		info, err := s.lookup(ctx)
		if err != nil {
			return err
		}
		limit := info.SessionStartLimit
		wait, ok := ration(limit)
		if !ok {
			wait = min(max(wait, s.identifyGap), s.limitRecheck)
		}
		if wait > 0 {
			s.log.Warn("few of today's gateway sessions are left: waiting, so that Discord does not reset the token",
				"remaining", limit.Remaining, "wait", wait,
				"resets_in", time.Duration(limit.ResetAfter)*time.Millisecond)
		}
		if err := discord.Sleep(ctx, wait); err != nil || ok {
			return err
		}
	}
}
