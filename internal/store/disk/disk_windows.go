package disk

import (
	"errors"
	"io"
	"os"
	"syscall"
)

const errSharingViolation = syscall.Errno(32)

// Lock takes a lock that lasts until it is closed or the process ends.
func Lock(path string) (io.Closer, error) {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const shareWithNobody = 0
	handle, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, shareWithNobody, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, errSharingViolation) {
		return nil, ErrInUse
	}
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// LockDir does nothing, since a lock file cannot be removed while it is held.
func LockDir(string) (io.Closer, error) { return io.NopCloser(nil), nil }

// syncDir does nothing, since Windows cannot sync a directory.
func syncDir(string) error { return nil }

// giveAway does nothing, since a new file takes its permissions from its directory.
func giveAway(*os.File, string) {}
