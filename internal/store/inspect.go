package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// Inspection is what a store says about itself.
type Inspection struct {
	// Description names the kind of store and its version.
	Description string
	// Risks lists the settings that can cost games, each with what to mend.
	Risks []string
	// Unknown says why the settings could not be read, if they could not.
	Unknown error
	// evicted counts the keys that Redis has evicted since it started.
	evicted int
}

// Inspect asks each Redis master for its version, persistence and eviction policy.
func (s *Store) Inspect(ctx context.Context) Inspection {
	if s.Embedded() {
		return Inspection{Description: "the embedded store"}
	}
	inspection := Inspection{Description: "Redis"}
	var mu sync.Mutex
	inspection.Unknown = s.eachMaster(ctx, func(ctx context.Context, node *redis.Client) error {
		// INFO, unlike CONFIG, is open on hosted Redis.
		text, err := node.Info(ctx).Result()
		if err != nil {
			return err
		}
		info := map[string]string{}
		for line := range strings.Lines(text) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
			info[name] = value
		}
		mu.Lock()
		defer mu.Unlock()
		if inspection.Description = "Redis " + info["redis_version"]; info["valkey_version"] != "" {
			inspection.Description = "Valkey " + info["valkey_version"]
		}
		evicted, _ := strconv.Atoi(info["evicted_keys"])
		inspection.evicted += evicted
		inspection.Risks = append(inspection.Risks, risksIn(info)...)
		return nil
	})
	slices.Sort(inspection.Risks)
	inspection.Risks = slices.Compact(inspection.Risks)
	return inspection
}

// Probe returns what would keep a move from counting now. It writes to every master,
// and leaves no trace.
func (s *Store) Probe(ctx context.Context) error {
	meta, err := Meta.Fetch(ctx, s)
	switch {
	case err != nil:
		return err
	case meta.Data.Importing:
		return ErrImportUnfinished
	}
	masters, err := s.masters(ctx)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(s.checkFile)
	for _, bucket := range masters {
		probe := Key{bucket: bucket, name: leases.At(0, "probe").Key.name}
		group.Go(func() error {
			return s.Commit(asItIs(ctx), func(t *Txn) {
				t.set(probe, "-", time.Second)
				t.Delete(probe)
			})
		})
	}
	return group.Wait()
}

func risksIn(info map[string]string) []string {
	var risks []string
	var major, minor int
	if _, err := fmt.Sscanf(info["redis_version"], "%d.%d", &major, &minor); err == nil && (major < 6 || major == 6 && minor < 2) {
		risks = append(risks, "Redis "+info["redis_version"]+" is too old for the leaderboards; upgrade to 6.2 or later")
	}
	if info["role"] == "slave" {
		risks = append(risks, "Redis is a replica, which takes no moves; give the address of its master")
	}
	if info["aof_enabled"] == "0" {
		risks = append(risks, "Redis has append-only persistence off, so its restart loses recent games and streaks; set `appendonly yes`")
	}
	if policy := info["maxmemory_policy"]; policy != "" && policy != "noeviction" {
		risks = append(risks, "Redis has maxmemory-policy "+policy+", so it may evict games; set `maxmemory-policy noeviction`")
	}
	return risks
}

// masters returns every server that holds data, each with one of its buckets.
// go-redis's ForEachMaster would also give a dead master that has been replaced.
func (s *Store) masters(ctx context.Context) (map[*redis.Client]uint8, error) {
	masters := map[*redis.Client]uint8{}
	for bucket := range buckets {
		master, err := s.nodeFor(ctx, Sweeps.in(uint8(bucket)))
		if err != nil {
			return nil, unavailable(err)
		}
		masters[master] = uint8(bucket)
		if !s.clustered() {
			break
		}
	}
	return masters, nil
}

// eachMaster runs visit on every server that holds data, on a cluster concurrently.
func (s *Store) eachMaster(ctx context.Context, visit func(context.Context, *redis.Client) error) error {
	masters, err := s.masters(ctx)
	if err != nil {
		return err
	}
	var group errgroup.Group
	for master := range masters {
		group.Go(func() error { return visit(ctx, master) })
	}
	return group.Wait()
}
