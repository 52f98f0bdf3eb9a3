package store

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"tilebot/internal/testkit/slow"
)

func job(kind JobKind, owner uint64, detail ...string) Job { return JobOf(kind, owner, detail...) }

func TestAJobIsFoundFromTheMomentItFallsDue(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		for _, kind := range []JobKind{ringJob, recapJob, awayJob} {
			s.queue(job(kind, 1), minute(1))
			s.queue(job(kind, 2, "a", "b"), minute(2))
			early := minute(1).Add(-time.Millisecond)
			same(t, "due too early", s.due(early, kind), nil)
			same(t, "queues too early", s.look(early), nil)
			same(t, "queues", s.look(minute(1)), []Queue{kind.Queue})
			same(t, "due", s.due(minute(1), kind), []string{kind.Name + ":1"})
			must(t, s.Finish(s.ctx, job(kind, 1)))
			same(t, "due once that is done", s.due(minute(1), kind), nil)
			same(t, "due later", s.due(minute(2), kind), []string{kind.Name + ":2:a:b"})
			must(t, s.Finish(s.ctx, job(kind, 2, "a", "b")))
			same(t, "due at last", s.due(minute(2), kind), nil)
			same(t, "queues at last", s.look(minute(1000)), nil)
		}
	})
}

func TestAnIdleLookIsOneRead(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		for _, kind := range []JobKind{ringJob, recapJob, awayJob} {
			for owner := range uint64(5) {
				s.queue(job(kind, owner), minute(60))
			}
			s.due(noon, kind)
		}
		var sent traffic
		queues, err := s.Look(sent.under(s.ctx), noon)
		must(t, err)
		same(t, "queues", queues, nil)
		same(t, "calls", sent.calls.Load(), 1)
	})
}

func TestOneServerPutsAnyNumberOfQueuesToRestTogether(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		for owner := range uint64(50) {
			s.queue(job(ringJob, owner), minute(int(owner)+1))
		}
		var sent traffic
		_, err := s.Due(sent.under(s.ctx), noon, ringJob)
		must(t, err)
		// The look and the due jobs; then the watch, the first jobs and the commit.
		same(t, "calls", sent.calls.Load(), 5)
		awake, err := s.awake(s.ctx, minute(7), ringJob.Queue)
		must(t, err)
		same(t, "queues whose first job is due", len(awake), 7)
	})
}

func TestAJobThatComesWhileItsQueueIsPutToRestIsFound(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		for owner, add := range []func(*Txn, Job){
			func(t *Txn, job Job) { t.Queue(job, minute(1)) },
			(*Txn).Ensure,
		} {
			late, racing := job(ringJob, uint64(owner), "late"), job(ringJob, uint64(owner))
			// The queue is first found empty, and then with only a later job.
			for _, before := range []func(*Txn){func(t *Txn) { t.Drop(late) }, func(*Txn) {}} {
				s.queue(late, minute(60))
				s.commit(before)
				ctx := beforeCommit(s.ctx, func() {
					must(t, s.Transact(s.ctx, func(t *Txn) error {
						add(t, racing)
						return nil
					}, nextDue(racing.queue())))
				})
				_, err := s.Due(ctx, noon, ringJob)
				must(t, err)
				same(t, "due", s.due(minute(1), ringJob), []string{racing.String()})
				must(t, s.Finish(s.ctx, racing))
			}
			s.due(noon, ringJob)
		}
	})
}

// scramble plays processes that queue, drop and look for the jobs of one bucket. Before any
// round trip of one another may cut in, and before or after it the process may die.
type scramble struct {
	*rig
	random *rand.Rand
	// jobs is what the queue must hold.
	jobs    map[string]time.Time
	history []string
}

func (s *scramble) step(depth int) {
	chosen, when := job(ringJob, 1, strconv.Itoa(s.random.IntN(3))), minute(s.random.IntN(8))
	move := []string{"queue", "drop", "drop", "rest", "rest", "due", "due"}[s.random.IntN(7)]
	s.history = append(s.history, fmt.Sprintf("%*s%s %s at %v", 2*depth, "", move, chosen, when.Sub(noon)))
	ctx, die := context.WithCancel(s.ctx)
	defer die()
	ctx = tapped(ctx, func(_ call, send func() error) error {
		for depth < 2 && s.random.IntN(4) == 0 {
			s.step(depth + 1)
		}
		fate := s.random.IntN(20)
		if fate == 0 || ctx.Err() != nil {
			die()
			return io.EOF
		}
		err := send()
		if err == nil && move == "queue" {
			s.jobs[chosen.String()] = when
		} else if err == nil && move == "drop" {
			delete(s.jobs, chosen.String())
		}
		if fate == 1 {
			die()
			return io.EOF
		}
		return err
	})
	switch move {
	case "queue":
		_ = s.Commit(ctx, func(t *Txn) { t.Queue(chosen, when) })
	case "drop":
		_ = s.Finish(ctx, chosen)
	case "rest":
		s.rest(ctx, chosen.queue())
	case "due":
		_, _ = s.Due(ctx, when, ringJob)
	}
}

func TestNoJobIsMissedOrLateHoweverProcessesRaceAndDie(t *testing.T) {
	on(t, []sort{onMiniredis, onEmbedded, onRedis}, func(t *testing.T, rig *rig) {
		s := &scramble{rig: rig, random: rand.New(rand.NewPCG(1, 2)), jobs: map[string]time.Time{}}
		for range slow.Size(250, 5000) {
			s.step(0)
			for name, due := range s.jobs {
				// A job is due by then, so this changes nothing.
				if !slices.Contains(s.due(due, ringJob), name) {
					t.Fatalf("%s is not found at %v, after %q", name, due.Sub(noon), s.history[max(0, len(s.history)-12):])
				}
			}
		}
		same(t, "jobs", s.queued(Sweeps, 1), s.jobs)
	})
}

func TestJobsOfUnknownKindsHoldUpNothing(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		later := JobKind{Name: "later"}
		s.commit(func(t *Txn) {
			for n := range 2 * duePage {
				t.Queue(job(later, 1, strconv.Itoa(n)), noon)
			}
			t.Queue(job(ringJob, 1), minute(1))
		})
		same(t, "due", s.due(minute(1), ringJob), []string{"ring:1"})
		must(t, s.Sweep(s.ctx, minute(1), s.finishing(ringJob)))
		same(t, "jobs left", len(s.queued(Sweeps, 1)), 2*duePage)
		same(t, "due for a release that knows them", len(s.due(noon, later)), duePage)
	})
}

func TestAPromptJobIsExpectedOnceByTheProcessThatQueuesIt(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.queue(job(recapJob, 1), noon)
	err := s.Transact(s.ctx, func(t *Txn) error {
		t.Queue(job(postJob, 1), noon)
		return errRefused
	}, notes.At(1).Key)
	s.Expect(time.Time{})
	if err == nil || s.Expected(minute(1)) {
		t.Error("expected a job that is not prompt, or was never queued")
	}

	due := noon.Add(time.Millisecond)
	s.queue(job(postJob, 1), due)
	got := []bool{s.Expected(noon), s.Expected(due.Add(expectedStep)), s.Expected(minute(1))}
	same(t, "before, soon after and later", got, []bool{false, true, false})

	s.queue(job(postJob, 1), time.Time{})
	same(t, "one that is due at once", s.Expected(noon), true)

	for n := range 2 * mostExpected {
		s.Expect(minute(n))
	}
	same(t, "moments kept", len(s.expected.moments), mostExpected)
}
