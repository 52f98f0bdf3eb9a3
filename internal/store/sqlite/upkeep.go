package sqlite

import (
	"cmp"
	"errors"
	"time"

	"github.com/ncruces/go-sqlite3"
)

const (
	upkeepEvery = 250 * time.Millisecond
	// expireBatch keeps a mass expiry from holding up moves.
	expireBatch = 100

	// The log is folded into the file as soon as play pauses, or else when it has so many pages or is so old.
	// So the file alone nearly always has every move, and what is deleted soon leaves both.
	longLog = 1000
	oldLog  = 5 * time.Second
	// foldPatience is how long moves can be held up for the readers that are still using the log.
	foldPatience = 5 * time.Millisecond
)

// stir has the upkeep run.
func (d *DB) stir() {
	select {
	case d.stirred <- struct{}{}:
	default:
	}
}

// keepUp follows every commit and interaction with rounds of upkeep, until the log is empty.
// A step that fails has either ended the store, or is tried again in the next round.
func (d *DB) keepUp() {
	for {
		for before, began := -1, time.Now(); before != 0; {
			select {
			case <-d.life.Done():
				return
			case <-time.After(upkeepEvery):
			}
			pages, more := d.expire()
			if due := pages == before || pages > longLog || time.Since(began) > oldLog; pages > 0 && due && d.fold(before) {
				pages = 0
			}
			if before = pages; more {
				d.stir()
			}
		}
		select {
		case <-d.life.Done():
			return
		case <-d.stirred:
		}
	}
}

// expire deletes expired records for part of a round. It returns how many pages the log then has, and whether more have expired.
func (d *DB) expire() (pages int, more bool) {
	const sql = `DELETE FROM keys WHERE id IN (SELECT id FROM keys WHERE expires > 0 AND expires <= ? LIMIT +?)`
	more = true
	for began := time.Now(); more && time.Since(began) < upkeepEvery/2; {
		more = false
		if d.change(func(c *conn) {
			c.query(sql).ints(d.played.now(), expireBatch).run()
			more = c.Changes() == expireBatch
		}) != nil {
			return 0, true
		}
	}
	_ = d.borrow(d.life, func(c *conn) (err error) {
		pages, _, err = c.WALCheckpoint("", sqlite3.CHECKPOINT_NOOP)
		return err
	})
	return pages, more
}

// fold copies the log into the file, and reports whether it could then empty it. Moves wait only for the pages
// that they add meanwhile, and not at all if a reader has been there since the log had so many pages before.
func (d *DB) fold(before int) bool {
	var copied int
	err := d.borrow(d.life, func(c *conn) (err error) {
		_, copied, err = c.WALCheckpoint("", sqlite3.CHECKPOINT_PASSIVE)
		return err
	})
	// The file's stamp has moved on, and must be seen at each step.
	if err != nil || d.change(func(*conn) {}) != nil || copied < before {
		return false
	}
	defer d.holdWriter()()
	return d.life.Err() == nil && d.judge("write", d.writer.emptyLog(foldPatience)) == nil
}

func (c *conn) emptyLog(patience time.Duration) error {
	_ = c.BusyTimeout(patience) // It cannot fail.
	_, _, err := c.WALCheckpoint("", sqlite3.CHECKPOINT_TRUNCATE)
	return cmp.Or(err, c.BusyTimeout(busyFor))
}

// lastOut has the writer's close fold and remove the log, unless another process is still using it.
// A guest folds at no other time, or the owner would miss a stamp.
func (d *DB) lastOut() error {
	if !d.Guest {
		if err := d.writer.emptyLog(foldPatience); err != nil && !errors.Is(err, sqlite3.BUSY) {
			return err
		}
	}
	_, err := d.writer.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, false)
	return err
}
