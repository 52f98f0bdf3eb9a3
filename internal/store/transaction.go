package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// Txn is one attempt at a transaction: the values of the keys that it watches, and the writes
// to commit if none of them has changed. It reads its own writes to records, but not to sets.
//
// Its Reader is for other buckets, and uses another connection. A failure of either fails the attempt.
type Txn struct {
	Reader
	tx     *redis.Tx
	values map[Key]string
	writes redis.Pipeliner
	// woken are the queues that it has added jobs to.
	woken []Key
	// then is what follows the commit.
	then []func(context.Context) error
}

func (s *Store) newTxn(ctx context.Context, tx *redis.Tx, writes redis.Pipeliner) *Txn {
	return &Txn{Reader: Reader{ctx: ctx, store: s}, tx: tx, values: map[Key]string{}, writes: writes}
}

// Transact is the one way in which records change. It watches keys, which share
// a bucket, and runs body; if body returns nil, what it wrote is committed. When
// a watched key has changed meanwhile, or the store fails, it runs body again
// from a fresh read, so body must have no other effect than on its results.
//
// body may run a transaction of another bucket under its Txn's context, if doing so twice is harmless.
func (s *Store) Transact(ctx context.Context, body func(*Txn) error, keys ...Key) error {
	t, err := s.transact(ctx, false, keys, body)
	if err != nil {
		return err
	}
	return t.follow(ctx)
}

// transact returns the attempt that was committed.
func (s *Store) transact(ctx context.Context, crowded bool, keys []Key, body func(*Txn) error) (*Txn, error) {
	if err := s.ensurePrepared(ctx); err != nil {
		return nil, err
	}
	var t *Txn
	uncertain := false
	err := s.inLine(ctx, crowded, keys[0], func() error {
		return s.retry(ctx, func() (err error) {
			t, err = s.attempt(ctx, keys, body)
			uncertain = uncertain || errors.Is(err, ErrUncertain)
			return err
		})
	})
	if uncertain && errors.Is(err, ErrUnavailable) {
		return nil, fmt.Errorf("%w: %s", ErrUncertain, err.Error())
	}
	return t, err
}

func (s *Store) attempt(ctx context.Context, keys []Key, body func(*Txn) error) (t *Txn, _ error) {
	node, err := s.link.NodeFor(ctx, s.spell(keys[0]))
	if err != nil {
		return nil, unavailable(err)
	}
	ctx, release, err := s.link.Hold(ctx, node)
	if err != nil {
		return nil, unavailable(err)
	}
	defer release()
	// Watch, given no keys, only lends a connection. That lets WATCH and the read
	// share a round trip, and a refused move end without one for UNWATCH.
	err = node.Watch(ctx, func(tx *redis.Tx) error {
		t = s.newTxn(ctx, tx, tx.TxPipeline())
		if t.watch(keys...); t.err != nil {
			return t.err
		}
		if refusal := body(t); t.err != nil || refusal != nil {
			return cmp.Or(t.err, refusal)
		}
		err := causeOf(t.writes.Exec(ctx))
		var refused redis.Error
		if err != nil && !errors.As(err, &refused) {
			return fmt.Errorf("%w: %w", ErrUncertain, err)
		}
		return unavailable(err)
	})
	return t, err
}

// watch adds keys to those watched, and reads them. On one Redis the unwatched ones share that round trip.
func (t *Txn) watch(keys ...Key) {
	var watched, unwatched []Key
	for _, k := range keys {
		if k.unwatched {
			unwatched = append(unwatched, Key{bucket: k.bucket, name: k.name})
		} else {
			watched = append(watched, k)
		}
	}
	names, watch := t.store.spellAll(watched), []any{"watch"}
	for _, name := range names {
		watch = append(watch, name)
	}
	pipe := t.tx.Pipeline()
	if len(t.values) == 0 {
		// The connection's last user may have left a watch behind.
		pipe.Do(t.ctx, "unwatch")
	}
	var beside *redis.SliceCmd
	if len(unwatched) > 0 && !t.store.link.Clustered() {
		beside = pipe.MGet(t.ctx, t.store.spellAll(unwatched)...)
	}
	pipe.Do(t.ctx, watch...)
	read := pipe.MGet(t.ctx, names...)
	_, err := pipe.Exec(t.ctx)
	t.Fail(unavailable(err))
	for i, value := range valuesOf(read) {
		t.values[watched[i]] = value
	}
	if beside != nil {
		t.remember(unwatched, valuesOf(beside))
	} else if len(unwatched) > 0 {
		t.Load(unwatched...)
	}
}

// Watch has keys ready to be opened, in one round trip at most. Unless the store is
// [Store.Divided], they may be of any bucket.
func (t *Txn) Watch(keys ...Key) {
	isNew := func(k Key) bool { _, watched := t.values[k]; return !watched }
	if t.err == nil && slices.ContainsFunc(keys, isNew) {
		t.watch(slices.DeleteFunc(slices.Clone(keys), func(k Key) bool { return !isNew(k) })...)
	}
}

// get returns the value of k, or "" if it has none, watching it if need be.
func (t *Txn) get(k Key) string {
	t.Watch(k)
	return t.values[k]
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

// Beside runs a transaction in the bucket of k, which commits first and by itself. It must be harmless to repeat.
func (r *Reader) Beside(k Key, body func(*Txn)) {
	if r.err == nil {
		r.Fail(r.store.Transact(r.ctx, func(t *Txn) error {
			body(t)
			return nil
		}, k))
	}
}

// Then has work done once the transaction has committed. Its error is the transaction's.
func (t *Txn) Then(work func(context.Context) error) { t.then = append(t.then, work) }

func (t *Txn) follow(ctx context.Context) (err error) {
	for _, work := range t.then {
		err = cmp.Or(err, work(ctx))
	}
	return err
}

// Commit makes writes, all in one bucket, that depend on no read and that mean
// the same however often they are made.
func (s *Store) Commit(ctx context.Context, write func(*Txn)) error {
	if err := s.ensurePrepared(ctx); err != nil {
		return err
	}
	var t *Txn
	err := s.retry(ctx, func() error {
		t = s.newTxn(ctx, nil, s.link.Client().TxPipeline())
		write(t)
		if t.err != nil {
			return t.err
		}
		return unavailable(causeOf(t.writes.Exec(ctx)))
	})
	if err != nil {
		return err
	}
	return t.follow(ctx)
}
