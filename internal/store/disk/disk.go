// Package disk has the few things about files that differ between systems.
package disk

import (
	"errors"
	"os"
	"path/filepath"
)

// ErrInUse means that another process holds a lock.
var ErrInUse = errors.New("in use by another tilebot process")

// Rename moves a file within its directory, so that a power cut does not undo that.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDir(filepath.Dir(to))
}

// Make creates an empty file that only its owner can read, unless there is one.
// If root makes it, it goes to the owner of like, who could otherwise not open it.
func Make(path, like string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	giveAway(file, like)
	return file.Close()
}
