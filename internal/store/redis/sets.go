package redis

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

func membersOf(found []redis.Z) []backend.Member {
	members := make([]backend.Member, len(found))
	for i, z := range found {
		members[i] = backend.Member{Name: z.Member.(string), Score: int64(z.Score)}
	}
	return members
}

func partOf(scores backend.Range, skip, limit int) *redis.ZRangeBy {
	return &redis.ZRangeBy{
		Min: strconv.FormatInt(scores.Low, 10), Max: strconv.FormatInt(scores.High, 10), Offset: int64(skip), Count: int64(limit),
	}
}

// Members takes one round trip.
func (d *DB) Members(ctx context.Context, sets []backend.Key, scores backend.Range, skip, limit int) ([][]backend.Member, error) {
	members, reads := make([][]backend.Member, len(sets)), make([]*redis.ZSliceCmd, len(sets))
	err := d.call(ctx, func(client redis.UniversalClient) error {
		pipe, part := client.Pipeline(), partOf(scores, skip, limit)
		for i, set := range sets {
			reads[i] = pipe.ZRangeByScoreWithScores(ctx, d.spell(set), part)
		}
		_, err := pipe.Exec(ctx)
		return err
	})
	for i, read := range reads {
		if read.Err() == nil {
			members[i] = membersOf(read.Val())
		}
	}
	return members, err
}

// Score returns a member's score.
func (d *DB) Score(ctx context.Context, set backend.Key, member string) (score int64, found bool, err error) {
	err = d.call(ctx, func(client redis.UniversalClient) error {
		stored, err := client.ZScore(ctx, d.spell(set), member).Result()
		if score, found = int64(stored), err == nil; errors.Is(err, redis.Nil) {
			return nil
		}
		return err
	})
	return score, found, err
}

// Every move waits while Redis answers a call, so a long read is made in parts.
const firstPart, laterPart = 100, 2000

// Heads reads the counts and the first part of each range in one transaction.
func (d *DB) Heads(ctx context.Context, set backend.Key, ranges []backend.Range, limit int) (heads []backend.Member, total int, _ error) {
	counts, firsts := make([]*redis.IntCmd, len(ranges)), make([]*redis.ZSliceCmd, len(ranges))
	err := d.call(ctx, func(client redis.UniversalClient) error {
		multi, name := client.TxPipeline(), d.spell(set)
		for i, scores := range ranges {
			first := partOf(scores, 0, min(limit, firstPart))
			counts[i] = multi.ZCount(ctx, name, first.Min, first.Max)
			if limit > 0 {
				firsts[i] = multi.ZRangeByScoreWithScores(ctx, name, first)
			}
		}
		return causeOf(multi.Exec(ctx))
	})
	if err != nil {
		return nil, 0, err
	}
	for i, scores := range ranges {
		count := int(counts[i].Val())
		if total += count; limit > 0 {
			heads = append(heads, membersOf(firsts[i].Val())...)
		}
		for read, wanted := firstPart, min(count, limit); read < wanted; read += laterPart {
			part, err := d.Members(ctx, []backend.Key{set}, scores, read, min(wanted-read, laterPart))
			if err != nil {
				return nil, 0, err
			}
			heads = append(heads, part[0]...)
		}
	}
	if heads = distinct(heads); len(heads) < limit {
		total = len(heads)
	}
	return heads, total, nil
}

func distinct(members []backend.Member) []backend.Member {
	seen := make(map[string]bool, len(members))
	return slices.DeleteFunc(members, func(m backend.Member) bool {
		again := seen[m.Name]
		seen[m.Name] = true
		return again
	})
}
