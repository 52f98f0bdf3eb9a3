package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/backend"
)

// Redis replicates after it has answered, so a failover loses what the replica had not yet received. Under Sentinel
// and on a Cluster, every transaction therefore waits for a replica, if its master has had one lately.
const (
	replicaPatience = 500 * time.Millisecond
	// A master whose replica is gone for longer goes on alone, as does one that has just taken over.
	replicaMissedFor = time.Minute
	askEvery         = 10 * time.Second
)

var errNoReplica = errors.New("no replica has confirmed it")

// replicas is what this process knows of them.
type replicas struct {
	mu sync.Mutex
	// seen has when each master last heard from one. A master is named by its address and its
	// replication ID, since under Sentinel one client reaches whichever is master at the time.
	seen map[string]time.Time
	// expected has, by address, whether the latest answer from there was to wait for one.
	expected sync.Map
	warned   sync.Once
}

var lagOfReplica = regexp.MustCompile(`state=online,.*lag=(\d+)`)

// note takes a server's answer to INFO, and reports whether its commits are safe only on a replica.
func (r *replicas) note(address string, info map[string]string, now time.Time) (expected bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen == nil {
		r.seen = map[string]time.Time{}
	}
	master := address + " " + info["master_replid"]
	for _, value := range info {
		if match := lagOfReplica.FindStringSubmatch(value); match != nil {
			lag, _ := strconv.Atoi(match[1])
			if heard := now.Add(-time.Duration(lag) * time.Second); heard.After(r.seen[master]) {
				r.seen[master] = heard
			}
		}
	}
	maps.DeleteFunc(r.seen, func(_ string, heard time.Time) bool { return now.Sub(heard) > replicaMissedFor })
	_, expected = r.seen[master]
	// A master that has just been made a replica is about to lose whatever its successor lacks.
	expected = expected || info["role"] == "slave"
	r.expected.Store(address, expected)
	return expected
}

// watchReplicas asks every master now and then, so that a replica is missed even if nobody played while it was there.
func (d *DB) watchReplicas() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() {
		for ctx.Err() == nil {
			masters, _ := d.masters(ctx) // Whoever uses the store hears of its failures.
			for master := range masters {
				_, _ = d.expectsReplica(ctx, master, master.Options().Addr)
			}
			select {
			case <-ctx.Done():
			case <-time.After(askEvery):
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}

func (d *DB) expectsReplica(ctx context.Context, server redis.Cmdable, address string) (bool, error) {
	info, err := infoOf(ctx, server, "replication")
	return err == nil && d.replicas.note(address, info, time.Now()), err
}

// commitToReplica commits, and waits for a replica. Only a commit that is promised fails without one:
// a job's is done again if it is lost, and a claim that failed would never be acted on.
func (d *DB) commitToReplica(ctx context.Context, tx *redis.Tx, address string, bucket uint8, commit backend.Commit) error {
	switch {
	case len(commit.Writes) > 0:
		if err := d.exec(ctx, tx.TxPipeline(), commit.Writes); err != nil {
			return err
		}
	case !commit.Promised:
		return nil
	default:
		// WAIT covers only what went before this connection's own last write. This one changes nothing.
		proof := backend.Key{Bucket: bucket, Name: "turn:0:proof"}
		writes := []backend.Write{{Op: backend.Set, Key: proof, Value: "-"}, {Op: backend.Delete, Key: proof}}
		if err := cmp.Or(tx.Unwatch(ctx).Err(), d.exec(ctx, tx.TxPipeline(), writes)); err != nil {
			return fmt.Errorf("%w: %s", backend.ErrUncertain, err.Error())
		}
	}
	switch err := d.awaitReplica(ctx, tx, address); {
	case refused(err):
		d.replicas.warned.Do(func() { d.log.Warn(cannotWait(err)) })
	case err != nil && commit.Promised:
		return fmt.Errorf("%w: %w", backend.ErrUncertain, err)
	}
	return nil
}

// awaitReplica takes one round trip while nothing changes: WAIT if the master has a replica, and INFO if not.
func (d *DB) awaitReplica(ctx context.Context, tx *redis.Tx, address string) error {
	if expected, _ := d.replicas.expected.Load(address); expected != true {
		if expected, err := d.expectsReplica(ctx, tx, address); !expected {
			return err
		}
	}
	if confirmed, err := wait(ctx, tx, 1); confirmed > 0 || err != nil {
		return err
	}
	if expected, err := d.expectsReplica(ctx, tx, address); !expected {
		return err
	}
	return errNoReplica
}

// wait spares go-redis's own Wait, which would allow a hung server ten seconds more.
func wait(ctx context.Context, server interface {
	Process(context.Context, redis.Cmder) error
}, replicas int) (int64, error) {
	command := redis.NewIntCmd(ctx, "wait", replicas, replicaPatience.Milliseconds())
	_ = server.Process(ctx, command) // The command holds the error.
	return command.Result()
}

// refused reports whether an ACL or a service does not allow a command. A server that has become a replica also says ERR.
func refused(err error) bool {
	if _, answered := errors.AsType[redis.Error](err); !answered {
		return false
	}
	text := err.Error()
	return strings.HasPrefix(text, "NOPERM") || strings.HasPrefix(text, "ERR") && !strings.Contains(text, "replica instances")
}

func cannotWait(refusal error) string {
	return fmt.Sprintf("Redis will not say whether a replica has a move (%v), so a failover can lose the latest moves; "+
		"allow this user WAIT and INFO if you can", refusal)
}
