package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ncruces/go-sqlite3"

	"tilebot/internal/store/backend"
)

var (
	// ErrDamaged means that the file or its log does not hold what was written to it.
	ErrDamaged = errors.New("the file is damaged")
	// ErrRemoved means that the file was removed, replaced or overwritten while in use.
	ErrRemoved = errors.New("the file was removed or replaced while in use")
)

func damaged(sign string) error { return fmt.Errorf("%w (%s) and was left as it is", ErrDamaged, sign) }

// explain puts an error of SQLite's in a host's words, if it means damage or a full disk.
func explain(err error) error {
	switch {
	case errors.Is(err, sqlite3.IOERR_DATA):
		return damaged("a page is cut off, or fails its checksum")
	case errors.Is(err, sqlite3.CORRUPT), errors.Is(err, sqlite3.NOTADB), errors.Is(err, sqlite3.IOERR_CORRUPTFS):
		return damaged("a page is missing or malformed")
	case errors.Is(err, sqlite3.FULL), errors.Is(err, sqlite3.IOERR_WRITE), errors.Is(err, sqlite3.IOERR_SHMSIZE):
		return fmt.Errorf("the disk is full, or takes no more writes (%s); make room and start again, and no move is lost", err.Error())
	}
	return err
}

// judge returns the failure of a read or write. Unless it was only kept waiting, that is the end of the store.
func (d *DB) judge(verb string, err error) error {
	if err != nil && !errors.Is(err, sqlite3.BUSY) && !errors.Is(err, sqlite3.INTERRUPT) {
		err = fmt.Errorf("cannot %s %s: %w", verb, Path(d.Dir), explain(err))
		d.end(err)
	}
	return backend.Unavailable(err)
}

// whyNot is the error of a call that was not made, since ctx or the store had ended.
func (d *DB) whyNot(ctx context.Context) error {
	return backend.Unavailable(cmp.Or(context.Cause(d.life), ctx.Err()))
}

// checkFile ends the store if its file has gone.
func (d *DB) checkFile() error { return d.change(func(*conn) {}) }

// Failed blocks until ctx ends, and returns nil, or until the store has failed, and returns why.
func (d *DB) Failed(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-d.life.Done():
			return context.Cause(d.life)
		case <-time.After(time.Second):
			_ = d.checkFile() // Its failure ends this wait.
		}
	}
}

// Verify reads the whole file, and checks every page and record. Moves go on meanwhile.
func (d *DB) Verify(ctx context.Context) error {
	var path string
	if err := d.change(func(*conn) { path = d.file.Name() }); err != nil {
		return cmp.Or(context.Cause(d.life), err)
	}
	// It takes a connection of its own, since it can run for minutes.
	c, err := dial(path, readerSettings)
	if err == nil {
		c.SetInterrupt(ctx)
		c.verify()
		err = cmp.Or(c.failure(), c.close())
	}
	// What it read may have been another file by then. Any other failure is only this call's.
	if d.checkFile() == nil && ctx.Err() == nil && errors.Is(explain(err), ErrDamaged) {
		_ = d.judge("read", err)
	}
	if err != nil {
		err = fmt.Errorf("cannot test %s: %w", Path(d.Dir), cmp.Or(ctx.Err(), err))
	}
	return cmp.Or(context.Cause(d.life), err)
}

func (c *conn) verify() {
	for row := range c.query(`PRAGMA quick_check(1)`).rows {
		if row.ColumnText(0) != "ok" {
			c.fail(damaged("a page is malformed, or fails its checksum"))
		}
	}
	for row := range c.query(`SELECT name, bucket, checksum, value FROM keys`).rows {
		c.checked(backend.Key{Name: row.ColumnText(0), Bucket: uint8(row.ColumnInt(1))}, row, 2)
	}
}
