package sqlite

import (
	"context"
	"fmt"

	"tilebot/internal/store/backend"
)

// batchLimit is how many commits can share one sync, and so bounds how long the next must wait.
const batchLimit = 128

// commit is a transaction on its way to the writer.
type commit struct {
	ctx     context.Context
	watched []watched
	writes  []backend.Write
	done    chan error
}

type watched struct {
	key     backend.Key
	version int64
}

func (t *commit) watch(ctx context.Context, d *DB, keys, unwatched []backend.Key) ([]string, error) {
	values := make([]string, 0, len(keys)+len(unwatched))
	err := d.read(ctx, func(c *conn) {
		now := d.played.now()
		for _, k := range keys {
			e, version := c.entry(k, now)
			values, t.watched = append(values, e.Value), append(t.watched, watched{k, version})
		}
		for _, k := range unwatched {
			e, _ := c.entry(k, now)
			values = append(values, e.Value)
		}
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// Transact holds nothing while body runs.
func (d *DB) Transact(ctx context.Context, _ uint8, body func(context.Context, backend.Watch) (backend.Commit, error)) error {
	t := new(commit)
	decided, err := body(ctx, func(keys, unwatched []backend.Key) ([]string, error) { return t.watch(ctx, d, keys, unwatched) })
	if err != nil {
		return err
	}
	return d.submit(ctx, t, decided.Writes)
}

// Write commits with nothing to compare.
func (d *DB) Write(ctx context.Context, writes []backend.Write) error {
	return d.submit(ctx, new(commit), writes)
}

func (d *DB) submit(ctx context.Context, t *commit, writes []backend.Write) error {
	if len(writes) == 0 {
		return nil
	}
	t.ctx, t.writes, t.done = ctx, writes, make(chan error, 1)
	if d.life.Err() != nil || ctx.Err() != nil {
		return d.whyNot(ctx)
	}
	select {
	case d.commits <- t:
	case <-ctx.Done():
		return d.whyNot(ctx)
	case <-d.life.Done():
		return d.whyNot(ctx)
	}
	select {
	case err := <-t.done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", backend.ErrUncertain, ctx.Err())
	case <-d.life.Done():
		return fmt.Errorf("%w: %w", backend.ErrUncertain, context.Cause(d.life))
	}
}

func (d *DB) commitQueued() {
	for {
		select {
		case <-d.life.Done():
			return
		case first := <-d.commits:
			d.commitBatch(first)
		}
	}
}

// commitBatch also takes along the commits that queue while it is at work.
func (d *DB) commitBatch(first *commit) {
	batch, refusals := []*commit{first}, []error{}
	err := d.install()
	if err == nil {
		err = d.change(func(c *conn) {
			for i := 0; i < len(batch); i++ {
				refusals = append(refusals, d.apply(c, batch[i]))
				if len(batch) < batchLimit && len(d.commits) > 0 {
					batch = append(batch, <-d.commits)
				}
			}
		})
	}
	d.stir()
	for i, t := range batch {
		switch {
		case err == nil:
			t.done <- refusals[i]
		case d.life.Err() != nil:
			// A sync that fails may still have reached the disk.
			t.done <- fmt.Errorf("%w: %w", backend.ErrUncertain, context.Cause(d.life))
		default:
			t.done <- err
		}
	}
}

// apply makes a commit's writes, or returns why it has made none.
func (d *DB) apply(c *conn, t *commit) error {
	if t.ctx.Err() != nil {
		return backend.Unavailable(t.ctx.Err())
	}
	now := d.played.now()
	for _, w := range t.watched {
		const sql = `SELECT version FROM keys WHERE name = ? AND bucket = ?` + unexpired
		if version, _ := c.query(sql).key(w.key).ints(now).number(); version != w.version {
			return backend.ErrConflict
		}
	}
	now = d.latest()
	for _, w := range t.writes {
		c.apply(w, now)
	}
	return nil
}

// holdWriter is a lock on a channel, which serves its callers in turn.
func (d *DB) holdWriter() (release func()) {
	d.writing <- struct{}{}
	return func() { <-d.writing }
}

// change is the one write transaction. It first makes sure that the file is still the store's.
func (d *DB) change(work func(*conn)) error {
	defer d.holdWriter()()
	if d.life.Err() != nil {
		return d.whyNot(d.life)
	}
	c := d.writer
	return d.judge("write", c.within("BEGIN IMMEDIATE", func() {
		before := c.TotalChanges()
		if c.fail(d.file.check(d.Guest)); c.err == nil {
			work(c)
		}
		if c.TotalChanges() != before {
			c.stampAfter(d.file.stamp)
		}
	}))
}
