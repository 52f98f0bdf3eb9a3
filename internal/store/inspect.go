package store

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/link"
)

// Inspect returns what the store says about itself.
func (s *Store) Inspect(ctx context.Context) link.Inspection {
	if s.Embedded() {
		return link.Inspection{Description: "the embedded store"}
	}
	inspection := link.Inspection{Description: "Redis"}
	masters, err := s.masters(ctx)
	for master := range masters {
		err = cmp.Or(err, inspection.Add(ctx, master))
	}
	inspection.Unknown = err
	return inspection
}

// Probe returns what would keep a move from counting now. It writes to every master,
// and leaves no trace.
func (s *Store) Probe(ctx context.Context) error {
	meta, err := Meta.Fetch(ctx, s)
	if err != nil || meta.Data.Importing {
		return cmp.Or(err, ErrImportUnfinished)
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

// masters returns every server that holds data, each with one of its buckets.
// go-redis's ForEachMaster would also give a dead master that has been replaced.
func (s *Store) masters(ctx context.Context) (map[*redis.Client]uint8, error) {
	masters := map[*redis.Client]uint8{}
	for bucket := range buckets {
		master, err := s.link.NodeFor(ctx, s.spell(Sweeps.in(uint8(bucket))))
		if err != nil {
			return nil, unavailable(err)
		}
		masters[master] = uint8(bucket)
		if !s.link.Clustered() {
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
