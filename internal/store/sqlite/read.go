package sqlite

import (
	"context"

	"github.com/ncruces/go-sqlite3"

	"tilebot/internal/store/backend"
)

// borrow lends use a reader.
func (d *DB) borrow(ctx context.Context, use func(*conn) error) error {
	select {
	case c := <-d.idle:
		defer func() { d.idle <- c }()
		if d.life.Err() == nil && ctx.Err() == nil {
			return d.judge("read", use(c))
		}
	case <-ctx.Done():
	case <-d.life.Done():
	}
	return d.whyNot(ctx)
}

// read runs queries that see the store at one instant.
func (d *DB) read(ctx context.Context, queries func(*conn)) error {
	return d.borrow(ctx, func(c *conn) error { return c.within("BEGIN", func() { queries(c) }) })
}

// unexpired is the condition that a row has not expired by the time in its last parameter.
const unexpired = ` AND expires NOT BETWEEN 1 AND ?`

// entry returns what a key holds at a time, and its version, which is 0 if it holds nothing.
func (c *conn) entry(k backend.Key, now int64) (e backend.Entry, version int64) {
	const sql = `SELECT version, expires, checksum, value FROM keys WHERE name = ? AND bucket = ?` + unexpired
	for row := range c.query(sql).key(k).ints(now).rows {
		version = row.ColumnInt64(0)
		e = backend.Entry{Exists: true, Expires: row.ColumnInt64(1), Value: string(c.checked(k, row, 2))}
	}
	return e, version
}

// checked returns a record's value from the column after its checksum. It is valid until the next row.
func (c *conn) checked(k backend.Key, row *sqlite3.Stmt, column int) []byte {
	value := row.ColumnRawText(column + 1)
	if row.ColumnType(column) != sqlite3.NULL && row.ColumnInt64(column) != checksum(k, value) {
		c.fail(damaged("a record fails its checksum"))
		return nil
	}
	return value
}

// Read reads all the records at one instant.
func (d *DB) Read(ctx context.Context, keys []backend.Key) ([]string, error) {
	return new(commit).watch(ctx, d, nil, keys)
}

// entryBytes is when Entries has read enough, so that large records come a few at a time.
const entryBytes = 256 << 10

// Entries returns up to 256 KiB of records, and one more.
func (d *DB) Entries(ctx context.Context, keys []backend.Key) (entries []backend.Entry, err error) {
	err = d.read(ctx, func(c *conn) {
		for size, now := 0, d.played.now(); size < entryBytes && len(entries) < len(keys); {
			e, _ := c.entry(keys[len(entries)], now)
			entries, size = append(entries, e), size+len(e.Value)
		}
	})
	return entries, err
}

// Scan gives the keys in order, and holds no reader while it visits.
func (d *DB) Scan(ctx context.Context, visit func([]backend.Key) error) error {
	const sql = `SELECT name, bucket FROM keys WHERE (name, bucket) > (?, ?) ORDER BY name, bucket LIMIT 256`
	for after := (backend.Key{}); ; {
		var keys []backend.Key
		err := d.read(ctx, func(c *conn) {
			for row := range c.query(sql).key(after).rows {
				keys = append(keys, backend.Key{Name: row.ColumnText(0), Bucket: uint8(row.ColumnInt(1))})
			}
		})
		if err != nil || len(keys) == 0 {
			return err
		}
		after = keys[len(keys)-1]
		if err := visit(keys); err != nil {
			return err
		}
	}
}

func (c *conn) appendMembers(members []backend.Member, set int64, scores backend.Range, skip, limit int) []backend.Member {
	// The plus keeps SQLite from planning the query anew for each limit.
	const sql = `SELECT name, score FROM members WHERE key = ? AND score BETWEEN ? AND ? ORDER BY score, name LIMIT +? OFFSET +?`
	for row := range c.query(sql).ints(set, scores.Low, scores.High, int64(limit), int64(skip)).rows {
		members = append(members, backend.Member{Name: row.ColumnText(0), Score: row.ColumnInt64(1)})
	}
	return members
}

// Members reads one set at a time, so that moves get their turn.
func (d *DB) Members(ctx context.Context, sets []backend.Key, scores backend.Range, skip, limit int) ([][]backend.Member, error) {
	members := make([][]backend.Member, len(sets))
	for i, set := range sets {
		err := d.read(ctx, func(c *conn) { members[i] = c.appendMembers([]backend.Member{}, c.setID(set), scores, skip, limit) })
		if err != nil {
			return make([][]backend.Member, len(sets)), err
		}
	}
	return members, nil
}

// Heads reads at one instant, whatever the limit.
func (d *DB) Heads(ctx context.Context, set backend.Key, ranges []backend.Range, limit int) (heads []backend.Member, total int, err error) {
	err = d.read(ctx, func(c *conn) {
		id := c.setID(set)
		for _, scores := range ranges {
			count, _ := c.query(`SELECT sum(members) FROM tallies WHERE key = ? AND score BETWEEN ? AND ?`).
				ints(id, scores.Low, scores.High).number()
			if total += int(count); count > 0 && limit > 0 {
				heads = c.appendMembers(heads, id, scores, 0, limit)
			}
		}
	})
	return heads, total, err
}

// Score returns a member's score.
func (d *DB) Score(ctx context.Context, set backend.Key, member string) (score int64, found bool, err error) {
	err = d.read(ctx, func(c *conn) { score, found = c.score(c.setID(set), member) })
	return score, found, err
}
