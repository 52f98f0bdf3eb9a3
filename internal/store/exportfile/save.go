package exportfile

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"

	"tilebot/internal/store/embedded"
)

// step is how much of an export goes to the disk at a time. Moves sync the same disk, so
// they would wait for all of it if it were synced only at its end.
const step = 512 << 10

// Save leaves at path either all that export writes, safe from a power cut, or what was there.
// Only one may run in a directory at a time.
func Save(path string, export func(io.Writer) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	partial, err := os.OpenFile(filepath.Join(dir, "partial"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	steps := bufio.NewWriterSize(partial, step)
	if err := errors.Join(export(steps), steps.Flush(), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	return embedded.SyncDir(dir)
}
