package sqlite

import (
	"errors"
	"hash/crc32"
	"math/rand/v2"

	"tilebot/internal/store/backend"
)

// A row of keys is a record, or with no value a set, which lasts as long as it has members. A record's
// version is drawn anew by every write. SQLite counts rows one by one, so tallies has how many members have
// each score: a leaderboard has few scores, however many players it has.
const tables = `
CREATE TABLE tilebot AS SELECT 1 AS layout;
CREATE TABLE keys (
	id INTEGER PRIMARY KEY, name TEXT, bucket INTEGER,
	version INTEGER, expires INTEGER, checksum INTEGER, value TEXT,
	UNIQUE (name, bucket));
CREATE INDEX expiring ON keys (expires) WHERE expires > 0;
CREATE TABLE members (key INTEGER, name TEXT, score INTEGER, PRIMARY KEY (key, name)) WITHOUT ROWID;
CREATE INDEX ranked ON members (key, score);
CREATE TABLE tallies (key INTEGER, score INTEGER, members INTEGER, PRIMARY KEY (key, score)) WITHOUT ROWID;`

// checkLayout refuses the tables of a later release. What the records hold has a format of its own.
func (c *conn) checkLayout() error {
	if layout, _ := c.query(`SELECT layout FROM tilebot`).number(); layout > 1 {
		c.fail(errors.New("a newer tilebot wrote it; upgrade this one"))
	}
	return c.failure()
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum finds a record of which one page is sound but out of date, as after a write that the disk has dropped.
func checksum(k backend.Key, value []byte) int64 {
	return int64(crc32.Update(crc32.Update(uint32(k.Bucket), castagnoli, []byte(k.Name)), castagnoli, value))
}

func (q query) key(k backend.Key) query { return q.text(k.Name).ints(int64(k.Bucket)) }

// setID returns the ID of a set. That of one that does not exist is 0, which has no members.
func (c *conn) setID(set backend.Key) int64 {
	id, _ := c.query(`SELECT id FROM keys WHERE name = ? AND bucket = ?`).key(set).number()
	return id
}

func (c *conn) score(set int64, member string) (int64, bool) {
	return c.query(`SELECT score FROM members WHERE key = ? AND name = ?`).ints(set).text(member).number()
}

// apply makes a write, at a time in Unix milliseconds.
func (c *conn) apply(w backend.Write, now int64) {
	switch w.Op {
	case backend.Set:
		if w.Keep > 0 {
			w.Expires = now + w.Keep.Milliseconds()
		}
		c.query(`INSERT INTO keys (name, bucket, version, expires, checksum, value) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
			ON CONFLICT (name, bucket) DO UPDATE SET version = ?3, expires = ?4, checksum = ?5, value = ?6`).
			key(w.Key).ints(rand.Int64()|1, w.Expires, checksum(w.Key, []byte(w.Value))).text(w.Value).run()
	case backend.Delete:
		c.delete(c.setID(w.Key))
	case backend.Add, backend.Raise:
		c.add(w)
	case backend.Remove:
		c.remove(c.setID(w.Key), w.Value)
	}
}

func (c *conn) delete(id int64) {
	if id != 0 {
		c.query(`DELETE FROM keys WHERE id = ?`).ints(id).run()
		c.query(`DELETE FROM members WHERE key = ?`).ints(id).run()
		c.query(`DELETE FROM tallies WHERE key = ?`).ints(id).run()
	}
}

func (c *conn) add(w backend.Write) {
	set := c.setID(w.Key)
	if set == 0 {
		c.query(`INSERT INTO keys (name, bucket, expires) VALUES (?, ?, 0)`).key(w.Key).run()
		set = c.LastInsertRowID()
	}
	if former, found := c.score(set, w.Value); found {
		if former == w.Score || former > w.Score && w.Op == backend.Raise {
			return
		}
		c.untally(set, former)
	}
	c.query(`INSERT INTO members VALUES (?1, ?3, ?2) ON CONFLICT DO UPDATE SET score = ?2`).ints(set, w.Score).text(w.Value).run()
	c.query(`INSERT INTO tallies VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET members = members + 1`).ints(set, w.Score).run()
}

func (c *conn) remove(set int64, member string) {
	score, found := c.score(set, member)
	if !found {
		return
	}
	c.query(`DELETE FROM members WHERE key = ? AND name = ?`).ints(set).text(member).run()
	c.untally(set, score)
	c.query(`DELETE FROM keys WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM tallies WHERE key = ?1)`).ints(set).run()
}

func (c *conn) untally(set, score int64) {
	if c.query(`DELETE FROM tallies WHERE key = ? AND score = ? AND members = 1`).ints(set, score).run(); c.Changes() == 0 {
		c.query(`UPDATE tallies SET members = members - 1 WHERE key = ? AND score = ?`).ints(set, score).run()
	}
}
