package hosting

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// fleet is three HTTP replicas on one store, with a load for them.
type fleet struct {
	*load
	replicas []*bottest.Bot
	// env selects the store, and store is a client of it.
	env   []string
	store redis.UniversalClient
}

func startFleet(t *testing.T, store redis.UniversalClient, env []string) fleet {
	t.Helper()
	// These tests are of what is answered, not of how fast, so the deadline is long.
	w := bottest.New(t, fake.Options{NoHistory: true, Deadline: 20 * time.Second, TokenLife: time.Minute})
	f := fleet{env: env, store: store}
	var endpoints []string
	for range 3 {
		replica, endpoint := startReplica(t, w, append(env, "TILEBOT_MISS_SECONDS=0.1", "TILEBOT_LISTEN=127.0.0.1:0")...)
		f.replicas, endpoints = append(f.replicas, replica), append(endpoints, endpoint)
	}
	w.Discord.SetEndpoints(endpoints...)
	f.load = newLoad(t, w)
	return f
}

func (f fleet) killReplica() {
	f.killed.Store(math.MaxInt64)
	f.replicas[0].Kill()
	f.killed.Store(time.Now().UnixNano())
}

// toll is what a run has cost. astray counts the players whose leaderboard rows
// were wrong for a while.
type toll struct{ lost, astray int }

// endure runs the load through events, audits it, and logs the figures. The boards
// must then converge with no help from the players.
func (f fleet) endure(what string, events ...func()) toll {
	f.t.Helper()
	moves, turnedAway := f.moves.Load(), f.turnedAway.Load()
	visits := f.during(events...)
	moves, turnedAway = f.moves.Load()-moves, f.turnedAway.Load()-turnedAway
	lost, scores := f.audit(visits)
	f.w.Settle()
	astray := f.astray(scores)
	f.t.Logf("%s: %d of %d acknowledged moves lost, %d of %d players astray on a board, %d interactions turned away",
		what, lost, moves, len(astray), len(visits), turnedAway)

	if len(astray) > 0 {
		f.w.Discord.Advance(2 * time.Minute)
		f.w.Settle()
		if len(f.astray(scores)) > 0 {
			f.t.Errorf("%s: the boards did not converge", what)
		}
	}
	return toll{lost, len(astray)}
}

// want allows no loss. Where a master goes, a move that was not confirmed can leave its player's rows to a sweep.
func (f fleet) want(mostAstray int, got toll) {
	f.t.Helper()
	if got.lost > 0 || got.astray > mostAstray {
		f.t.Errorf("the toll is %+v, want none lost and at most %d astray", got, mostAstray)
	}
}

// boardsKey returns a key from the slot that holds one server's boards.
func (f fleet) boardsKey(cluster *redis.ClusterClient, server int) string {
	f.t.Helper()
	var key atomic.Pointer[string]
	bottest.Eventually(f.t, func() error {
		err := cluster.ForEachMaster(f.t.Context(), func(ctx context.Context, master *redis.Client) error {
			found, err := master.Keys(ctx, "*:board:"+f.channels[server].GuildID+":*").Result()
			if len(found) > 0 {
				key.Store(&found[0])
			}
			return err
		})
		if key.Load() == nil {
			return errors.Join(errors.New("the server has no board yet"), err)
		}
		return nil
	})
	return *key.Load()
}

// wantInService checks that the survivors are ready, and that a backup made with
// a server still dead holds every player.
func (f fleet) wantInService() {
	f.t.Helper()
	for _, replica := range f.replicas[1:] {
		monitor{f.t, listening(f.t, replica, "TILEBOT_LISTEN")}.await("/readyz", 200, "ready")
	}
	backup := export(f.t, f.w, f.env...)
	for _, v := range f.visits {
		wantText(f.t, backup, "player:"+v.User.ID)
	}
}

func TestFailoverOnCluster(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	cluster := redistest.StartCluster(t, redistest.Options{Replicas: true})
	client := cluster.Client()
	f := startFleet(t, client, onCluster(cluster))
	f.want(0, f.endure("a bot killed and slots migrated", f.killReplica, func() {
		for server := range f.channels {
			cluster.MigrateSlot(f.boardsKey(client, server))
		}
	}))
	f.want(atOnce, f.endure("a master killed", func() { cluster.KillMaster(f.boardsKey(client, 0)) }))
	f.wantInService()
}

func TestFailoverOnSentinel(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	sentinel := redistest.StartSentinel(t, redistest.Options{})
	f := startFleet(t, sentinel.Client(), onSentinel(sentinel))
	f.want(0, f.endure("a bot killed", f.killReplica))
	f.want(atOnce, f.endure("a master killed", func() { sentinel.KillMaster() }))
	f.wantInService()
}

// Until the bots hear of a planned failover, the old master takes moves that nobody
// will keep, unless its writes are paused. It must confirm none of them.
func TestFailoverByCommand(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for _, paused := range []bool{false, true} {
		sentinel := redistest.StartSentinel(t, redistest.Options{})
		f := startFleet(t, sentinel.Client(), onSentinel(sentinel))
		got := f.endure(fmt.Sprint("a planned failover, writes paused: ", paused), func() {
			if paused {
				must(t, sentinel.Master().Client().Do(t.Context(), "client", "pause", 30_000, "write").Err())
			}
			sentinel.Failover()
		})
		f.want(map[bool]int{true: 0, false: atOnce}[paused], got)
	}
}

// With WAIT refused, this also shows that the audit can see a loss, and that play goes on.
func TestFailoverToAReplicaThatWasCutOff(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	for _, waits := range []bool{true, false} {
		options := redistest.Options{Replicas: true, ACL: map[bool]string{true: "~* +@all", false: "~* +@all -wait"}[waits]}
		cluster := redistest.StartCluster(t, options)
		client := cluster.Client()
		f := startFleet(t, client, withAccess(cluster.Access, onCluster(cluster)...))
		var key string
		cutOff := func() {
			key = f.boardsKey(client, 0)
			master := cluster.Master(key).Client()
			for _, user := range master.ACLUsers(t.Context()).Val() {
				must(t, master.Do(t.Context(), "acl", "setuser", user, "-psync", "-sync").Err())
			}
			must(t, master.ClientKillByFilter(t.Context(), "type", "replica").Err())
			// Most players soon come to that master, so play may stop until it is replaced.
			time.Sleep(3 * time.Second)
			cluster.Master(key).Kill()
			cluster.Master(key)
		}
		got := f.endure(fmt.Sprint("a master killed with its replica cut off, WAIT allowed: ", waits), cutOff)
		if waits {
			// Rows are written after the move, and nobody is told that those are safe.
			f.want(math.MaxInt, got)
			continue
		}
		if got.lost == 0 || got.astray == 0 {
			t.Errorf("the toll is only %+v", got)
		}
		wantText(t, f.replicas[0].Output.String(), "allow this user WAIT")
	}
}
