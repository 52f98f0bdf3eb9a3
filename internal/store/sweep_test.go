package store

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"time"
)

// finishing returns runners that only drop the jobs of a kind.
func (s *rig) finishing(kind JobKind) Runners {
	return Runners{kind: func(ctx context.Context, job Job, _ time.Time) error { return s.Finish(ctx, job) }}
}

func TestASweepDoesWhatIsDueAndEndsUnderSteadyPlay(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		const waiting = duePage + 10
		s.commit(func(t *Txn) {
			for n := range waiting {
				t.Queue(job(ringJob, 1, strconv.Itoa(n)), noon)
			}
		})
		var counted atomic.Int64
		must(t, s.Sweep(s.ctx, noon, Runners{
			ringJob: func(ctx context.Context, ring Job, now time.Time) error {
				return s.Commit(ctx, func(t *Txn) {
					t.Queue(job(countJob, 1, ring.Detail), now)
					// A player moves meanwhile.
					t.Queue(ring, now.Add(time.Millisecond))
				})
			},
			countJob: func(ctx context.Context, count Job, _ time.Time) error {
				if counted.Add(1) > waiting {
					return errors.New("the sweep has run on into later moves")
				}
				return s.Finish(ctx, count)
			},
		}))
		same(t, "jobs that followed from others", counted.Load(), waiting)
		same(t, "jobs left", len(s.queued(Sweeps, 1)), waiting)
		same(t, "swept", s.Swept(), 2*waiting)
		same(t, "queues", s.look(noon), nil)
		same(t, "swept, once nothing waits", s.Swept(), 0)
	})
}

func TestAJobThatFailsStaysAndHoldsUpNoOther(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		for owner := range uint64(20) {
			s.queue(job(ringJob, owner), noon)
		}
		err := s.Sweep(s.ctx, noon, Runners{ringJob: func(ctx context.Context, job Job, _ time.Time) error {
			if job.Owner == 0 {
				return errRefused
			}
			return s.Finish(ctx, job)
		}})
		if !errors.Is(err, errRefused) {
			t.Error(err)
		}
		same(t, "due", s.due(noon, ringJob), []string{"ring:0"})
	})
}

func TestASweepGivesUpOnABucketThatIsOutOfReach(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	for n := range 5 * atOnce {
		s.queue(job(ringJob, 1, strconv.Itoa(n)), noon)
	}
	var tries atomic.Int64
	err := s.Sweep(s.ctx, noon, Runners{ringJob: func(context.Context, Job, time.Time) error {
		tries.Add(1)
		return ErrUnavailable
	}})
	if !errors.Is(err, ErrUnavailable) || tries.Load() > atOnce {
		t.Errorf("%d tries, %v", tries.Load(), err)
	}
}

func TestRunNowWaitsOnlySoLongAndTellsWhetherTheWorkIsDone(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	for result, want := range map[error]bool{nil: true, errRefused: false} {
		same(t, "done", s.RunNow(s.ctx, func(ctx context.Context) error {
			if deadline, limited := ctx.Deadline(); !limited || time.Until(deadline) > promptBudget {
				t.Errorf("the work may go on until %v", deadline)
			}
			return result
		}), want)
	}
}

func TestWorkInTheBackgroundIsBoundedAndAwaited(t *testing.T) {
	for name, await := range map[string]func(*Store){
		"AwaitBackground": (*Store).AwaitBackground,
		"Close":           func(s *Store) { _ = s.Close() },
	} {
		s, release := open(t, onMiniredis.start(t)), make(chan struct{})
		var done atomic.Int64
		for range mostInBackground {
			s.RunSoon(func(context.Context) error {
				<-release
				done.Add(1)
				return nil
			})
		}
		atOnce := false
		s.RunSoon(func(context.Context) error {
			atOnce = true
			return nil
		})
		same(t, "work beyond the bound is done at once", atOnce, true)
		time.AfterFunc(20*time.Millisecond, func() { close(release) })
		await(s.Store)
		same(t, "done after "+name, done.Load(), mostInBackground)
	}
}
