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
	"strings"
	"sync"
	"time"

	"tilebot/internal/store/exportfile"
	"tilebot/internal/store/sqlite"
)

const (
	backupsKept = 7
	// refreshShare keeps the refreshing of a large store's first backup to one part in so many of the time.
	refreshShare = 50
)

// backups is what a store remembers of those that it has made. Its lock admits one at a time.
type backups struct {
	sync.Mutex
	refreshAt time.Time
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

// RestoreAdvice gives the command that restores the latest backup of the embedded store in dataDir, or "" if it has
// none. The command works from any directory, with none of the bot's settings, and in an image that has no shell.
func RestoreAdvice(dataDir string) string {
	backups := Backups(BackupDir(dataDir))
	if len(backups) == 0 {
		return ""
	}
	typed := func(path string) string {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		if strings.Contains(path, " ") {
			return `"` + path + `"`
		}
		return path
	}
	return fmt.Sprintf("run `TILEBOT_DATA_DIR=%s tilebot import --file %s` as the bot's user",
		typed(dataDir), typed(backups[len(backups)-1]))
}

// withWayBack adds to an error of a damaged or removed file what the host can do.
func withWayBack(err error, dataDir string) error {
	restore := func() string {
		return cmp.Or(RestoreAdvice(dataDir), "run tilebot import with an export, if you have one")
	}
	switch {
	case errors.Is(err, sqlite.ErrDamaged):
		return fmt.Errorf("%w; to restore a backup, move tilebot.db away and %s", err, restore())
	case errors.Is(err, sqlite.ErrRemoved):
		return fmt.Errorf("%w; if you still have that file, put it back and start again; "+
			"to restore a backup instead, move any tilebot.db away and %s", err, restore())
	}
	return err
}

// BackUp exports to a file in dir named after now's date in UTC, unless that exists, and removes all but the latest
// seven. While that is the only one, it is made anew: it began empty, and nothing else would save the first day.
func (s *Store) BackUp(ctx context.Context, dir string, now time.Time) (err error) {
	s.backups.Lock()
	defer s.backups.Unlock()
	path := filepath.Join(dir, "tilebot-"+now.UTC().Format(time.DateOnly)+".jsonl")
	stale := len(Backups(dir)) == 1 && !now.Before(s.backups.refreshAt)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && !stale {
		return err
	}
	began := time.Now()
	if err := s.exportTo(ctx, path); err != nil {
		return err
	}
	s.backups.refreshAt = now.Add(refreshShare * time.Since(began))
	all := Backups(dir)
	for _, old := range all[:max(0, len(all)-backupsKept)] {
		err = errors.Join(err, os.Remove(old))
	}
	return err
}

// exportTo needs the lock of the backups.
func (s *Store) exportTo(ctx context.Context, path string) error {
	return exportfile.Save(path, func(w io.Writer) error { return s.Export(ctx, w, nil) })
}
