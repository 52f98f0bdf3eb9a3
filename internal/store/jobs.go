package store

import (
	"context"
	"strings"
	"time"

	"tilebot/internal/store/form"
)

// Queue is one sorted set in each bucket, scored by when a job falls due. So a job
// is queued, moved or dropped in the transaction that changes its owner's record, and
// only one of the processes that race to do so succeeds.
type Queue uint8

// There are several queues, so that a long line in one holds up none of the others.
const (
	// Sweeps has the jobs that only change the store.
	Sweeps Queue = iota
	// Calls has those that need Discord.
	Calls
	// Backlog has those that need Discord, and can be due by the thousand for hours.
	Backlog
	// Reviews has those that are left waiting for minutes, and would keep another queue from resting.
	Reviews
)

var queueNames = [...]string{Sweeps: "jobs", Calls: "calls", Backlog: "backlog", Reviews: "reviews"}

func (q Queue) in(bucket uint8) Key { return Key{bucket: bucket, name: queueNames[q]} }

// JobKind is all that the engine knows of a kind of job.
type JobKind struct {
	// Name is stored, and holds no colon.
	Name  string
	Queue Queue
	// Prompt has the process that queues such a job expect it, so that it need not wait for the next look.
	Prompt bool
	// Exported has exports carry such jobs. It is for those that no record would queue again.
	Exported bool
}

// Job is a piece of work that has to be done, at once or at some time.
type Job struct {
	Kind  JobKind
	Owner uint64
	// Detail tells the job from its owner's others of the kind, so that dropping it once
	// it is done cannot drop work that was queued since.
	Detail string
}

// JobOf returns a job of an owner, with the parts of its detail.
func JobOf[O ~uint64](kind JobKind, owner O, detail ...string) Job {
	return Job{kind, uint64(owner), strings.Join(detail, ":")}
}

// Jobs says when each of some jobs falls due. The zero time is at once.
type Jobs map[Job]time.Time

// At returns the job as due at that time, or no job for the zero time.
func (j Job) At(due time.Time) Jobs {
	if due.IsZero() {
		return nil
	}
	return Jobs{j: due}
}

func (j Job) String() string {
	if j.Detail == "" {
		return keyOf(j.Kind.Name, j.Owner).name
	}
	return keyOf(j.Kind.Name, j.Owner, j.Detail).name
}

func (j Job) queue() Key { return j.Kind.Queue.in(bucketOf(j.Owner)) }

// Queue has job fall due at the given time, in place of any other. An action gives its own time
// and not the zero time, or in steady play a sweep would always find more and never end.
func (t *Txn) Queue(job Job, due time.Time) {
	t.Add(job.queue(), job.String(), form.Millis(due))
	t.wake(job.queue())
	if job.Kind.Prompt {
		t.Then(func(context.Context) error {
			t.store.Expect(time.UnixMilli(form.Millis(due))) // To Expect, the zero time is never.
			return nil
		})
	}
}

// Ensure has job fall due at once, unless it is queued already.
func (t *Txn) Ensure(job Job) {
	t.Raise(job.queue(), job.String(), 0)
	t.wake(job.queue())
}

// Drop takes job off the queue.
func (t *Txn) Drop(job Job) { t.Remove(job.queue(), job.String()) }

// Queued reports whether job is on the queue.
func (r *Reader) Queued(job Job) bool {
	_, found := r.Score(job.queue(), job.String())
	return found
}

// Finish drops a job that is done, where no record has to change along with that.
func (s *Store) Finish(ctx context.Context, job Job) error {
	return s.Commit(ctx, func(t *Txn) { t.Drop(job) })
}
