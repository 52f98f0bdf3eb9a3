package sqlite

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
)

const (
	// busyFor is how long a connection waits for another process, which leaves time to tell a player.
	busyFor = time.Second

	// fullfsync is for macOS, whose plain sync stops short of the disk.
	readerSettings = `PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512;`
)

var writerSettings = readerSettings + fmt.Sprintf(`PRAGMA cache_size = -4096; PRAGMA secure_delete = ON;
	PRAGMA wal_autocheckpoint = 0; PRAGMA max_page_count = %d;`, mostPages)

// conn is a connection with its prepared statements. Once a query has failed, later ones do nothing,
// so its user can go on regardless, and ask [conn.failure] at the end.
type conn struct {
	*sqlite3.Conn
	prepared map[string]*sqlite3.Stmt
	err      error
}

func dial(path, settings string) (*conn, error) {
	escaped := strings.ReplaceAll(url.QueryEscape(filepath.ToSlash(path)), "+", "%20")
	// modeof gives the log the file's own permissions and owner.
	opened, err := sqlite3.OpenFlags("file:"+escaped+"?vfs="+vfsName+"&modeof="+escaped, sqlite3.OPEN_READWRITE|sqlite3.OPEN_URI)
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: opened, prepared: map[string]*sqlite3.Stmt{}}
	// By itself, the last connection to close would copy the log into whatever the file has become.
	_, err = c.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true)
	if err := cmp.Or(err, c.BusyTimeout(busyFor), c.Exec(settings)); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *conn) close() (err error) {
	for _, stmt := range c.prepared {
		err = errors.Join(err, stmt.Close())
	}
	return errors.Join(err, c.Close())
}

func (c *conn) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// within runs work in a transaction that begin starts, and returns the first failure.
func (c *conn) within(begin string, work func()) error {
	if c.query(begin).run(); c.err == nil {
		work()
	}
	c.query("COMMIT").run()
	return c.failure()
}

// failure returns the first one, and makes the connection ready for another user.
func (c *conn) failure() error {
	err := c.err
	if c.err = nil; err != nil && !c.GetAutocommit() {
		_ = c.Exec("ROLLBACK") // If even this fails, so does the next BEGIN.
	}
	return err
}

// query is a statement that is being given its parameters, in order.
type query struct {
	c     *conn
	stmt  *sqlite3.Stmt
	given int
}

func (c *conn) query(sql string) query {
	stmt := c.prepared[sql]
	if stmt == nil && c.err == nil {
		if stmt, _, c.err = c.PrepareFlags(sql, sqlite3.PREPARE_PERSISTENT); c.err == nil {
			c.prepared[sql] = stmt
		}
	}
	return query{c: c, stmt: stmt}
}

func (q query) text(value string) query {
	if q.given++; q.c.err == nil {
		q.c.err = q.stmt.BindText(q.given, value)
	}
	return q
}

func (q query) ints(values ...int64) query {
	for _, value := range values {
		if q.given++; q.c.err == nil {
			q.c.err = q.stmt.BindInt64(q.given, value)
		}
	}
	return q
}

// rows yields the statement at each row of its result.
func (q query) rows(yield func(*sqlite3.Stmt) bool) {
	if q.c.err != nil {
		return
	}
	for q.stmt.Step() {
		if !yield(q.stmt) {
			break
		}
	}
	q.c.fail(q.stmt.Reset())
}

func (q query) run() {
	if q.c.err == nil {
		q.c.err = q.stmt.Exec()
	}
}

// number returns the first column of the first row, if there is one.
func (q query) number() (n int64, found bool) {
	for row := range q.rows {
		return row.ColumnInt64(0), true
	}
	return 0, false
}
