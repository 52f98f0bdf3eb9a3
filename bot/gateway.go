package bot

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/discord/gateway"
)

func (b *bot) runGateway(ctx context.Context) error {
	lookupURL, client := b.api.GatewayLookup()
	options := gateway.Options{
		Token: b.Token, LookupURL: lookupURL, Client: client, UserAgent: b.userAgent, Log: b.log,
		ShardCount: b.ShardCount, ShardIDs: b.ShardIDs, OnState: b.setReady,
		OnInteraction: func(in *discord.Interaction) { b.receive(in, func() {}) },
	}
	// Only processes that split the shards between them have to take turns.
	if len(b.ShardIDs) > 0 {
		options.Turn = func(ctx context.Context, bucket int, gap time.Duration) error {
			return b.store.DB.AwaitTurn(ctx, "identify"+strconv.Itoa(bucket), gap)
		}
	}
	err := gateway.Run(ctx, options)
	if fatal := new(gateway.FatalError); errors.As(err, &fatal) {
		return &RefusedError{fatal.Error()}
	}
	return err
}

// RefusedError means that Discord has refused the bot's token, commands or shard settings.
// Starting again will not help until they are mended.
type RefusedError struct{ reason string }

func (e *RefusedError) Error() string { return e.reason }

// shardStates tracks which of this process's shards can receive interactions.
type shardStates struct {
	mu    sync.Mutex
	ready map[int]bool
}

func (s *shardStates) set(shard int, ready bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ready == nil {
		s.ready = map[int]bool{}
	}
	s.ready[shard] = ready
}

func (s *shardStates) allReady() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, ready := range s.ready {
		if !ready {
			return false
		}
	}
	return len(s.ready) > 0
}
