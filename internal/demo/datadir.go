package demo

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"tilebot/internal/store"
	"tilebot/internal/store/sqlite"
)

// What a data directory holds. A real bot uses neither name, so one that is pointed
// at the directory never finds the demo's games.
const (
	archiveName  = "demo.db"
	botStoreName = "demo-store"
)

// openDataDir takes dir for this demo alone, until the file that it returns is closed.
// It writes nothing in a real bot's directory.
func openDataDir(dir string) (*bolt.DB, error) {
	if holdsRealStore(dir) {
		return nil, fmt.Errorf("%s holds a real bot's games, so the demo has left it alone; give --data another directory", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep the demo's games in %s (%w); give --data a directory that you can write in", dir, err)
	}
	path := filepath.Join(dir, archiveName)
	// A Timeout of zero would wait for the lock for ever.
	file, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: 1})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("another demo is using %s; stop that one, or give --data another directory", dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s (%w); give --data another directory", path, err)
	}
	return file, nil
}

// holdsRealStore counts backups too, since they may be all that is left of a store.
func holdsRealStore(dir string) bool {
	_, err := os.Lstat(sqlite.Path(dir))
	return err == nil || len(store.Backups(store.BackupDir(dir))) > 0
}
