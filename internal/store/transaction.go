package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// outagePatience is how long calls to a failing store are retried. It rides
	// out a dropped connection, and leaves time to tell the player of worse.
	outagePatience = time.Second
	longestBackoff = 50 * time.Millisecond
)

// Txn is one attempt at a transaction: the values of the keys that it watches, and the writes
// to commit if none of them has changed. It reads its own writes to records, but not to sets.
type Txn struct {
	ctx    context.Context
	store  *Store
	tx     *redis.Tx
	values map[Key]string
	writes redis.Pipeliner
	// fault, if set, keeps the writes from being committed.
	fault error
}

// ErrUnread is how a transaction's body says that it lacks something which is kept in
// another bucket; see [Store.TransactReading].
var ErrUnread = errors.New("a record of another bucket is needed")

// Transact is the one way in which records change. It watches keys, which share
// a bucket, and runs body; if body returns nil, what it wrote is committed. When
// a watched key has changed meanwhile, or the store fails, it runs body again
// from a fresh read, so body must have no other effect than on its results.
func (s *Store) Transact(ctx context.Context, body func(*Txn) error, keys ...Key) error {
	return s.TransactReading(ctx, nil, body, keys...)
}

// TransactReading is [Store.Transact] for a body that may return [ErrUnread]. It then
// calls read, with no connection held, and starts over.
func (s *Store) TransactReading(ctx context.Context, read func(context.Context) error, body func(*Txn) error, keys ...Key) error {
	uncertain := false
	err := s.retry(ctx, func() error {
		for {
			err := s.attempt(ctx, body, keys)
			if read == nil || !errors.Is(err, ErrUnread) {
				uncertain = uncertain || errors.Is(err, ErrUncertain)
				return err
			}
			if err := read(ctx); err != nil {
				return err
			}
		}
	})
	if uncertain && errors.Is(err, ErrUnavailable) {
		return fmt.Errorf("%w: %s", ErrUncertain, err.Error())
	}
	return err
}

func (s *Store) attempt(ctx context.Context, body func(*Txn) error, keys []Key) error {
	node, err := s.nodeFor(ctx, keys[0])
	if err != nil {
		return unavailable(err)
	}
	// Watch, given no keys, only lends a connection. That lets WATCH and the read
	// share a round trip, and a refused move end without one for UNWATCH.
	return node.Watch(ctx, func(tx *redis.Tx) error {
		t := &Txn{ctx: ctx, store: s, tx: tx, values: make(map[Key]string, len(keys)), writes: tx.TxPipeline()}
		if err := t.watch(keys...); err != nil {
			return err
		}
		if err := body(t); err != nil || t.fault != nil {
			return cmp.Or(err, t.fault)
		}
		err := causeOf(t.writes.Exec(ctx))
		var refused redis.Error
		if err != nil && !errors.As(err, &refused) {
			return fmt.Errorf("%w: %w", ErrUncertain, err)
		}
		return unavailable(err)
	})
}

func (s *Store) nodeFor(ctx context.Context, k Key) (*redis.Client, error) {
	if cluster, ok := s.client().(*redis.ClusterClient); ok {
		return cluster.MasterForKey(ctx, s.spell(k))
	}
	return s.client().(*redis.Client), nil
}

// watch adds keys to those watched, and reads them.
func (t *Txn) watch(keys ...Key) error {
	names := t.store.spellAll(keys)
	pipe := t.tx.Pipeline()
	if len(t.values) == 0 {
		// The connection's last user may have left a watch behind.
		pipe.Do(t.ctx, "unwatch")
	}
	watch := make([]any, 1, 1+len(names))
	watch[0] = "watch"
	for _, name := range names {
		watch = append(watch, name)
	}
	pipe.Do(t.ctx, watch...)
	read := pipe.MGet(t.ctx, names...)
	if _, err := pipe.Exec(t.ctx); err != nil {
		return unavailable(err)
	}
	for i, value := range read.Val() {
		t.values[keys[i]], _ = value.(string)
	}
	return nil
}

// get returns the value of k, or "" if it has none, watching it if need be.
func (t *Txn) get(k Key) (string, error) {
	if _, watched := t.values[k]; !watched {
		if err := t.watch(k); err != nil {
			return "", err
		}
	}
	return t.values[k], nil
}

// set writes value, for good if keep is zero.
func (t *Txn) set(k Key, value string, keep time.Duration) {
	t.values[k] = value
	t.writes.Set(t.ctx, t.store.spell(k), value, keep)
}

// Delete removes a key.
func (t *Txn) Delete(k Key) {
	t.values[k] = ""
	t.writes.Del(t.ctx, t.store.spell(k))
}

// retry runs try until it neither loses a race nor finds the store failing. A
// race is retried for as long as ctx allows, a failure for outagePatience, and
// an unconfirmed commit at least once, to learn what became of it.
func (s *Store) retry(ctx context.Context, try func() error) error {
	var failingSince time.Time
	unconfirmed := false
	for backoff := time.Millisecond; ; backoff = min(2*backoff, longestBackoff) {
		began, client := time.Now(), s.client()
		err := try()
		switch {
		case errors.Is(err, redis.TxFailedErr):
			s.conflicts.Add(1)
			failingSince = time.Time{}
		case errors.Is(err, ErrUnavailable), errors.Is(err, ErrUncertain):
			if failingSince.IsZero() {
				failingSince = began
			}
			s.link.recoverFrom(ctx, client, err)
			if errors.Is(err, ErrUncertain) && !unconfirmed {
				unconfirmed = true
			} else if time.Since(failingSince) > outagePatience {
				return err
			}
		default:
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rand.N(backoff)):
		}
	}
}

// causeOf returns a transaction's error. In place of EXECABORT it gives the cause,
// such as OOM, READONLY or NOPERM.
func causeOf(queued []redis.Cmder, err error) error {
	if !redis.IsExecAbortError(err) {
		return err
	}
	for _, command := range queued {
		if cause := command.Err(); cause != nil && !redis.IsExecAbortError(cause) {
			return cause
		}
	}
	return err
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func (s *Store) spellAll(keys []Key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = s.spell(k)
	}
	return names
}

// read returns the values of keys, which share a bucket, outside a transaction.
func (s *Store) read(ctx context.Context, keys ...Key) ([]string, error) {
	values := make([]string, len(keys))
	err := s.retry(ctx, func() error {
		found, err := s.client().MGet(ctx, s.spellAll(keys)...).Result()
		for i, value := range found {
			values[i], _ = value.(string)
		}
		return unavailable(err)
	})
	return values, err
}

// atomically runs the commands that queue makes, all in one bucket, at one instant.
func (s *Store) atomically(ctx context.Context, queue func(redis.Pipeliner)) error {
	return s.retry(ctx, func() error {
		pipe := s.client().TxPipeline()
		queue(pipe)
		return unavailable(causeOf(pipe.Exec(ctx)))
	})
}

// Commit makes writes, all in one bucket, that depend on no read and that mean
// the same however often they are made.
func (s *Store) Commit(ctx context.Context, write func(*Txn)) error {
	return s.atomically(ctx, func(pipe redis.Pipeliner) {
		write(&Txn{ctx: ctx, store: s, values: map[Key]string{}, writes: pipe})
	})
}
