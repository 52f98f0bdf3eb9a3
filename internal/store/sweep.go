package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// atOnce bounds the transactions that one piece of work has under way.
	atOnce = 8
	// promptBudget is how long a reply waits for a job before leaving it to the next sweep.
	promptBudget = 700 * time.Millisecond
	// mostInBackground bounds the work that no action waits for.
	mostInBackground = 256
)

// Each passes items to work, a few at a time, and returns the first error. That ends the others' context.
func Each[T any](ctx context.Context, items []T, work func(context.Context, T) error) error {
	if len(items) == 1 {
		return work(ctx, items[0])
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, item := range items {
		group.Go(func() error { return work(ctx, item) })
	}
	return group.Wait()
}

// Runners says how each kind of job in [Sweeps] is run. A runner must drop its job or put it off.
// Processes may sweep at the same time, so it must also be harmless to run a job twice.
type Runners map[JobKind]func(ctx context.Context, job Job, now time.Time) error

// Sweep runs the due jobs of those kinds until none is left, or one has failed and stays queued.
func (s *Store) Sweep(ctx context.Context, now time.Time, runners Runners) error {
	kinds := slices.Collect(maps.Keys(runners))
	for found := 0; ; {
		due, err := s.Due(ctx, now, kinds...)
		found += len(due)
		s.backlog.Store(int64(found))
		var group errgroup.Group
		var unreachable sync.Map
		group.SetLimit(atOnce)
		for _, job := range due {
			group.Go(func() error {
				s.verifying.RLock()
				s.verifying.RUnlock() //nolint:staticcheck // It only waits.
				// One failure a bucket is enough: each costs outagePatience.
				if _, skip := unreachable.Load(bucketOf(job.Owner)); skip {
					return nil
				}
				err := runners[job.Kind](ctx, job, now)
				if errors.Is(err, ErrUnavailable) {
					unreachable.Store(bucketOf(job.Owner), true)
				}
				return err
			})
		}
		if err := errors.Join(err, group.Wait()); err != nil || len(due) == 0 {
			return err
		}
	}
}

// Swept returns how many jobs the latest sweep found waiting.
func (s *Store) Swept() int64 { return s.backlog.Load() }

// RunNow does the work of a job that has just been queued, and reports whether it is done. If
// not, the next sweep does it, so its failure is not that of the action which queued it.
func (s *Store) RunNow(ctx context.Context, work func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(ctx, promptBudget)
	defer cancel()
	err := work(ctx)
	if err != nil {
		s.log.Warn("leaderboards are left to the next sweep", "error", err)
	}
	return err == nil
}

// RunSoon does such work in the background, unless too much is there already.
func (s *Store) RunSoon(work func(context.Context) error) {
	if !s.background.TryAcquire(1) {
		s.RunNow(context.Background(), work)
		return
	}
	go func() {
		defer s.background.Release(1)
		s.RunNow(context.Background(), work)
	}()
}

// AwaitBackground returns once the work that is in the background has ended.
func (s *Store) AwaitBackground() {
	_ = s.background.Acquire(context.Background(), mostInBackground) // Only a context can fail it.
	s.background.Release(mostInBackground)
}
