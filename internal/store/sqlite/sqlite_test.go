package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/disk"
)

func TestAStopLeavesAllInOneFileThatOnlyItsOwnerCanRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a b+c%20#&é")
	s := open(t, dir)
	s.set("a", "1")
	for _, name := range filesIn(t, dir) {
		info, err := os.Stat(filepath.Join(dir, name))
		if must(t, err); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
	must(t, s.Close())
	same(t, "files", filesIn(t, dir), []string{"tilebot.db", "tilebot.lock"})
	same(t, "the record", open(t, dir).get("a"), "1")
	_, err := s.Read(t.Context(), []backend.Key{key("a")})
	wantError(t, err, backend.ErrUnavailable, "closed")
	wantError(t, s.Write(t.Context(), []backend.Write{{Key: key("a")}}), backend.ErrUnavailable, "closed")
}

func TestEveryCommitIsSynced(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.change(func(c *conn) {
		level, _ := c.query(`PRAGMA synchronous`).number()
		same(t, "synchronous, where 2 is FULL", level, 2)
	}))
}

func TestOneBotRunsOnAFileWithAnyGuests(t *testing.T) {
	dir := t.TempDir()
	_, err := tryOpen(t, dir, true)
	wantError(t, err, fs.ErrNotExist)
	same(t, "files that a guest made", filesIn(t, dir), nil)

	s := open(t, dir)
	s.set("a", "1")
	_, err = tryOpen(t, dir, false)
	wantError(t, err, disk.ErrInUse, Path(dir))
	if linked := t.TempDir(); runtime.GOOS != "windows" {
		must(t, errors.Join(os.Remove(filepath.Join(dir, "tilebot.lock")), os.Symlink(Path(dir), Path(linked))))
		for _, dir := range []string{dir, linked} {
			_, err = tryOpen(t, dir, false)
			wantError(t, err, disk.ErrInUse)
		}
	}
	guest := visit(t, dir)
	must(t, guest.Verify(t.Context()))
	same(t, "what a guest reads", guest.get("a"), "1")
	err = s.Transact(t.Context(), 7, func(_ context.Context, watch backend.Watch) (backend.Commit, error) {
		_, err := watch([]backend.Key{key("a")}, nil)
		guest.set("a", "2")
		return backend.Commit{Writes: []backend.Write{{Key: key("a"), Value: "3"}}}, err
	})
	wantError(t, err, backend.ErrConflict)

	for range 3 {
		passing := visit(t, dir)
		passing.set("c", "5")
		must(t, passing.Close())
	}

	// A bot can stop and start under a guest.
	must(t, s.Close())
	open(t, dir).set("b", "4")
	same(t, "records", guest.get("a")+guest.get("b"), "24")
}

func TestAFileThatAnotherProgramHoldsOnlyDelaysMoves(t *testing.T) {
	s := open(t, t.TempDir())
	other, err := dial(s.path, "BEGIN IMMEDIATE")
	must(t, err)
	wantError(t, s.Write(t.Context(), []backend.Write{{Key: key("a"), Value: "1"}}), backend.ErrUnavailable, "locked")
	must(t, other.close())
	s.set("a", "2")
	must(t, s.Close())
}

func TestALinkedFileKeepsItsLogBesideItself(t *testing.T) {
	elsewhere, dir := t.TempDir(), t.TempDir()
	s := open(t, elsewhere)
	s.stopUpkeep()
	s.set("a", "1")
	if err := os.Symlink(Path(s.crashed()), Path(dir)); err != nil {
		t.Skip(err)
	}
	same(t, "the record", open(t, dir).get("a"), "1")
}

func TestTheTablesOfALaterReleaseAreRefused(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, s.change(func(c *conn) { c.query(`UPDATE tilebot SET layout = 2`).run() }))
	must(t, s.Close())
	_, err := tryOpen(t, dir, false)
	wantError(t, err, nil, "upgrade this one")
}
