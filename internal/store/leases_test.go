package store

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func (s *rig) leaseUntil(name string, until time.Time) {
	s.commit(func(t *Txn) { leases.At(0, name).Put(t, leaseRecord{1, until}, 0) })
}

func TestOnlyOneOfThoseWhoRaceGetsATurn(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		processes := []*rig{s, s.another()}
		var turns atomic.Int64
		var group errgroup.Group
		for n := range 10 {
			group.Go(func() error {
				wait, err := processes[n%2].TryTurn(s.ctx, "recaps", time.Hour)
				if wait == 0 {
					turns.Add(1)
				} else if wait.Round(time.Hour) != time.Hour {
					t.Errorf("told to wait %v", wait)
				}
				return err
			})
		}
		must(t, group.Wait())
		same(t, "turns", turns.Load(), 1)
		same(t, "the lease's life", s.life(leases.At(0, "recaps").Key).Round(time.Hour), time.Hour)
		must(t, s.AwaitTurn(s.ctx, "reminders", time.Hour))
	})
}

func TestALeaseIsFreeOnceItEndsOrIfItsClockWasWrong(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	for ends, want := range map[time.Duration]bool{-time.Second: true, time.Hour: false, 2 * time.Hour: true} {
		s.leaseUntil("recaps", time.Now().Add(ends))
		wait, err := s.TryTurn(s.ctx, "recaps", time.Hour)
		must(t, err)
		same(t, "free, if it ends in "+ends.String(), wait == 0, want)
	}

	until := time.Now().Add(50 * time.Millisecond).Truncate(time.Millisecond)
	s.leaseUntil("recaps", until)
	must(t, s.AwaitTurn(s.ctx, "recaps", time.Hour))
	same(t, "went ahead too early", time.Now().Before(until), false)
}

func TestExclusiveWorkKeepsOthersOutUntilItEnds(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		other := s.another()
		err := s.Exclusively(s.ctx, "tiles", func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, 30*time.Millisecond)
			defer cancel()
			if other.Exclusively(ctx, "tiles", func(context.Context) error { return nil }) == nil {
				t.Error("two ran at once")
			}
			return errRefused
		})
		if !errors.Is(err, errRefused) {
			t.Error(err)
		}
		wait, err := other.TryTurn(s.ctx, "tiles", time.Minute)
		must(t, err)
		same(t, "the wait afterwards", wait, 0)
	})
}
