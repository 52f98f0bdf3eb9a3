// Package sqlite is the embedded store: one SQLite file, tilebot.db, with its log beside it.
//
// A commit is on the disk, whole or not at all, before it returns, and nothing can be read before that.
// One goroutine commits whatever has queued, so that many moves share one sync. It compares the versions of what
// each has read inside its write transaction, and keeps none in memory, so other processes can use the file too.
//
// Every page and every record has a checksum. The first sign of damage, of a failing disk or of the file's
// removal ends the store for good, and leaves its files as they are.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/disk"
	"tilebot/internal/store/oldfile"
)

// readers is how many reads can be under way at once. Each has a connection, of about 1 MiB.
const readers = 4

// Path returns where the store in dir keeps its data.
func Path(dir string) string { return filepath.Join(dir, "tilebot.db") }

// Options says which store to open, and how.
type Options struct {
	Dir string
	// Guest opens the file beside any bot that runs on it. A guest never makes or converts a file, and
	// deletes nothing that has expired. Otherwise the directory is locked against all but guests.
	Guest bool
	Log   *slog.Logger
}

// DB is an open store, and a [backend.Backend].
type DB struct {
	Options
	played, scheduled clock
	locks             []io.Closer
	// path is the file's, past any link.
	path string

	// writing guards the writer, and what is open.
	writing chan struct{}
	writer  *conn
	file    *openFile
	// draft is set while what is open is the copy of an earlier format's file.
	draft string

	idle    chan *conn
	commits chan *commit
	stirred chan struct{}

	// life ends when the store fails or is closed, with the reason.
	life    context.Context
	end     context.CancelCauseFunc
	workers sync.WaitGroup
	close   func() error
}

var errClosed = errors.New("the store is closed")

// Open opens the store, and makes its directory and file if need be. It refuses a file that is foreign, newer, or
// damaged at its start. One of format 1 or 2 is copied, and replaced by that copy only when the store is first written to.
func Open(ctx context.Context, options Options) (*DB, error) {
	d := &DB{
		Options: options, path: Path(options.Dir), played: clock{started: time.Now()}, scheduled: clock{started: time.Now()},
		writing: make(chan struct{}, 1), idle: make(chan *conn, readers),
		commits: make(chan *commit, batchLimit), stirred: make(chan struct{}, 1),
	}
	d.life, d.end = context.WithCancelCause(context.Background())
	d.close = sync.OnceValue(d.shutDown)
	if err := d.open(ctx); err != nil {
		d.end(err)
		_ = d.close() // It returns err.
		return nil, fmt.Errorf("cannot open %s: %w", Path(d.Dir), explain(err))
	}
	d.workers.Go(d.commitQueued)
	if !d.Guest {
		d.workers.Go(d.keepUp)
	}
	return d, nil
}

func (d *DB) open(ctx context.Context) error {
	if linked, err := filepath.EvalSymlinks(d.path); err == nil {
		d.path = linked
	}
	if !d.Guest {
		if err := d.own(ctx); err != nil {
			return err
		}
	}
	start, err := readStart(d.path)
	if err != nil {
		return err
	}
	old := oldfile.Is(start)
	if d.Guest && (old || hasLogs(d.path)) {
		// With no bot running, a guest has to do what a start does. An earlier release admits no guest.
		if err := d.takeLock(); err != nil && (old || !errors.Is(err, disk.ErrInUse)) {
			return err
		}
		defer d.unlock()
	}
	if old {
		return d.openCopy(ctx)
	}
	return d.connect(d.path)
}

// own takes the directory, and makes the file if there is none.
func (d *DB) own(ctx context.Context) error {
	if err := os.MkdirAll(d.Dir, 0o700); err != nil {
		return err
	}
	if err := d.takeLock(); err != nil {
		return err
	}
	if _, err := os.Lstat(d.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := d.dropLog(d.path); err != nil {
		return err
	}
	// Since it is made under another name, a crash leaves no half-made file, and an empty one always means damage.
	if err := create(ctx, d.path+draftSuffix, d.Dir, func(*conn) error { return nil }); err != nil {
		return err
	}
	return disk.Rename(d.path+draftSuffix, d.path)
}

// takeLock takes the one that earlier releases know, and then that of the directory where the file really is.
func (d *DB) takeLock() error {
	path := filepath.Join(d.Dir, "tilebot.lock")
	if err := disk.Make(path, d.Dir); err != nil {
		return err
	}
	file, err := disk.Lock(path)
	if err != nil {
		return err
	}
	dir, err := disk.LockDir(filepath.Dir(d.path))
	if err != nil {
		return errors.Join(err, file.Close())
	}
	d.locks = []io.Closer{dir, file}
	return nil
}

func (d *DB) unlock() {
	for _, lock := range d.locks {
		_ = lock.Close() // The process's end releases it too.
	}
	d.locks = nil
}

// connect opens the writer and the readers. Whoever holds the lock first pairs the file with its log.
func (d *DB) connect(path string) (err error) {
	if d.file, err = watchFile(path); err != nil {
		return err
	}
	if d.locks != nil {
		if err := d.pairLog(); err != nil {
			return err
		}
	}
	if err := disk.Make(path+indexSuffix, path); err != nil {
		return err
	}
	if d.writer, err = dial(path, writerSettings); err != nil {
		return err
	}
	if err := d.writer.checkLayout(); err != nil {
		return err
	}
	for range readers {
		reader, err := dial(path, readerSettings)
		if err != nil {
			return err
		}
		d.idle <- reader
		d.file.readers++
	}
	return nil
}

// disconnect waits for the reads under way. If the file is sound, it takes in its log.
func (d *DB) disconnect(sound bool) (err error) {
	if d.file == nil {
		return nil
	}
	for range d.file.readers {
		err = errors.Join(err, (<-d.idle).close())
	}
	if d.writer != nil {
		if sound {
			err = errors.Join(err, d.lastOut())
		}
		err = errors.Join(err, d.writer.close())
	}
	err = errors.Join(err, d.file.Close())
	d.file, d.writer = nil, nil
	return err
}

// Close leaves all the data in tilebot.db itself, unless the store has failed: then it returns why.
// Further calls return the same.
func (d *DB) Close() error { return d.close() }

func (d *DB) shutDown() error {
	_ = d.checkFile() // Its failure is the cause below.
	d.end(errClosed)
	d.workers.Wait()
	defer d.unlock()
	defer d.holdWriter()()
	defer d.dropDraft()
	if failure := context.Cause(d.life); !errors.Is(failure, errClosed) {
		_ = d.disconnect(false)
		return failure
	}
	if err := d.disconnect(true); err != nil {
		return fmt.Errorf("cannot close %s: %w", Path(d.Dir), explain(err))
	}
	return nil
}

// Layout says that all is in one place.
func (*DB) Layout() backend.Layout { return backend.Layout{} }

// Servers returns any bucket.
func (*DB) Servers(context.Context) ([]uint8, error) { return []uint8{0}, nil }

// Inspect warns of logs that have been set aside, since they hold players' data.
func (d *DB) Inspect(context.Context) backend.Inspection {
	inspection := backend.Inspection{Description: "the embedded store"}
	for _, path := range logsOf(d.path)[1:] {
		inspection.Warnings = append(inspection.Warnings, path+keptAside)
	}
	return inspection
}
