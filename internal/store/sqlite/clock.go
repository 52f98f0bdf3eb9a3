package sqlite

import (
	"cmp"
	"sync/atomic"
	"time"
)

// clock is a time that has been told, and has run on since. It never goes back, since an interaction can be late.
type clock struct {
	started time.Time
	// atStart is what it would have shown then, in Unix milliseconds, or 0 until it has been told.
	atStart atomic.Int64
}

func (c *clock) tell(now time.Time) {
	for to := now.UnixMilli() - time.Since(c.started).Milliseconds(); ; {
		if from := c.atStart.Load(); to <= from || c.atStart.CompareAndSwap(from, to) {
			return
		}
	}
}

func (c *clock) now() int64 {
	if atStart := c.atStart.Load(); atStart != 0 {
		return atStart + time.Since(c.started).Milliseconds()
	}
	return 0
}

// Played tells the store the time of an interaction. Records expire by those alone, since a host's
// own clock can be days out after a power cut. Until the first has come, none expires.
func (d *DB) Played(at time.Time) {
	d.played.tell(at)
	d.stir()
}

// Scheduled tells the store the time by which jobs are run. That can only make what they write last longer.
func (d *DB) Scheduled(now time.Time) { d.scheduled.tell(now) }

// latest returns the time from which a new record's life is counted.
func (d *DB) latest() int64 {
	return cmp.Or(max(d.played.now(), d.scheduled.now()), time.Now().UnixMilli())
}
