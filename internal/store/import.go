package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/exportfile"
	"tilebot/internal/store/form"
)

// writesAtOnce lets the embedded store put many writes in one commit.
const writesAtOnce = 32

var errNotEmpty = errors.New("the store already holds data; import into a new data directory, database or key prefix")

// Import reads an export into a store that holds no games, with the jobs that
// derive the rest, and calls derive to run those. It calls progress, if set, with the
// number of records written so far. No bot may run on the store meanwhile. An export
// of an earlier format is upgraded.
//
// The whole export is checked, by way of a temporary file, before anything is
// written. If the store then fails, no bot starts on it until an import has
// been run again to its end.
func (s *Store) Import(
	ctx context.Context, export io.Reader, progress func(records int), derive func(context.Context) error,
) error {
	ctx = asItIs(ctx)
	s.prepared.Store(false)
	leftovers, err := s.checkEmpty(ctx)
	if err != nil {
		return err
	}
	spool, err := os.CreateTemp("", "tilebot-import-")
	if err != nil {
		return fmt.Errorf("cannot make a temporary file (%w); set TMPDIR to a writable directory", err)
	}
	// Where an open file can be removed, even a kill leaves no copy of the secret.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	if err := exports.Read(io.TeeReader(export, spool), s.checkLine); err != nil {
		return fmt.Errorf("%w; nothing was imported", err)
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if err := s.restore(ctx, spool, leftovers, progress, derive); err != nil {
		return fmt.Errorf("the import stopped part way (%w); run it again", err)
	}
	return nil
}

// checkEmpty reports whether the store holds what an unfinished import left. The
// secret of a bot that was started but never played is not worth keeping.
func (s *Store) checkEmpty(ctx context.Context) (leftovers bool, err error) {
	meta, err := Meta.Fetch(ctx, s)
	if err != nil || meta.Data.Importing {
		return err == nil, err
	}
	return false, s.scan(ctx, func(keys []Key) error {
		if slices.ContainsFunc(keys, func(k Key) bool { return !s.schema.kindOf(k).idle }) {
			return errNotEmpty
		}
		return nil
	})
}

// checkLine returns why a line of an export could not be restored.
func (s *Store) checkLine(line exportfile.Line) error {
	if line.Job != "" || s.rebuilt(line) {
		return nil
	}
	_, err := s.schema.kindOf(keyIn(line)).imported(keyIn(line), string(line.Record))
	return err
}

// rebuilt reports whether a line holds what this release never exports. An earlier one
// that did not know its kind has carried it along, and an import passes over it.
func (s *Store) rebuilt(line exportfile.Line) bool {
	return s.schema.kindOf(keyIn(line)).export == Never
}

func (s *Store) restore(
	ctx context.Context, export io.Reader, leftovers bool, progress func(int), derive func(context.Context) error,
) error {
	markImporting := func() error {
		return s.Commit(ctx, func(t *Txn) { Meta.Put(t, MetaRecord{Importing: true}, 0) })
	}
	if err := markImporting(); err != nil {
		return err
	}
	if leftovers {
		if err := s.wipe(ctx); err != nil {
			return err
		}
	}
	evicted := s.Inspect(ctx).Evicted
	meta := Meta.blank()
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(writesAtOnce)
	written := 0
	err := exports.Read(export, func(line exportfile.Line) (err error) {
		if written++; progress != nil {
			progress(written)
		}
		if keyIn(line) == Meta.Key {
			meta, err = Meta.decode(string(line.Record))
			return err
		}
		group.Go(func() error { return s.restoreLine(writing, line) })
		return writing.Err()
	})
	if err := errors.Join(group.Wait(), err); err != nil {
		return err
	}
	if err := s.upgradeRecords(ctx, formerFormat(meta)); err != nil {
		return err
	}
	if err := derive(ctx); err != nil {
		return err
	}
	if s.Inspect(ctx).Evicted > evicted {
		// The mark may have been evicted too.
		err := errors.New("meanwhile Redis evicted keys; give it more memory and set `maxmemory-policy noeviction`")
		return errors.Join(err, markImporting())
	}
	return s.Commit(ctx, func(t *Txn) {
		done := *meta
		done.Data.Upgrading, done.Data.From = false, 0
		done.write(t, Stamp{}, form.Encode(&done.Data), true)
	})
}

// wipe removes everything but the mark that an import is under way.
func (s *Store) wipe(ctx context.Context) error {
	return s.scan(ctx, func(keys []Key) error {
		for _, k := range slices.DeleteFunc(keys, func(k Key) bool { return k == Meta.Key }) {
			if err := s.Commit(ctx, func(t *Txn) { t.Delete(k) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// restoreLine writes a job, or a record with the jobs that derive the rest from it.
func (s *Store) restoreLine(ctx context.Context, line exportfile.Line) error {
	if k, isJob := parseKey(line.Job); isJob {
		kind, known := s.schema.jobKind(k.kind())
		if !known {
			kind.Queue = Queue(line.Queue)
		}
		return s.Commit(ctx, func(t *Txn) { t.Queue(Job{kind, k.Owner(), k.Detail()}, form.Time(line.Due)) })
	}
	if s.rebuilt(line) {
		return nil
	}
	k, stored := keyIn(line), string(line.Record)
	jobs, err := s.schema.kindOf(k).imported(k, stored)
	if err != nil {
		return err
	}
	return s.Commit(ctx, func(t *Txn) {
		t.write(backend.Write{Op: backend.Set, Key: k.stored(), Value: stored, Expires: line.Expires})
		t.queueReview(k)
		for job, due := range jobs {
			t.Queue(job, due)
		}
	})
}

func keyIn(line exportfile.Line) Key {
	k, _ := parseKey(line.Key)
	return k
}

func whole(line exportfile.Line) bool {
	if line.Job != "" {
		_, owned := parseKey(line.Job)
		return owned && line.Key == "" && int(line.Queue) < len(queueNames)
	}
	_, owned := parseKey(line.Key)
	return owned && len(line.Record) > 0
}

var exports = exportfile.Reader{Format: Format, Newer: ErrNewerFormat, Whole: whole}
