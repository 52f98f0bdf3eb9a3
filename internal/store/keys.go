package store

import (
	"context"
	"strconv"
	"strings"

	"tilebot/internal/store/backend"
)

// buckets is the number of hash tags. All keys of one owner share a tag, so a
// transaction over them and their bucket's jobs is valid on Redis Cluster.
const buckets = 256

// Key names a record or a sorted set. No part of one is text that a user typed.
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

func (k Key) stored() backend.Key { return backend.Key{Bucket: k.bucket, Name: k.name} }

func stored(keys []Key) []backend.Key {
	all := make([]backend.Key, len(keys))
	for i, k := range keys {
		all[i] = k.stored()
	}
	return all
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

// scan passes all of this store's keys to visit, a batch at a time and never concurrently. A key may come twice.
func (s *Store) scan(ctx context.Context, visit func([]Key) error) error {
	return s.backend.Scan(ctx, func(found []backend.Key) error {
		keys := make([]Key, len(found))
		for i, k := range found {
			keys[i] = Key{bucket: k.Bucket, name: k.Name}
		}
		return visit(keys)
	})
}
