package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"tilebot/internal/store/exportfile"
)

// Export writes every record to w, secret and expiries included, and calls
// progress, if set, with the number so far. Bots may run meanwhile: each record
// is whole, though a move made during the export may be missing from it.
//
// The export has the store's own format. Records and jobs of kinds that this release
// does not know go in as they are, and anything else that it does not know is an error.
func (s *Store) Export(ctx context.Context, w io.Writer, progress func(records int)) error {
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
	jobs, err := s.carriedJobs(ctx)
	if err != nil {
		return err
	}
	return exportfile.Write(w, meta.Version, progress, func(write func([]exportfile.Line) error) error {
		// Should an upgrade end meanwhile, an import must still learn that it was under way.
		err := write(slices.Insert(jobs, 0, exportfile.Line{Key: Meta.Key.name, Record: []byte(meta.stored)}))
		for _, pass := range []Export{First, Always} {
			if err != nil {
				break
			}
			err = s.scan(ctx, func(keys []Key) error {
				skipped := func(k Key) bool { return k == Meta.Key || s.schema.kindOf(k).export != pass }
				lines, err := s.dump(ctx, slices.DeleteFunc(keys, skipped))
				return cmp.Or(err, write(lines))
			})
		}
		return err
	})
}

func cannotExport(name string) error {
	return fmt.Errorf("the store holds %q, which this release does not know and cannot export; "+
		"export with the release that wrote it", name)
}

// carriedJobs returns the jobs that no record's kind would queue again on import.
func (s *Store) carriedJobs(ctx context.Context) (lines []exportfile.Line, err error) {
	r := s.Reader(ctx)
	for bucket := range buckets {
		for queue := range Queue(len(queueNames)) {
			for _, member := range r.Members(queue.in(uint8(bucket)), 0) {
				k, owned := parseKey(member.Name)
				if !owned || k.bucket != uint8(bucket) {
					return nil, cannotExport(member.Name)
				}
				kind, known := s.schema.jobKind(k.kind())
				if kind.Exported || !known && formerJobs[k.kind()] == "" {
					lines = append(lines, exportfile.Line{Job: member.Name, Queue: uint8(queue), Due: member.Score})
				}
			}
		}
	}
	return lines, r.err
}

func (s *Store) dump(ctx context.Context, keys []Key) ([]exportfile.Line, error) {
	values, lives := make([]*redis.SliceCmd, len(keys)), make([]*redis.DurationCmd, len(keys))
	err := s.retry(ctx, func() error {
		pipe := s.link.Client().Pipeline()
		for i, k := range keys {
			values[i], lives[i] = pipe.MGet(ctx, s.spell(k)), pipe.PTTL(ctx, s.spell(k))
		}
		_, err := pipe.Exec(ctx)
		return unavailable(err)
	})
	if err != nil {
		return nil, err
	}
	var lines []exportfile.Line
	for i, k := range keys {
		value, isString := values[i].Val()[0].(string)
		line, life := exportfile.Line{Key: k.name, Record: []byte(value)}, lives[i].Val()
		// -1 is a key that does not expire, and -2 one that just has.
		if life == -2 {
			continue
		}
		_, known := s.schema.kinds[k.kind()]
		if !known && (!whole(line) || keyIn(line) != k || s.checkLine(line) != nil) {
			return nil, cannotExport(k.name)
		}
		if life >= 0 {
			line.Expires = time.Now().Add(life).UnixMilli()
		}
		if isString {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

const backupsKept = 7

func backupPath(dir string, now time.Time) string {
	return filepath.Join(dir, "tilebot-"+now.UTC().Format(time.DateOnly)+".jsonl")
}

// BackupDir returns where the embedded store in dataDir keeps its backups.
func BackupDir(dataDir string) string { return filepath.Join(dataDir, "backups") }

// Backups returns the paths of the daily backups in dir, oldest first.
func Backups(dir string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), "tilebot-????-??-??.jsonl") // Only a bad pattern fails.
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

// BackUp exports to a file in dir named after now's date in UTC, unless that
// exists, and removes all but the latest seven.
func (s *Store) BackUp(ctx context.Context, dir string, now time.Time) error {
	if _, err := os.Stat(backupPath(dir, now)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err := s.BackUpAnew(ctx, dir, now)
	return err
}

// BackUpAnew makes the date's backup in place of any other, and returns its path.
func (s *Store) BackUpAnew(ctx context.Context, dir string, now time.Time) (path string, err error) {
	path = backupPath(dir, now)
	if err := s.exportTo(ctx, path); err != nil {
		return "", err
	}
	backups := Backups(dir)
	for _, old := range backups[:max(0, len(backups)-backupsKept)] {
		err = errors.Join(err, os.Remove(old))
	}
	return path, err
}

func (s *Store) exportTo(ctx context.Context, path string) error {
	s.backingUp.Lock()
	defer s.backingUp.Unlock()
	return exportfile.Save(path, func(w io.Writer) error { return s.Export(ctx, w, nil) })
}
