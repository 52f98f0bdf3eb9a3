package sqlite

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"
)

// afterCrash returns a directory whose latest moves are only in the log, and an earlier copy of its file.
func afterCrash(t *testing.T) (dir string, earlier []byte) {
	dir = t.TempDir()
	s := open(t, dir)
	s.set("a", "first")
	must(t, s.Close())
	earlier = content(t, Path(dir))
	s = open(t, dir)
	s.set("a", "second")
	s.set("large", strings.Repeat("x", 20_000))
	must(t, s.Close())
	s = open(t, dir)
	s.stopUpkeep()
	for n := range 5 {
		s.set("a", fmt.Sprint("last ", n))
	}
	return s.crashed(), earlier
}

func TestAfterACrashTheLogsMovesAreThere(t *testing.T) {
	for _, guest := range []bool{false, true} {
		dir, _ := afterCrash(t)
		s, err := tryOpen(t, dir, guest)
		must(t, err)
		same(t, "the record", s.get("a"), "last 4")
		must(t, s.Close())
		same(t, "files", filesIn(t, dir), []string{"tilebot.db", "tilebot.lock"})
	}
}

func TestALogSpoilsNoOtherFileAndWaitsForItsOwn(t *testing.T) {
	stranger := open(t, t.TempDir())
	stranger.set("a", "a stranger's")
	must(t, stranger.Close())
	for _, guest := range []bool{false, true} {
		for _, want := range []string{"", "first", "a stranger's"} {
			if guest && want == "" {
				continue
			}
			dir, earlier := afterCrash(t)
			moved := Path(t.TempDir())
			must(t, os.Rename(Path(dir), moved))
			if other := map[string][]byte{"first": earlier, "a stranger's": content(t, stranger.path)}[want]; other != nil {
				put(t, Path(dir), other)
			}
			s, err := tryOpen(t, dir, guest)
			must(t, err)
			same(t, "the other file's record", s.get("a"), want)
			must(t, s.Verify(t.Context()))

			// That one crashes too, so each file has to find its own log.
			s.stopUpkeep()
			s.set("a", "the other's last")
			again := s.crashed()
			aside := logsOf(Path(dir))[1]
			must(t, os.Rename(aside, strings.Replace(aside, dir, again, 1)))
			must(t, os.Rename(moved, Path(again)))
			s, err = tryOpen(t, again, guest)
			must(t, err)
			same(t, "the record of the file that came back", s.get("a"), "last 4")
			must(t, s.Verify(t.Context()))
			same(t, "logs, with the one set aside", len(logsOf(Path(again))), 2)
		}
	}
}

func TestALogStillFitsAFileThatHasTakenPartOfIt(t *testing.T) {
	s := open(t, t.TempDir())
	for n := range 3 {
		// Each fold moves the file's stamp on, and a reader keeps the log from being emptied.
		s.set("a", fmt.Sprint(n))
		reader, err := dial(s.path, `BEGIN; SELECT * FROM tilebot`)
		must(t, err)
		s.set("b", fmt.Sprint(n))
		s.fold(0)
		s.set("c", fmt.Sprint(n))
		recovered := open(t, s.crashed())
		same(t, "records", recovered.dump(), s.dump())
		must(t, reader.close())
	}
}

func TestADamagedLogIsRefusedButATornLastCommitIsNot(t *testing.T) {
	const frame = frameSize + pageSize
	dir, _ := afterCrash(t)
	file, log := content(t, Path(dir)), content(t, Path(dir)+logSuffix)
	damage := func(at, blank int) (rig, error) {
		log := slices.Clone(log)
		clear(log[at:][:blank])
		dir = t.TempDir()
		put(t, Path(dir), file)
		log[at] ^= 1
		put(t, Path(dir)+logSuffix, log)
		return tryOpen(t, dir, false)
	}
	const firstStamp = logHeaderSize + frameSize + stampAt
	for _, at := range []int{0, 9, 17, 21, 30, logHeaderSize, firstStamp, firstStamp + 8, logHeaderSize + 2*frame + 2000} {
		for _, blank := range []int{0, 512, 4096} {
			_, err := damage(at, blank)
			wantError(t, err, ErrDamaged, "tilebot.db-wal away")
			same(t, "the log's size", len(content(t, Path(dir)+logSuffix)), len(log))
		}
	}
	// A restore moves only the file away, and that log must not stop it.
	must(t, os.Remove(Path(dir)))
	same(t, "warnings of a log set aside", len(open(t, dir).Inspect(t.Context()).Warnings), 1)

	s, err := damage(len(log)-2000, 0)
	must(t, err)
	same(t, "the record", s.get("a"), "last 3")
}

func TestAnotherProgramMayLookAtTheFileAfterACrashOrBackItUp(t *testing.T) {
	dir, _ := afterCrash(t)
	// This connection knows nothing of tilebot's pages, and folds the log as it closes.
	shell, err := sqlite3.Open(Path(dir))
	must(t, err)
	backup := t.TempDir()
	must(t, shell.Backup("main", Path(backup)))
	must(t, shell.Close())
	same(t, "files", filesIn(t, dir), []string{"tilebot.db"})
	for _, dir := range []string{dir, backup} {
		s := open(t, dir)
		must(t, s.Verify(t.Context()))
		same(t, "the record", s.get("a"), "last 4")
	}
}

func TestARestoreNeedNotWaitForAGuestOfTheOldFile(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	s.set("a", "old")
	guest := visit(t, dir)
	must(t, s.Close())
	if err := os.Rename(Path(dir), Path(t.TempDir())); err != nil {
		t.Skip(err)
	}
	s = open(t, dir)
	s.set("a", "new")
	wantError(t, guest.Verify(t.Context()), ErrRemoved)
	wantError(t, guest.Close(), ErrRemoved)
	must(t, s.Close())
	same(t, "the record", open(t, dir).get("a"), "new")
}
