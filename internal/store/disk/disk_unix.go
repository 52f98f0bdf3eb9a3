//go:build unix

package disk

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// Lock takes a lock that lasts until it is closed or the process ends.
func Lock(path string) (io.Closer, error) {
	return flock(os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600))
}

// LockDir locks a directory, which unlike a lock file cannot be removed from under its holder.
func LockDir(dir string) (io.Closer, error) { return flock(os.Open(dir)) }

func flock(f *os.File, err error) (io.Closer, error) {
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = f.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrInUse
		}
		return nil, os.NewSyscallError("flock", err)
	}
	return heldLock{f}, nil
}

type heldLock struct{ file *os.File }

// Close unlocks first, since a child that is being started shares the open file.
func (l heldLock) Close() error {
	return errors.Join(syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN), l.file.Close())
}

func syncDir(dir string) error {
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Sync()
}

func giveAway(file *os.File, like string) {
	if info, err := os.Stat(like); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // Only root can, and only root needs to.
	}
}
