package store

import (
	"errors"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"
)

// Member is one entry of a sorted set. A score has at most 53 bits.
type Member struct {
	Name  string
	Score int64
}

func membersOf(found []redis.Z) []Member {
	members := make([]Member, len(found))
	for i, z := range found {
		members[i] = Member{z.Member.(string), int64(z.Score)}
	}
	return members
}

// Add puts a member in a set, or changes its score.
func (t *Txn) Add(set Key, member string, score int64) {
	t.writes.ZAdd(t.ctx, t.store.spell(set), redis.Z{Member: member, Score: float64(score)})
}

// Raise is [Txn.Add], but never lowers a member's score.
func (t *Txn) Raise(set Key, member string, score int64) {
	t.writes.ZAddGT(t.ctx, t.store.spell(set), redis.Z{Member: member, Score: float64(score)})
}

// Remove takes a member out of a set.
func (t *Txn) Remove(set Key, member string) { t.writes.ZRem(t.ctx, t.store.spell(set), member) }

// Members returns those of a set that score at least lowest, in order.
func (r *Reader) Members(set Key, lowest int64) []Member {
	return r.members(set, &redis.ZRangeBy{Min: strconv.FormatInt(lowest, 10), Max: "+inf"})
}

func (r *Reader) members(set Key, by *redis.ZRangeBy) (members []Member) {
	r.try(func() error {
		found, err := r.store.link.Client().ZRangeByScoreWithScores(r.ctx, r.store.spell(set), by).Result()
		members = membersOf(found)
		return unavailable(err)
	})
	return members
}

// Score returns a member's score, and whether the set has it.
func (r *Reader) Score(set Key, member string) (score int64, found bool) {
	r.try(func() error {
		stored, err := r.store.link.Client().ZScore(r.ctx, r.store.spell(set), member).Result()
		if score, found = int64(stored), err == nil; errors.Is(err, redis.Nil) {
			return nil
		}
		return unavailable(err)
	})
	return score, found
}

// Range is a range of scores, both ends included.
type Range struct{ Low, High int64 }

func (r Range) part(skip, count int) *redis.ZRangeBy {
	return &redis.ZRangeBy{Min: strconv.FormatInt(r.Low, 10), Max: strconv.FormatInt(r.High, 10), Offset: int64(skip), Count: int64(count)}
}

// Every move waits while the store answers a call, so a long read is made in parts.
const firstPart, laterPart = 100, 2000

// Heads returns the first members of a set in each of ranges, up to limit of each, and how many
// lie in all the ranges. Up to a limit of 100 it reads them at one instant. Beyond that, members
// who move meanwhile can shift the result by as many places, but none comes twice.
func (r *Reader) Heads(set Key, ranges []Range, limit int) (heads []Member, total int) {
	name := r.store.spell(set)
	counts, firsts := make([]*redis.IntCmd, len(ranges)), make([]*redis.ZSliceCmd, len(ranges))
	r.try(func() error {
		pipe := r.store.link.Client().TxPipeline()
		for i, scores := range ranges {
			first := scores.part(0, min(limit, firstPart))
			counts[i] = pipe.ZCount(r.ctx, name, first.Min, first.Max)
			if limit > 0 {
				firsts[i] = pipe.ZRangeByScoreWithScores(r.ctx, name, first)
			}
		}
		return unavailable(causeOf(pipe.Exec(r.ctx)))
	})
	if r.err != nil {
		return nil, 0
	}
	for i, scores := range ranges {
		count := int(counts[i].Val())
		if total += count; limit > 0 {
			heads = append(heads, membersOf(firsts[i].Val())...)
		}
		for read, wanted := firstPart, min(count, limit); read < wanted; read += laterPart {
			heads = append(heads, r.members(set, scores.part(read, min(wanted-read, laterPart)))...)
		}
	}
	if heads = distinct(heads); len(heads) < limit {
		total = len(heads)
	}
	return heads, total
}

func distinct(members []Member) []Member {
	seen := make(map[string]bool, len(members))
	return slices.DeleteFunc(members, func(m Member) bool {
		again := seen[m.Name]
		seen[m.Name] = true
		return again
	})
}
