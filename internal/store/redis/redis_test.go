package redis

import (
	"context"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/redistest"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func dial(t *testing.T, config Config) *DB {
	t.Helper()
	d, err := Dial(t.Context(), config, false, quiet)
	must(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

// beforeTrip is a hook that sees the names of each round trip's commands.
type beforeTrip func(names string)

func (beforeTrip) DialHook(next redis.DialHook) redis.DialHook { return next }

func (see beforeTrip) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if command.Name() != "hello" {
			see(command.Name())
		}
		return next(ctx, command)
	}
}

func (see beforeTrip) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		var names []string
		for _, command := range commands {
			names = append(names, command.Name())
		}
		see(strings.Join(names, " "))
		return next(ctx, commands)
	}
}

// tripsOf returns a function that gives the round trips since it was last called.
func tripsOf(d *DB) func() []string {
	var trips []string
	d.client().AddHook(beforeTrip(func(names string) { trips = append(trips, names) }))
	return func() []string {
		defer func() { trips = nil }()
		return trips
	}
}

var record = backend.Key{Bucket: 1, Name: "record"}

// commit watches the record, and commits.
func commit(t *testing.T, d *DB, promised bool, writes ...backend.Write) error {
	return d.Transact(t.Context(), 1, func(_ context.Context, watch backend.Watch) (backend.Commit, error) {
		_, err := watch([]backend.Key{record}, []backend.Key{{Bucket: 2, Name: "other"}})
		return backend.Commit{Writes: writes, Promised: promised}, err
	})
}

var move = backend.Write{Key: record, Value: "moved"}

func TestOnOneRedisAMoveIsTwoRoundTripsOfWatchAndMulti(t *testing.T) {
	d := dial(t, Config{URL: redistest.Start(t).URL()})
	trips := tripsOf(d)
	must(t, commit(t, d, true, move))
	if got := trips(); !slices.Equal(got, []string{"unwatch watch mget", "multi set exec"}) {
		t.Errorf("it sent %q", got)
	}
}

// ElastiCache Serverless is documented to refuse that.
func TestNoScanIsSentOnAConnectionThatIsWatching(t *testing.T) {
	service := miniredis.RunT(t)
	var watching sync.Map
	service.Server().SetPreHook(func(peer *server.Peer, command string, _ ...string) (answered bool) {
		switch _, is := watching.Load(peer); {
		case command == "WATCH":
			watching.Store(peer, true)
		case command == "UNWATCH", command == "EXEC":
			watching.Delete(peer)
		case command == "SCAN" && is:
			peer.WriteError("ERR SCAN is not allowed while watching")
			return true
		}
		return false
	})
	// With one pool for all, the scan gets the very connection that the transaction has left.
	client := redis.NewClient(&redis.Options{Addr: service.Addr(), PoolSize: 1, PipelinePoolSize: -1, Protocol: 2})
	d := dial(t, Config{URL: "redis://" + service.Addr()})
	must(t, d.client().Close())
	d.current.Store(new(redis.UniversalClient(client)))
	must(t, commit(t, d, false))
	must(t, d.Scan(t.Context(), func([]backend.Key) error { return nil }))
}

func TestALongSetIsReadInPartsThatAgreeWithTheirTotal(t *testing.T) {
	const size = 5000
	server, set := redistest.Start(t), backend.Key{Name: "set"}
	d, other := dial(t, Config{URL: server.URL()}), dial(t, Config{URL: server.URL()})
	var writes []backend.Write
	for n := range size {
		writes = append(writes, backend.Write{Op: backend.Add, Key: set, Value: strconv.Itoa(n), Score: int64(n)})
	}
	must(t, d.Write(t.Context(), writes))
	trips, halves := tripsOf(d), []backend.Range{{High: size/2 - 1}, {Low: size / 2, High: 2 * size}}
	for limit, want := range map[int]int{0: 1, 100: 1, 101: 3, 2100: 3, 2101: 5, 10 * size: 5} {
		_, _, err := d.Heads(t.Context(), set, halves, limit)
		if got := trips(); err != nil || len(got) != want {
			t.Errorf("limit %d: %q, %v", limit, got, err)
		}
	}

	d.client().AddHook(beforeTrip(func(names string) {
		if !strings.Contains(names, "exec") {
			must(t, other.Write(t.Context(), []backend.Write{
				{Op: backend.Add, Key: set, Value: "7", Score: size - 10}, {Op: backend.Remove, Key: set, Value: "4000"},
			}))
		}
	}))
	heads, total, err := d.Heads(t.Context(), set, halves, 10*size)
	if err != nil || total != len(heads) || total < size-3 {
		t.Fatalf("%d heads of %d, %v", len(heads), total, err)
	}
	if others := slices.DeleteFunc(heads, func(m backend.Member) bool { return m.Name == "7" }); len(others) != total-1 {
		t.Errorf("the member who moved is listed %d times", total-len(others))
	}
}
