package statetest

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/embedded"
	"tilebot/internal/testkit/statetest/fixture"
)

// raw lends a client that goes around the store. The embedded store is closed meanwhile.
func (b *Rig) raw(use func(redis.UniversalClient)) {
	b.T.Helper()
	b.DB.AwaitBackground()
	if where := b.Options.Redis; where.Configured() {
		options := &redis.UniversalOptions{
			Addrs: append(where.Cluster, where.Sentinels...), MasterName: where.SentinelMaster, IsClusterMode: len(where.Cluster) > 0,
		}
		if where.URL != "" {
			parsed, err := redis.ParseURL(where.URL)
			b.Must(err)
			options.Addrs = []string{parsed.Addr}
		}
		client := redis.NewUniversalClient(options)
		defer client.Close()
		use(client)
		return
	}
	b.Must(b.Close())
	defer b.open()
	file, err := embedded.Open(b.Options.Dir)
	b.Must(err)
	defer file.Close()
	use(file.Client())
}

// Do runs one command, in a transaction since the embedded store takes no other write.
func (b *Rig) Do(args ...any) (reply *redis.Cmd) {
	b.T.Helper()
	b.raw(func(client redis.UniversalClient) {
		pipe := client.TxPipeline()
		reply = pipe.Do(b.T.Context(), args...)
		_, err := pipe.Exec(b.T.Context())
		b.Must(err)
	})
	return reply
}

func (b *Rig) prefix() string {
	if !b.Options.Redis.Configured() {
		return fixture.Prefix
	}
	return cmp.Or(b.Options.Redis.KeyPrefix, fixture.Prefix)
}

// Spell returns the whole key of a name that is KIND:OWNER[:…].
func (b *Rig) Spell(name string) string {
	owner, err := strconv.ParseUint(strings.Split(name, ":")[1], 10, 64)
	b.Must(err)
	return b.Beside(owner, name)
}

// Beside returns the whole key of a name in an owner's bucket.
func (b *Rig) Beside(owner uint64, name string) string {
	return fmt.Sprintf("%s{%d}:%s", b.prefix(), owner*0x9E3779B97F4A7C15>>56, name)
}

// Stored returns a record as it is stored, or "".
func (b *Rig) Stored(name string) string {
	b.T.Helper()
	value, _ := b.Do("mget", b.Spell(name)).Val().([]any)[0].(string)
	return value
}

// Put stores a record as it is given, for good.
func (b *Rig) Put(name, record string) {
	b.T.Helper()
	b.Do("set", b.Spell(name), record)
}

// Keys returns all that is in the store.
func (b *Rig) Keys() fixture.Keys {
	b.T.Helper()
	var mu sync.Mutex
	keys := fixture.Keys{}
	collect := func(ctx context.Context, node *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		return keys.Collect(ctx, node, b.prefix())
	}
	b.raw(func(client redis.UniversalClient) {
		if cluster, is := client.(*redis.ClusterClient); is {
			b.Must(cluster.ForEachMaster(b.T.Context(), collect))
		} else {
			b.Must(collect(b.T.Context(), client.(*redis.Client)))
		}
	})
	return keys
}

// Load gives an empty store what an earlier release left in one of its sort, and goes to that time.
func (b *Rig) Load(from fixture.Story) {
	b.T.Helper()
	b.Now = from.Ends
	if b.DB.Embedded() {
		b.Must(b.Close())
		from.PutFile(b.T, b.Options.Dir)
		b.open()
		return
	}
	b.raw(func(client redis.UniversalClient) {
		ctx, pipe := b.T.Context(), client.Pipeline()
		for _, k := range from.Keys(b.T, fixture.Dump) {
			switch name := b.prefix() + k.Key; {
			case k.Members != nil:
				pipe.ZAdd(ctx, name, k.Members...)
			case k.Expires:
				pipe.Set(ctx, name, string(k.Record), time.Hour)
			default:
				pipe.Set(ctx, name, string(k.Record), 0)
			}
		}
		b.Must(ErrorOf(pipe.Exec(ctx)))
	})
}

// LoadExport imports the export of an earlier release, and goes to its time.
func (b *Rig) LoadExport(from fixture.Story) {
	b.T.Helper()
	b.Now = from.Ends
	b.Must(b.Import(b.T.Context(), strings.NewReader(from.Read(b.T, fixture.Export)), nil))
}
