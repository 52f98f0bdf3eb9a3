package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ncruces/go-sqlite3"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/disk"
	"tilebot/internal/store/oldfile"
)

// A draft is a new file under another name. It becomes tilebot.db in one step, once it is whole and on the disk.
const draftSuffix = ".new"

func removeDraft(path string) {
	for _, suffix := range []string{"", logSuffix, indexSuffix} {
		_ = os.Remove(path + suffix) // Whatever stays is in the way of the next draft, which says so.
	}
}

// create makes a draft that holds what fill writes, and belongs to the owner of like.
func create(ctx context.Context, path, like string, fill func(*conn) error) (err error) {
	removeDraft(path)
	defer func() {
		if err != nil {
			removeDraft(path)
		}
	}()
	if err := disk.Make(path, like); err != nil {
		return err
	}
	c, err := dial(path, writerSettings+fmt.Sprintf(`PRAGMA page_size = %d; PRAGMA cache_size = -8192;
		PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;`, pageSize))
	if err != nil {
		return err
	}
	c.SetInterrupt(ctx)
	_, c.err = c.FileControl("", sqlite3.FCNTL_RESERVE_BYTES, sealSize)
	// With this, every commit gives back the pages that it frees.
	c.fail(c.Exec(`PRAGMA auto_vacuum = FULL`))
	err = c.within("BEGIN", func() {
		c.fail(c.Exec(tables))
		c.stampAfter(stamp{})
		c.fail(fill(c))
	})
	// Changing the mode is a commit, whose sync covers all before it.
	return cmp.Or(err, c.Exec(`PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL`), c.close())
}

// openCopy opens a draft with all that a file of format 1 or 2 holds. A guest's is a temporary file.
func (d *DB) openCopy(ctx context.Context) error {
	old, err := os.Open(d.path)
	if err != nil {
		return err
	}
	defer old.Close()
	draft := d.path + draftSuffix
	if d.Guest {
		dir, err := os.MkdirTemp("", "tilebot-")
		if err != nil {
			return fmt.Errorf("cannot make a temporary copy (%s); set TMPDIR to a writable directory", err.Error())
		}
		draft = Path(dir)
	}
	d.draft = draft
	d.Log.Info("reading a data file of an earlier format, which takes a while if it is large", "path", d.path)
	err = create(ctx, draft, d.path, func(c *conn) error {
		if err := oldfile.Read(old, func(w backend.Write) { c.apply(w, 0) }); err != nil {
			return damaged(err.Error())
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("cannot copy it to %s: %w", draft, explain(err))
	}
	return d.connect(draft)
}

// install puts the draft, if one is open, in place of the file that it is a copy of.
func (d *DB) install() error {
	defer d.holdWriter()()
	if d.draft == "" || d.Guest {
		return nil
	}
	err := d.disconnect(true)
	if _, left := os.Stat(d.draft + logSuffix); err == nil && left == nil {
		err = errors.New("another program has " + d.draft + " open")
	}
	if err == nil {
		err = disk.Rename(d.draft, d.path)
	}
	if err == nil {
		d.draft, err = "", d.connect(d.path)
	}
	if err != nil {
		d.end(fmt.Errorf("cannot convert %s: %w", Path(d.Dir), err))
		return d.whyNot(d.life)
	}
	return nil
}

func (d *DB) dropDraft() {
	if d.draft != "" {
		removeDraft(d.draft)
		if d.Guest {
			_ = os.Remove(filepath.Dir(d.draft)) // It is empty, and the system's to clear.
		}
	}
}
