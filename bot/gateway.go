package bot

import (
	"context"
	"errors"
	"strconv"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/discord/gateway"
)

func (b *bot) runGateway(ctx context.Context) error {
	lookupURL, client := b.api.GatewayLookup()
	options := gateway.Options{
		Token: b.Token, LookupURL: lookupURL, Client: client, UserAgent: userAgent + b.version, Log: b.log,
		ShardCount: b.ShardCount, ShardIDs: b.ShardIDs,
		OnInteraction: func(in *discord.Interaction) { b.receive(in, func() {}) },
		OnState: func(shard int, ready bool) {
			level := 0.0
			if ready {
				level = 1
			}
			b.metrics.gateway.WithLabelValues(strconv.Itoa(shard)).Set(level)
			b.setReady(shard, ready)
		},
	}
	// Only processes that split the shards between them have to take turns.
	if len(b.ShardIDs) > 0 {
		options.Turn = func(ctx context.Context, bucket int, gap time.Duration) error {
			return b.store.DB.AwaitTurn(ctx, "identify"+strconv.Itoa(bucket), gap)
		}
	}
	err := gateway.Run(ctx, options)
	if fatal, is := errors.AsType[*gateway.FatalError](err); is {
		return &RefusedError{fatal.Error()}
	}
	return err
}
