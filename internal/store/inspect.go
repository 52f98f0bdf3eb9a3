package store

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/backend"
)

// Inspect returns what the store says about itself.
func (s *Store) Inspect(ctx context.Context) backend.Inspection { return s.backend.Inspect(ctx) }

// Verify tests the whole of the embedded store's file for damage. If it finds any, the store has [Store.Failed].
func (s *Store) Verify(ctx context.Context) error {
	if s.file == nil {
		return nil
	}
	s.verifying.Lock()
	defer s.verifying.Unlock()
	return withWayBack(s.file.Verify(ctx), s.dir)
}

// Probe returns what would keep a move from counting now. It writes to every master,
// and leaves no trace.
func (s *Store) Probe(ctx context.Context) error {
	meta, err := Meta.Fetch(ctx, s)
	if err != nil || meta.Data.Importing {
		return cmp.Or(err, ErrImportUnfinished)
	}
	servers, err := s.backend.Servers(ctx)
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, bucket := range servers {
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
