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
	// Each pass of a fold copies what was added during the one before, until that is a short log.
	foldPasses, shortLog = 5, 200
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
			if d.expire() {
				d.stir()
			}
			pages := d.logPages()
			if pages > 0 && (pages == before || pages > longLog || time.Since(began) > oldLog) {
				d.fold(before)
				// If the log has started again, this is the length of the new one.
				pages = d.logPages()
			}
			before = pages
		}
		select {
		case <-d.life.Done():
			return
		case <-d.stirred:
		}
	}
}

// expire deletes expired records for part of a round. It reports whether more have expired.
func (d *DB) expire() (more bool) {
	const sql = `DELETE FROM keys WHERE id IN (SELECT id FROM keys WHERE expires > 0 AND expires <= ? LIMIT +?)`
	more = true
	for began := time.Now(); more && time.Since(began) < upkeepEvery/2; {
		more = false
		if d.change(func(c *conn) {
			c.query(sql).ints(d.played.now(), expireBatch).run()
			more = c.Changes() == expireBatch
		}) != nil {
			return true
		}
	}
	return more
}

func (d *DB) logPages() (pages int) {
	_ = d.borrow(d.life, func(c *conn) (err error) {
		pages, _, err = c.WALCheckpoint("", sqlite3.CHECKPOINT_NOOP)
		return err
	})
	return pages
}

// fold copies the log into the file, and reports whether it has then emptied it. Moves wait only for the last few
// pages, and not at all if a reader has been there since the log had so many pages before.
func (d *DB) fold(before int) (emptied bool) {
	var pages, copied int
	for pass, last := 0, -shortLog; pass < foldPasses && copied-last >= shortLog; pass++ {
		last = copied
		err := d.borrow(d.life, func(c *conn) (err error) {
			pages, copied, err = c.WALCheckpoint("", sqlite3.CHECKPOINT_PASSIVE)
			return err
		})
		// The file's stamp has moved on, and must be seen at each step.
		if err != nil || d.checkFile() != nil || copied < min(before, pages) {
			return false
		}
	}
	mode := sqlite3.CHECKPOINT_TRUNCATE
	if pages > longLog && pages != before {
		// While play is this busy, writing over the log costs less than emptying it.
		mode = sqlite3.CHECKPOINT_RESTART
	}
	defer d.holdWriter()()
	return d.life.Err() == nil && d.judge("write", d.writer.finishLog(mode)) == nil && mode == sqlite3.CHECKPOINT_TRUNCATE
}

func (c *conn) finishLog(mode sqlite3.CheckpointMode) error {
	_ = c.BusyTimeout(foldPatience) // It cannot fail.
	_, _, err := c.WALCheckpoint("", mode)
	return cmp.Or(err, c.BusyTimeout(busyFor))
}

// lastOut has the writer's close fold and remove the log, unless another process is still using it.
// A guest folds at no other time, or the owner would miss a stamp.
func (d *DB) lastOut() error {
	if !d.Guest {
		if err := d.writer.finishLog(sqlite3.CHECKPOINT_TRUNCATE); err != nil && !errors.Is(err, sqlite3.BUSY) {
			return err
		}
	}
	_, err := d.writer.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, false)
	return err
}
