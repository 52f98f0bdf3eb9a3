package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"
)

// Leases let the processes on a store share Discord's limits. They rely on those
// processes' clocks being close, and no game relies on them.
var leases = Declare[uint64](ownKinds, Kind[leaseRecord]{Name: "turn", Export: Never, Idle: true})

// leaseRecord says until when an activity is one process's.
type leaseRecord struct {
	Holder uint64    `json:"holder,string"`
	Until  time.Time `json:"until"`
}

// AwaitTurn blocks until the caller may go ahead with the named activity, which
// all processes together do at most once per gap.
func (s *Store) AwaitTurn(ctx context.Context, name string, gap time.Duration) error {
	return s.awaitLease(ctx, name, rand.Uint64(), gap)
}

// TryTurn takes the turn at the named activity if it is free, and otherwise returns how long that takes.
func (s *Store) TryTurn(ctx context.Context, name string, gap time.Duration) (time.Duration, error) {
	return s.holdLease(ctx, name, rand.Uint64(), gap)
}

func (s *Store) awaitLease(ctx context.Context, name string, holder uint64, length time.Duration) error {
	for {
		wait, err := s.holdLease(ctx, name, holder, length)
		if err != nil || wait == 0 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(wait, time.Second)):
		}
	}
}

// holdLease takes or renews a lease for length, or returns how long someone else's
// has to run.
func (s *Store) holdLease(
	ctx context.Context, name string, holder uint64, length time.Duration,
) (wait time.Duration, err error) {
	_, err = leases.At(0, name).Update(ctx, s, Stamp{}, func(_ *Txn, r *Record[leaseRecord]) error {
		// A lease that ends absurdly late was taken by a clock that is wrong.
		if wait = time.Until(r.Data.Until); wait <= 0 || wait > length+time.Minute || r.Data.Holder == holder {
			wait, r.Data = 0, leaseRecord{holder, time.Now().Add(length)}
			r.Keep = length + time.Minute
		}
		return nil
	})
	return wait, err
}

// Exclusively runs work once no other process is running work of that name. If
// a process dies, the next gets the lease within 15 seconds. work's context ends
// should the lease be lost.
func (s *Store) Exclusively(ctx context.Context, name string, work func(context.Context) error) error {
	const length = 15 * time.Second
	holder := rand.Uint64()
	if err := s.awaitLease(ctx, name, holder, length); err != nil {
		return err
	}
	group, held := errgroup.WithContext(ctx)
	done := make(chan struct{})
	group.Go(func() error {
		defer close(done)
		return work(held)
	})
	group.Go(func() error {
		for {
			select {
			case <-done:
				_, _ = s.holdLease(context.WithoutCancel(ctx), name, holder, 0) // Else it runs out.
				return nil
			case <-time.After(length / 3):
			}
			if wait, err := s.holdLease(ctx, name, holder, length); err != nil || wait > 0 {
				return errors.Join(errors.New("lost the lease on "+name), err)
			}
		}
	})
	return group.Wait()
}
