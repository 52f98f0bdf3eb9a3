package store

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"tilebot/internal/store/exportfile"
)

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
