package state

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"
)

// Turns let the processes on a store share Discord's limits. They rely on those
// processes' clocks being close, and no game relies on them.

// AwaitTurn blocks until the caller may go ahead with the named activity, which
// all processes together do at most once per gap.
func (s *Store) AwaitTurn(ctx context.Context, name string, gap time.Duration) error {
	return s.awaitTurn(ctx, name, rand.Uint64(), gap)
}

func (s *Store) awaitTurn(ctx context.Context, name string, holder uint64, length time.Duration) error {
	for {
		wait, err := s.holdTurn(ctx, name, holder, length)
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

// holdTurn takes or renews a turn for length, or returns how long someone else's
// has to run.
func (s *Store) holdTurn(ctx context.Context, name string, holder uint64, length time.Duration) (wait time.Duration, err error) {
	err = s.transact(ctx, func(t *txn) error {
		r, err := open[turnRecord](t, turnKey(name))
		if err != nil {
			return err
		}
		// A turn that ends absurdly late was taken by a clock that is wrong.
		if wait = time.Until(r.Data.Until.time()); wait <= 0 || wait > length+time.Minute || r.Data.Holder == id(holder) {
			wait, r.Data = 0, turnRecord{id(holder), millisOf(time.Now().Add(length))}
			r.save(t, Action{}, length+time.Minute)
		}
		return nil
	}, turnKey(name))
	return wait, err
}

// Exclusively runs work once no other process is running work of that name. If
// a process dies, the next gets its turn within 15 seconds. work's context ends
// should the turn be lost.
func (s *Store) Exclusively(ctx context.Context, name string, work func(context.Context) error) error {
	const length = 15 * time.Second
	holder := rand.Uint64()
	if err := s.awaitTurn(ctx, name, holder, length); err != nil {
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
				_, _ = s.holdTurn(context.WithoutCancel(ctx), name, holder, 0) // Else it runs out.
				return nil
			case <-time.After(length / 3):
			}
			if wait, err := s.holdTurn(ctx, name, holder, length); err != nil || wait > 0 {
				return errors.Join(errors.New("lost the turn at "+name), err)
			}
		}
	})
	return group.Wait()
}
