package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tilebot/internal/store/backend"
)

// Reader reads records and sets without watching them, and remembers the records. Once a read has failed
// all later ones are blank, so its user can go on regardless, and ask for [Reader.Err] at the end.
type Reader struct {
	ctx   context.Context
	store *Store
	seen  map[Key]*remembered
	err   error
}

type remembered struct {
	stored string
	// record is the latest decoding of stored.
	record any
}

// Reader returns one that has read nothing yet.
func (s *Store) Reader(ctx context.Context) *Reader { return &Reader{ctx: ctx, store: s} }

// Context returns the one under which to use the store on the reader's behalf.
func (r *Reader) Context() context.Context { return r.ctx }

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Fail notes a failure, unless err is nil.
func (r *Reader) Fail(err error) {
	if errors.Is(err, ErrUncertain) {
		// Whatever became of that commit, it was not the one that the reader serves.
		err = fmt.Errorf("%w: %s", ErrUnavailable, err.Error())
	}
	r.err = cmp.Or(r.err, err)
}

// try makes a call, with retries, unless an earlier one has failed.
func (r *Reader) try(call func() error) {
	if r.err == nil {
		r.err = r.store.retry(r.ctx, call)
	}
}

// Load reads records anew, in one round trip. Those of one bucket are read at one instant.
func (r *Reader) Load(keys ...Key) {
	keys = slices.Clone(keys)
	slices.SortFunc(keys, func(a, b Key) int { return cmp.Compare(a.bucket, b.bucket) })
	for i := range keys {
		keys[i].unwatched = false
	}
	r.try(func() error {
		values, err := r.store.backend.Read(r.ctx, stored(keys))
		if err == nil {
			r.remember(keys, values)
		}
		return err
	})
}

func (r *Reader) remember(keys []Key, values []string) {
	if r.seen == nil {
		r.seen = make(map[Key]*remembered, len(keys))
	}
	all := make([]remembered, len(keys))
	for i, k := range keys {
		all[i].stored = values[i]
		r.seen[k] = &all[i]
	}
}

// Read returns the record as r first found it. The caller must not change it.
func (ref Ref[R]) Read(r *Reader) *Record[R] {
	if r.seen[ref.Key] == nil {
		r.Load(ref.Key)
	}
	value := cmp.Or(r.seen[ref.Key], &remembered{})
	record, decoded := value.record.(*Record[R])
	if !decoded {
		var err error
		record, err = ref.decode(value.stored)
		value.record = record
		r.Fail(err)
	}
	return record
}

// Lend spares a reader the reading of a record that was read a moment ago.
func (r *Record[R]) Lend(to *Reader) {
	if to.seen[r.Key] == nil {
		to.remember([]Key{r.Key}, []string{r.stored})
		to.seen[r.Key].record = r
	}
}

// Fetch reads one record by itself. With an error it is blank.
func (ref Ref[R]) Fetch(ctx context.Context, s *Store) (*Record[R], error) {
	r := s.Reader(ctx)
	record := ref.Read(r)
	return record, r.err
}

// Expires reports whether a record is set to.
func (r *Reader) Expires(k Key) (expires bool) {
	r.try(func() error {
		entries, err := r.store.backend.Entries(r.ctx, []backend.Key{k.stored()})
		expires = err == nil && entries[0].Expires != 0
		return err
	})
	return expires
}
