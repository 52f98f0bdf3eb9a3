package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// The queue is one sorted set in each bucket, scored by when a job falls due. So a job
// is queued, moved or dropped in the transaction that changes its owner's record, and
// only one of the processes that race to do so succeeds.
const queueName, backlogName = "jobs", "backlog"

func queueKey(bucket uint8) Key { return Key{bucket, queueName} }

// queueOf returns the queue that holds a kind of job in a bucket; see [Options].
func (s *Store) queueOf(kind JobKind, bucket uint8) Key {
	if slices.Contains(s.backlogs, kind) {
		return Key{bucket, backlogName}
	}
	return queueKey(bucket)
}

// JobKind names a kind of job. It is stored, and holds no colon.
type JobKind string

// Job is a piece of work that has to be done, at once or at some time.
type Job struct {
	Kind  JobKind
	Owner uint64
	// Detail tells the job from its owner's others of the kind, so that dropping it once
	// it is done cannot drop work that was queued since.
	Detail string
}

// Jobs says when each of some jobs falls due. The zero time is at once.
type Jobs map[Job]time.Time

func (j Job) String() string {
	if j.Detail == "" {
		return keyOf(string(j.Kind), j.Owner).name
	}
	return keyOf(string(j.Kind), j.Owner, j.Detail).name
}

func parseJob(name string) (Job, bool) {
	kind, owner, detail, owned := split(name)
	return Job{JobKind(kind), owner, detail}, owned
}

// Queue has job fall due at the given time, in place of any other. An action gives its own time
// and not the zero time, or in steady play a sweep would always find more and never end.
func (t *Txn) Queue(job Job, due time.Time) {
	t.Add(t.store.queueOf(job.Kind, bucketOf(job.Owner)), job.String(), int64(MillisOf(due)))
}

// Ensure has job fall due at once, unless it is queued already.
func (t *Txn) Ensure(job Job) {
	t.Raise(t.store.queueOf(job.Kind, bucketOf(job.Owner)), job.String(), 0)
}

// Queued reports whether job is on the queue.
func (s *Store) Queued(ctx context.Context, job Job) (bool, error) {
	_, found, err := s.Score(ctx, s.queueOf(job.Kind, bucketOf(job.Owner)), job.String())
	return found, err
}

// Drop takes job off the queue.
func (t *Txn) Drop(job Job) { t.Remove(t.store.queueOf(job.Kind, bucketOf(job.Owner)), job.String()) }

// Finish drops a job that is done, where no record has to change along with that.
func (s *Store) Finish(ctx context.Context, job Job) error {
	return s.Commit(ctx, func(t *Txn) { t.Drop(job) })
}

// duePage is how many entries are read from each bucket at a time.
const duePage = 128

// Due returns some of the jobs of those kinds that have fallen due, however many of
// other kinds are ahead of them. On a cluster it returns what it can reach, and an error.
// The kinds must share a queue.
func (s *Store) Due(ctx context.Context, now time.Time, kinds ...JobKind) (due []Job, err error) {
	if s.embedded != nil {
		// It works on the caller's goroutine. As a day ends, several looks at once would leave moves no core.
		s.looking.Lock()
		defer s.looking.Unlock()
	}
	unread := make([]uint8, buckets)
	for bucket := range unread {
		unread[bucket] = uint8(bucket)
	}
	by := redis.ZRangeBy{Min: "-inf", Max: strconv.FormatInt(now.UnixMilli(), 10), Count: duePage}
	for ; len(unread) > 0; by.Offset += duePage {
		pipe, pages := s.client().Pipeline(), make([]*redis.StringSliceCmd, len(unread))
		for i, bucket := range unread {
			pages[i] = pipe.ZRangeByScore(ctx, s.spell(s.queueOf(kinds[0], bucket)), &by)
		}
		_, failed := pipe.Exec(ctx)
		err = cmp.Or(err, failed)
		var further []uint8
		for i, page := range pages {
			before := len(due)
			for _, name := range page.Val() {
				if job, owned := parseJob(name); owned && slices.Contains(kinds, job.Kind) {
					due = append(due, job)
				}
			}
			if len(due) == before && len(page.Val()) == duePage {
				further = append(further, unread[i])
			}
		}
		unread = further
	}
	return due, unavailable(err)
}

// jobsAtOnce bounds the jobs that a sweep has under way.
const jobsAtOnce = 8

// Sweep passes the due jobs of those kinds to run until none is left, or one has failed
// and stays queued. run must drop its job or put it off. Processes may sweep at the same
// time, so it must also be harmless to run a job twice.
func (s *Store) Sweep(ctx context.Context, now time.Time, run func(Job) error, kinds ...JobKind) error {
	for found := 0; ; {
		due, err := s.Due(ctx, now, kinds...)
		found += len(due)
		s.backlog.Store(int64(found))
		var group errgroup.Group
		var unreachable sync.Map
		group.SetLimit(jobsAtOnce)
		for _, job := range due {
			group.Go(func() error {
				// One failure a bucket is enough: each costs outagePatience.
				if _, skip := unreachable.Load(bucketOf(job.Owner)); skip {
					return nil
				}
				err := run(job)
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

// Backlog returns how many jobs the latest sweep found waiting.
func (s *Store) Backlog() int64 { return s.backlog.Load() }
