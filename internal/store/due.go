package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"
)

// Beside each queue a string says when it next needs reading, and there is none while it is empty.
// So one look at those strings serves every kind of job: one command on one Redis, and one for each
// bucket on a cluster. Whatever queues a job sets its string to 0 in the same transaction. Whoever
// then finds nothing due sets it to the first job's time, and watches it to be sure that none has come since.
const nextDueKind = "next"

func nextDue(queue Key) Key { return Key{bucket: queue.bucket, name: nextDueKind + ":" + queue.name} }

// wake writes even over a 0, since the write is what stops a rest that is under way.
func (t *Txn) wake(queue Key) {
	if !slices.Contains(t.woken, queue) {
		t.woken = append(t.woken, queue)
		t.set(nextDue(queue), "0", 0)
	}
}

// rest has queues left alone until their first jobs fall due. If that fails, the next look tries again.
// On a cluster they must share a bucket.
func (s *Store) rest(ctx context.Context, queues ...Key) {
	times := make([]Key, len(queues))
	for i, queue := range queues {
		times[i] = nextDue(queue)
	}
	_, _ = s.attempt(ctx, times, func(t *Txn) error {
		firsts, err := s.backend.Members(t.ctx, stored(queues), Range{Low: -highestScore, High: highestScore}, 0, 1)
		for i, first := range firsts {
			if len(first) > 0 {
				t.set(times[i], strconv.FormatInt(first[0].Score, 10), 0)
			} else {
				t.Delete(times[i])
			}
		}
		return err
	})
}

// awake returns those of each bucket's queues that need reading.
// On a cluster it returns what it can reach, and an error.
func (s *Store) awake(ctx context.Context, now time.Time, queues ...Queue) (awake []Key, _ error) {
	if err := s.ensurePrepared(ctx); err != nil {
		return nil, err
	}
	if s.file != nil {
		s.file.Scheduled(now)
	}
	var all, times []Key
	for bucket := range buckets {
		for _, queue := range queues {
			k := queue.in(uint8(bucket))
			all, times = append(all, k), append(times, nextDue(k))
		}
	}
	values, err := s.backend.Read(ctx, stored(times))
	for i, value := range values {
		if due, _ := strconv.ParseInt(value, 10, 64); value != "" && due <= now.UnixMilli() {
			awake = append(awake, all[i])
		}
	}
	return awake, err
}

// Look returns the queues in which a job may have fallen due. On a cluster it tells what it can, and returns an error.
func (s *Store) Look(ctx context.Context, now time.Time) (queues []Queue, _ error) {
	awake, err := s.awake(ctx, now, Sweeps, Calls, Backlog, Reviews)
	for queue, name := range queueNames {
		if slices.ContainsFunc(awake, func(k Key) bool { return k.name == name }) {
			queues = append(queues, Queue(queue))
		}
	}
	if !slices.Contains(queues, Sweeps) {
		s.backlog.Store(0)
	}
	return queues, err
}

// duePage is how many entries are read from each bucket at a time.
const duePage = 128

// Due returns some of the jobs of those kinds that have fallen due, however many of
// other kinds are ahead of them. On a cluster it returns what it can reach, and an error.
// The kinds must share a queue.
func (s *Store) Due(ctx context.Context, now time.Time, kinds ...JobKind) (due []Job, _ error) {
	unread, err := s.awake(ctx, now, kinds[0].Queue)
	var quiet []Key
	for skip := 0; len(unread) > 0; skip += duePage {
		pages, failed := s.backend.Members(ctx, stored(unread), Range{Low: -highestScore, High: now.UnixMilli()}, skip, duePage)
		err = cmp.Or(err, failed)
		var further []Key
		for i, page := range pages {
			jobs := jobsAmong(page, kinds)
			switch due = append(due, jobs...); {
			case len(jobs) == 0 && len(page) == duePage:
				further = append(further, unread[i])
			case len(page) == 0 && page != nil && skip == 0:
				quiet = append(quiet, unread[i])
			}
		}
		unread = further
	}
	if len(due) == 0 {
		together := buckets
		if s.backend.Layout().Apart {
			together = 1
		}
		_ = Each(ctx, slices.Collect(slices.Chunk(quiet, together)), func(ctx context.Context, queues []Key) error {
			s.rest(ctx, queues...)
			return nil
		})
	}
	return due, err
}

func jobsAmong(entries []Member, kinds []JobKind) (jobs []Job) {
	for _, entry := range entries {
		kind, owner, detail, owned := split(entry.Name)
		if i := slices.IndexFunc(kinds, func(k JobKind) bool { return k.Name == kind }); owned && i >= 0 {
			jobs = append(jobs, Job{kinds[i], owner, detail})
		}
	}
	return jobs
}
