package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/exportfile"
)

// Export writes every record to w, secret and expiries included, and calls
// progress, if set, with the number so far. Bots may run meanwhile: each record
// is whole, though a move made during the export may be missing from it.
//
// The export has the store's own format. Records and jobs of kinds that this release
// does not know go in as they are, and anything else that it does not know is an error.
// So is any damage to the embedded store's file, which could otherwise hide records.
func (s *Store) Export(ctx context.Context, w io.Writer, progress func(records int)) error {
	if err := s.Verify(ctx); err != nil {
		return err
	}
	meta, err := Meta.Fetch(ctx, s)
	switch {
	case err != nil:
		return err
	case meta.Data.Importing:
		return ErrImportUnfinished
	case !meta.Exists():
		return errors.New("no bot has run on this store, so there is nothing to export; " +
			"check TILEBOT_DATA_DIR, or the Redis settings and REDIS_KEY_PREFIX")
	}
	return exportfile.Write(w, meta.Version, progress, func(write func(exportfile.Line) error) error {
		// Should an upgrade end meanwhile, an import must still learn that it was under way.
		err := write(exportfile.Line{Key: Meta.Key.name, Record: []byte(meta.stored)})
		if err == nil {
			err = s.exportJobs(ctx, write)
		}
		for _, pass := range []Export{First, Always} {
			if err != nil {
				break
			}
			err = s.scan(ctx, func(keys []Key) error {
				skipped := func(k Key) bool { return k == Meta.Key || s.schema.kindOf(k).export != pass }
				return s.exportRecords(ctx, slices.DeleteFunc(keys, skipped), write)
			})
		}
		return err
	})
}

func cannotExport(name string) error {
	return fmt.Errorf("the store holds %q, which this release does not know and cannot export; "+
		"export with the release that wrote it", name)
}

// exportJobs writes the jobs that no record's kind would queue again on import.
func (s *Store) exportJobs(ctx context.Context, write func(exportfile.Line) error) error {
	r := s.Reader(ctx)
	for bucket := range buckets {
		for queue := range Queue(len(queueNames)) {
			for _, member := range r.Members(queue.in(uint8(bucket)), 0) {
				k, owned := parseKey(member.Name)
				if !owned || k.bucket != uint8(bucket) {
					return cannotExport(member.Name)
				}
				kind, known := s.schema.jobKind(k.kind())
				if kind.Exported || !known && formerJobs[k.kind()] == "" {
					r.Fail(write(exportfile.Line{Job: member.Name, Queue: uint8(queue), Due: member.Score}))
				}
			}
		}
	}
	return r.err
}

// exportRecords holds only as many records at a time as the backend gives.
func (s *Store) exportRecords(ctx context.Context, keys []Key, write func(exportfile.Line) error) error {
	for len(keys) > 0 {
		var entries []backend.Entry
		err := s.retry(ctx, func() (err error) {
			entries, err = s.backend.Entries(ctx, stored(keys))
			return err
		})
		for i, entry := range entries {
			k := keys[i]
			line := exportfile.Line{Key: k.name, Expires: entry.Expires, Record: []byte(entry.Value)}
			_, known := s.schema.kinds[k.kind()]
			if entry.Exists && !known && (!whole(line) || keyIn(line) != k || s.checkLine(line) != nil) {
				return cannotExport(k.name)
			}
			if err == nil && entry.Value != "" {
				err = write(line)
			}
		}
		if err != nil {
			return err
		}
		keys = keys[len(entries):]
	}
	return nil
}
