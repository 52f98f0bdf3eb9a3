package redis

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/backend"
)

// Read takes one round trip.
func (d *DB) Read(ctx context.Context, keys []backend.Key) (values []string, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	err = d.call(ctx, func(client redis.UniversalClient) error {
		if !d.layout.Apart {
			read := client.MGet(ctx, d.spellAll(keys)...)
			values = valuesOf(read)
			return read.Err()
		}
		pipe := client.Pipeline()
		var reads []*redis.SliceCmd
		for len(keys) > 0 {
			end := slices.IndexFunc(keys, func(k backend.Key) bool { return k.Bucket != keys[0].Bucket })
			if end < 0 {
				end = len(keys)
			}
			reads, keys = append(reads, pipe.MGet(ctx, d.spellAll(keys[:end])...)), keys[end:]
		}
		_, err := pipe.Exec(ctx)
		values = valuesOf(reads...)
		return err
	})
	return values, err
}

func valuesOf(reads ...*redis.SliceCmd) (values []string) {
	for _, read := range reads {
		found := make([]string, len(read.Args())-1)
		for i, value := range read.Val() {
			found[i], _ = value.(string)
		}
		values = append(values, found...)
	}
	return values
}

// Entries reads them all, and gives their expiries by this host's clock.
func (d *DB) Entries(ctx context.Context, keys []backend.Key) ([]backend.Entry, error) {
	values, lives := make([]*redis.SliceCmd, len(keys)), make([]*redis.DurationCmd, len(keys))
	err := d.call(ctx, func(client redis.UniversalClient) error {
		pipe := client.Pipeline()
		for i, k := range keys {
			values[i], lives[i] = pipe.MGet(ctx, d.spell(k)), pipe.PTTL(ctx, d.spell(k))
		}
		_, err := pipe.Exec(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	entries := make([]backend.Entry, len(keys))
	for i, value := range valuesOf(values...) {
		// -1 is a key that does not expire, and -2 one that just has.
		if life := lives[i].Val(); life >= 0 {
			entries[i] = backend.Entry{Exists: true, Value: value, Expires: time.Now().Add(life).UnixMilli()}
		} else if life == -1 {
			entries[i] = backend.Entry{Exists: true, Value: value}
		}
	}
	return entries, nil
}

// scanBatch is how many keys a scan asks for, and passes on, at a time. Moves wait while Redis finds them.
const scanBatch = 256

// Scan reads the masters side by side.
func (d *DB) Scan(ctx context.Context, visit func([]backend.Key) error) error {
	masters, err := d.masters(ctx)
	var mu sync.Mutex
	var group errgroup.Group
	for master := range masters {
		group.Go(func() error {
			return d.scan(ctx, master, func(keys []backend.Key) error {
				mu.Lock()
				defer mu.Unlock()
				return visit(keys)
			})
		})
	}
	return errors.Join(err, group.Wait())
}

func (d *DB) scan(ctx context.Context, master *redis.Client, visit func([]backend.Key) error) error {
	for cursor := uint64(0); ; {
		pipe := master.Pipeline()
		// ElastiCache Serverless refuses SCAN on a connection whose last user has left a watch behind.
		pipe.Do(ctx, "unwatch")
		found := pipe.Scan(ctx, cursor, d.prefix+"{*", scanBatch)
		if _, err := pipe.Exec(ctx); err != nil {
			return backend.Unavailable(err)
		}
		names, next := found.Val()
		var keys []backend.Key
		for _, name := range names {
			tag, name, _ := strings.Cut(name[len(d.prefix)+1:], "}:")
			if bucket, err := strconv.ParseUint(tag, 10, 8); err == nil {
				keys = append(keys, backend.Key{Bucket: uint8(bucket), Name: name})
			}
		}
		for batch := range slices.Chunk(keys, scanBatch) {
			if err := visit(batch); err != nil {
				return err
			}
		}
		if cursor = next; cursor == 0 {
			return nil
		}
	}
}
