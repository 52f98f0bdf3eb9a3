package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tilebot/internal/store/backend"
)

// Txn is one attempt at a transaction: the values of the keys that it watches, and the writes
// to commit if none of them has changed. It reads its own writes to records, but not to sets.
//
// Its Reader is for other buckets, and uses another connection. A failure of either fails the attempt.
type Txn struct {
	Reader
	read   backend.Watch
	values map[Key]string
	commit backend.Commit
	// woken are the queues that it has added jobs to.
	woken []Key
	// then is what follows the commit.
	then []func(context.Context) error
}

func (s *Store) newTxn(ctx context.Context, read backend.Watch) *Txn {
	return &Txn{Reader: Reader{ctx: ctx, store: s}, read: read, values: map[Key]string{}}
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

type forPlayer struct{}

// ForPlayer marks the context of an interaction. Where Redis has replicas, a transaction under it fails with
// [ErrUncertain] unless one of them has its writes. So does any that saves a player's action, or finds it saved.
func ForPlayer(ctx context.Context) context.Context { return context.WithValue(ctx, forPlayer{}, true) }

// transact returns the attempt that was committed.
func (s *Store) transact(ctx context.Context, crowded bool, keys []Key, body func(*Txn) error) (*Txn, error) {
	if err := s.ensurePrepared(ctx); err != nil {
		return nil, err
	}
	var t *Txn
	uncertain, promised := false, false
	err := s.inLine(ctx, crowded, keys[0], func() error {
		return s.retry(ctx, func() (err error) {
			t, err = s.attempt(ctx, keys, func(t *Txn) error {
				// Whatever it finds may be the work of the attempt that went unconfirmed.
				t.commit.Promised = uncertain && promised
				refusal := body(t)
				if len(t.commit.Writes) > 0 && ctx.Value(forPlayer{}) != nil {
					t.commit.Promised = true
				}
				promised = t.commit.Promised
				return refusal
			})
			uncertain = uncertain || errors.Is(err, ErrUncertain)
			return err
		})
	})
	if uncertain && errors.Is(err, ErrUnavailable) {
		return nil, fmt.Errorf("%w: %s", ErrUncertain, err.Error())
	}
	return t, err
}

func (s *Store) attempt(ctx context.Context, keys []Key, body func(*Txn) error) (t *Txn, err error) {
	err = s.backend.Transact(ctx, keys[0].bucket, func(ctx context.Context, read backend.Watch) (backend.Commit, error) {
		t = s.newTxn(ctx, read)
		if t.watch(keys...); t.err != nil {
			return backend.Commit{}, t.err
		}
		refusal := body(t)
		return t.commit, cmp.Or(t.err, refusal)
	})
	return t, err
}

// watch adds keys to those watched, and reads them along with the unwatched ones.
func (t *Txn) watch(keys ...Key) {
	var watched, unwatched []Key
	for _, k := range keys {
		if k.unwatched {
			unwatched = append(unwatched, Key{bucket: k.bucket, name: k.name})
		} else {
			watched = append(watched, k)
		}
	}
	values, err := t.read(stored(watched), stored(unwatched))
	if t.Fail(err); err != nil {
		return
	}
	for i, k := range watched {
		t.values[k] = values[i]
	}
	if len(unwatched) > 0 {
		t.remember(unwatched, values[len(watched):])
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
	t.write(backend.Write{Op: backend.Set, Key: k.stored(), Value: value, Keep: keep})
}

func (t *Txn) write(w backend.Write) { t.commit.Writes = append(t.commit.Writes, w) }

// answer notes that the transaction's outcome is the answer to action, if that is a player's.
func (t *Txn) answer(action Stamp) {
	if action.ID != 0 {
		t.commit.Promised = true
		t.store.Played(action.At)
	}
}

// Delete removes a key.
func (t *Txn) Delete(k Key) {
	t.values[k] = ""
	t.write(backend.Write{Op: backend.Delete, Key: k.stored()})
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
		t = s.newTxn(ctx, nil)
		write(t)
		if t.err != nil {
			return t.err
		}
		return s.backend.Write(ctx, t.commit.Writes)
	})
	if err != nil {
		return err
	}
	return t.follow(ctx)
}
