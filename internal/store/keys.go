package store

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// buckets is the number of hash tags. All keys of one owner share a tag, so a
// transaction over them and their bucket's jobs is valid on Redis Cluster.
const buckets = 256

// Key is a Redis key without its prefix. No part of one is text that a user typed.
type Key struct {
	bucket    uint8
	name      string
	unwatched bool
}

// Unwatched returns the key for a transaction that is only to have it ready in its [Reader].
// It may be of any bucket, but must not be the transaction's first.
func (k Key) Unwatched() Key {
	k.unwatched = true
	return k
}

func bucketOf(owner uint64) uint8 {
	// Fibonacci hashing: the low bits of IDs are nearly always the same.
	return uint8(owner * 0x9E3779B97F4A7C15 >> 56)
}

func keyOf(kind string, owner uint64, parts ...string) Key {
	name := kind + ":" + strconv.FormatUint(owner, 10)
	for _, part := range parts {
		name += ":" + part
	}
	return Key{bucket: bucketOf(owner), name: name}
}

func (s *Store) spell(k Key) string {
	return s.link.Prefix + "{" + strconv.Itoa(int(k.bucket)) + "}:" + k.name
}

func (s *Store) spellAll(keys []Key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = s.spell(k)
	}
	return names
}

// split takes apart the name of a key or job, KIND:OWNER[:DETAIL]. It reports false
// for a name with no owner.
func split(name string) (kind string, owner uint64, detail string, owned bool) {
	kind, rest, _ := strings.Cut(name, ":")
	digits, detail, _ := strings.Cut(rest, ":")
	owner, err := strconv.ParseUint(digits, 10, 64)
	return kind, owner, detail, err == nil
}

func (k Key) kind() string {
	kind, _, _ := strings.Cut(k.name, ":")
	return kind
}

// Owner returns the ID of whatever the key belongs to.
func (k Key) Owner() uint64 {
	_, owner, _, _ := split(k.name)
	return owner
}

// Detail returns what follows the owner in the key.
func (k Key) Detail() string {
	_, _, detail, _ := split(k.name)
	return detail
}

// parseKey returns the key with that name, and false for a name with no owner.
func parseKey(name string) (Key, bool) {
	_, owner, _, owned := split(name)
	return Key{bucket: bucketOf(owner), name: name}, owned
}

// scanBatch is how many keys a scan asks for, and passes on, at a time. Moves wait while the store finds them.
const scanBatch = 256

// scan passes all of this store's keys to visit, a batch at a time and never
// concurrently. Redis may give a key twice.
func (s *Store) scan(ctx context.Context, visit func([]Key) error) error {
	var mu sync.Mutex
	return s.eachMaster(ctx, func(ctx context.Context, node *redis.Client) error {
		for cursor := uint64(0); ; {
			names, next, err := node.Scan(ctx, cursor, s.link.Prefix+"{*", scanBatch).Result()
			if err != nil {
				return unavailable(err)
			}
			var keys []Key
			for _, name := range names {
				tag, name, _ := strings.Cut(name[len(s.link.Prefix)+1:], "}:")
				if bucket, err := strconv.ParseUint(tag, 10, 8); err == nil {
					keys = append(keys, Key{bucket: uint8(bucket), name: name})
				}
			}
			for batch := range slices.Chunk(keys, scanBatch) {
				mu.Lock()
				err := visit(batch)
				mu.Unlock()
				if err != nil {
					return err
				}
			}
			if cursor = next; cursor == 0 {
				return nil
			}
		}
	})
}
