package embedded

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"
)

// TestMain fails the package if any test leaves a goroutine after Close.
func TestMain(m *testing.M) {
	if role := os.Getenv(childRole); role != "" {
		runChild(role, os.Getenv(childDir))
	}
	goleak.VerifyTestMain(m)
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type request []any

// transact sends the requests as one MULTI/EXEC.
func transact(ctx context.Context, c redis.Cmdable, requests ...request) error {
	_, err := c.TxPipelined(ctx, func(p redis.Pipeliner) error {
		for _, r := range requests {
			p.Do(ctx, r...)
		}
		return nil
	})
	return err
}

// contents is all that a store holds, as its client sees it.
type contents struct {
	Strings map[string]string
	Sets    map[string]map[string]float64
}

func newContents() contents {
	return contents{Strings: map[string]string{}, Sets: map[string]map[string]float64{}}
}

func dump(t testing.TB, s *Store) contents {
	t.Helper()
	ctx, client, all := t.Context(), s.Client(), newContents()
	keys := client.Scan(ctx, 0, "", 3).Iterator()
	for key := range keys.Vals(ctx) {
		var err error
		if client.Type(ctx, key).Val() == "string" {
			all.Strings[key], err = client.Get(ctx, key).Result()
			must(t, err)
			continue
		}
		members, err := client.ZRangeWithScores(ctx, key, 0, -1).Result()
		must(t, err)
		all.Sets[key] = map[string]float64{}
		for _, z := range members {
			all.Sets[key][z.Member.(string)] = z.Score
		}
	}
	must(t, keys.Err())
	return all
}

func wantContents(t testing.TB, s *Store, want contents) {
	t.Helper()
	if diff := cmp.Diff(want, dump(t, s)); diff != "" {
		t.Fatalf("contents (-want +got):\n%s", diff)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Fatalf("got %q, want one line with %q", err, part)
		}
	}
}

func TestNewStoreIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "var", "data")
	open(t, dir)
	for path, want := range map[string]os.FileMode{dir: 0o700, filepath.Join(dir, fileName): 0o600} {
		info, err := os.Stat(path)
		must(t, err)
		if got := info.Mode().Perm(); got != want {
			t.Errorf("%s has mode %o, want %o", path, got, want)
		}
	}
}

func TestOpenAsksNoNameServer(t *testing.T) {
	original := net.DefaultResolver
	defer func() { net.DefaultResolver = original }()
	var asked atomic.Bool
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		asked.Store(true)
		return nil, errors.ErrUnsupported
	}}
	must(t, open(t, t.TempDir()).Client().Ping(t.Context()).Err())
	if asked.Load() {
		t.Error("a name was looked up")
	}
}

func TestHalfMadeFileIsStartedAgain(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, fileName+".new"), []byte("cut short"), 0o600))
	wantContents(t, open(t, dir), newContents())
}

func TestOnlyOneOfManyOpensWins(t *testing.T) {
	dir := t.TempDir()
	stores, errs := make([]*Store, 8), make([]error, 8)
	var group errgroup.Group
	for i := range stores {
		group.Go(func() error { stores[i], errs[i] = Open(dir); return nil })
	}
	must(t, group.Wait())
	winners := 0
	for i, s := range stores {
		if errs[i] != nil {
			wantError(t, errs[i], filepath.Join(dir, fileName), "in use by another")
			continue
		}
		winners++
		must(t, s.Close())
	}
	if winners != 1 {
		t.Fatalf("%d opens succeeded, want 1", winners)
	}
	open(t, dir)
}

func TestWritesThatCannotBeJournalledAreRefused(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	s := open(t, dir)
	must(t, transact(ctx, s.Client(), request{"set", "k", "1"}, request{"zadd", "z", 1, "m"}))
	want := dump(t, s)

	for _, r := range []request{{"set", "k", "2"}, {"del", "k"}, {"zadd", "z", 2, "m"}, {"zrem", "z", "m"}} {
		wantError(t, s.Client().Do(ctx, r...).Err(), "only inside MULTI")
	}
	long := strings.Repeat("x", maxNameSize+1)
	for _, r := range []request{
		{"incr", "k"}, {"expire", "z", 5}, {"getdel", "k"}, {"hset", "h", "f", "v"}, {"flushall"}, {"select", 1},
		{"eval", "return redis.call('del', 'k')", 0}, {"zremrangebyscore", "z", 0, 9},
		{"set", "k"}, {"set", "k", "2", "nx"}, {"set", "k", "2", "keepttl"}, {"set", "k", "2", "pxat", 5},
		{"set", "k", "2", "ex", 0}, {"set", "k", "2", "ex", math.MaxInt64}, {"set", "k", "2", "px", "soon"},
		{"zadd", "z"}, {"zadd", "z", "gt", 1}, {"zadd", "z", "incr", 1, "m"}, {"zadd", "z", "xx", "ch", 2, "m"},
		{"zadd", "z", "nan", "m"}, {"zrem", "z"}, {"del"},
		{"set", long, "v"}, {"zadd", "z", 1, long}, {"set", "k", make([]byte, maxValueSize+1)},
	} {
		wantError(t, s.Client().Do(ctx, r...).Err(), "ERR")
		if err := transact(ctx, s.Client(), request{"set", "before", "v"}, r); err == nil {
			t.Errorf("%.30v in a transaction: got no error", r)
		}
	}
	wantContents(t, s, want)
	must(t, s.Close())
	wantContents(t, open(t, dir), want)
}

func TestLargestNamesAndValueSurvive(t *testing.T) {
	dir, want := t.TempDir(), newContents()
	s := open(t, dir)
	key, set := strings.Repeat("k", maxNameSize), strings.Repeat("z", maxNameSize)
	want.Strings[key], want.Sets[set] = strings.Repeat("v", maxValueSize), map[string]float64{key: 1 << 53}
	must(t, transact(t.Context(), s.Client(), request{"set", key, want.Strings[key]}, request{"zadd", set, 1 << 53, key}))
	must(t, s.Close())
	wantContents(t, open(t, dir), want)
}

func TestLargePipelines(t *testing.T) {
	ctx, client := t.Context(), open(t, t.TempDir()).Client()
	var writes []request
	values := make([]string, 2000)
	for i := range values {
		values[i] = strings.Repeat("\r\n$", i%50)
		if i%500 == 0 {
			values[i] = strings.Repeat("x", 200_000)
		}
		writes = append(writes, request{"set", i, values[i]})
	}
	must(t, transact(ctx, client, writes...))
	for _, pipe := range []redis.Pipeliner{client.Pipeline(), client.TxPipeline()} {
		for i := range values {
			pipe.Get(ctx, strconv.Itoa(i))
		}
		replies, err := pipe.Exec(ctx)
		must(t, err)
		for i, want := range values {
			if got := replies[i].(*redis.StringCmd).Val(); got != want {
				t.Fatalf("key %d holds %.20q, want %.20q", i, got, want)
			}
		}
	}
}

func TestWatch(t *testing.T) {
	for name, c := range map[string]struct {
		between []request // on the watching connection
		rival   request
		want    error
	}{
		"other key":       {rival: request{"set", "other", "v"}},
		"same value":      {rival: request{"set", "k", "old"}, want: redis.TxFailedErr},
		"deleted":         {rival: request{"del", "k"}, want: redis.TxFailedErr},
		"nothing deleted": {between: []request{{"watch", "new"}}, rival: request{"del", "new"}},
		"after UNWATCH":   {between: []request{{"unwatch"}}, rival: request{"del", "k"}},
		"after EXEC":      {between: []request{{"multi"}, {"exec"}}, rival: request{"del", "k"}},
		"after DISCARD":   {between: []request{{"multi"}, {"discard"}, {"watch", "other"}}, rival: request{"del", "k"}},
		"after EXECABORT": {between: []request{{"multi"}, {"incr", "k"}, {"exec"}, {"watch", "other"}}, rival: request{"del", "k"}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, dir := t.Context(), t.TempDir()
			s := open(t, dir)
			must(t, transact(ctx, s.Client(), request{"set", "k", "old"}))
			conn := s.Client().Conn()
			_, err := conn.Pipelined(ctx, func(p redis.Pipeliner) error {
				p.Do(ctx, "watch", "k")
				p.Get(ctx, "k")
				return nil
			})
			must(t, err)
			for _, r := range c.between {
				conn.Do(ctx, r...)
			}
			must(t, transact(ctx, s.Client(), c.rival))
			if err := transact(ctx, conn, request{"set", "mine", "v"}); !errors.Is(err, c.want) {
				t.Fatalf("EXEC: got %v, want %v", err, c.want)
			}
			must(t, conn.Close())
			must(t, s.Close())
			if _, stored := dump(t, open(t, dir)).Strings["mine"]; stored != (c.want == nil) {
				t.Fatalf("stored = %v after EXEC returned %v", stored, c.want)
			}
		})
	}
}

// sender returns a function that runs one command on a connection, and gives its reply.
func sender(t *testing.T) func(c *conn, args ...string) string {
	return func(c *conn, args ...string) string {
		c.session.replies.Reset()
		must(t, c.run(args))
		return c.session.replies.String()
	}
}

func TestAChangeIsNotMissedWhileMiniredisIsReplaced(t *testing.T) {
	s := open(t, t.TempDir())
	send, before, after, reader := sender(t), newConn(s), newConn(s), newConn(s)
	send(before, "watch", "k")
	for i := range mostLoads + 1 {
		send(reader, "get", strconv.Itoa(i))
	}
	if s.keys.live.loads >= mostLoads {
		t.Fatalf("one miniredis has had %d keys", s.keys.live.loads)
	}
	wantAborted := func(c *conn) {
		t.Helper()
		send(c, "multi")
		if reply := send(c, "exec"); reply != "*-1\r\n" {
			t.Errorf("EXEC answered %q after its key had changed", reply)
		}
	}
	must(t, transact(t.Context(), s.Client(), request{"set", "k", "v"}, request{"del", "k"}))
	send(after, "watch", "k")
	send(before, "watch", "other")
	wantAborted(before)
	// The end of the earlier watch must not have released the key of the later one.
	must(t, transact(t.Context(), s.Client(), request{"set", "k", "v"}))
	wantAborted(after)
}

func TestAWatchOutlastsAnotherOnItsKeyAndNotItsConnection(t *testing.T) {
	s := open(t, t.TempDir())
	send := sender(t)
	first, second, third := newConn(s), newConn(s), newConn(s)
	for _, c := range []*conn{first, second, third} {
		send(c, "watch", "k")
	}
	send(first, "unwatch")
	must(t, transact(t.Context(), s.Client(), request{"zadd", "k", 1, "m"}, request{"zrem", "k", "m"}))
	send(second, "multi")
	if reply := send(second, "exec"); reply != "*-1\r\n" {
		t.Errorf("EXEC answered %q after its key had come and gone", reply)
	}
	must(t, third.Close())
	if len(s.keys.live.db.Keys()) != 0 {
		t.Errorf("%d keys are still watched", len(s.keys.live.db.Keys()))
	}
}

// go-redis closes a connection from another goroutine than the one that is using it.
func TestClosingAConnectionInUseLeavesItsRepliesAndCommitsNothing(t *testing.T) {
	s := open(t, t.TempDir())
	c := newConn(s)
	must(t, c.run([]string{"watch", "k"}))
	closed := make(chan error)
	go func() { closed <- c.Close() }()
	reply := make([]byte, len("+OK\r\n"))
	if _, err := c.Read(reply); err != nil || string(reply) != "+OK\r\n" {
		t.Errorf("WATCH answered %q, %v", reply, err)
	}
	must(t, <-closed)
	// Its watch has ended, so nothing would stop this transaction.
	if err := c.run([]string{"multi"}); !errors.Is(err, net.ErrClosed) {
		t.Errorf("MULTI on a closed connection gave %v", err)
	}
}

// increment adds one to a counter and to its copy in a sorted set.
func increment(ctx context.Context, client *redis.Client, key string) (n int, err error) {
	for err = redis.TxFailedErr; errors.Is(err, redis.TxFailedErr); {
		err = client.Watch(ctx, func(tx *redis.Tx) error {
			old, err := tx.Get(ctx, key).Int()
			if err != nil && !errors.Is(err, redis.Nil) {
				return err
			}
			n = old + 1
			padding := strings.Repeat("p", n%7*900)
			return transact(ctx, tx, request{"set", key, n}, request{"set", "pad:" + key, padding, "ex", time.Hour.Seconds()}, request{"zadd", "copies", n, key})
		}, key)
	}
	return n, err
}

func TestRacingWritersLoseNothing(t *testing.T) {
	const writers, each = 16, 25
	dir := t.TempDir()
	s := open(t, dir)
	var group errgroup.Group
	for w := range writers {
		group.Go(func() (err error) {
			for i := 0; i < each && err == nil; i++ {
				_, err = increment(t.Context(), s.Client(), fmt.Sprint("n", w%2))
			}
			return err
		})
	}
	must(t, group.Wait())
	must(t, s.Close())
	const want = writers * each / 2
	if diff := cmp.Diff(map[string]float64{"n0": want, "n1": want}, dump(t, open(t, dir)).Sets["copies"]); diff != "" {
		t.Fatal(diff)
	}
}

func TestClosedStoreRefusesCommands(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.Close())
	must(t, s.Close())
	if err := s.Client().Ping(t.Context()).Err(); !errors.Is(err, redis.ErrClosed) {
		t.Fatalf("got %v, want ErrClosed", err)
	}
}
