package sqlite

import (
	"fmt"
	"os"
	"strings"
	"testing"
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
	damage := func(at int) (rig, error) {
		dir = t.TempDir()
		put(t, Path(dir), file)
		log[at] ^= 1
		defer func() { log[at] ^= 1 }()
		put(t, Path(dir)+logSuffix, log)
		return tryOpen(t, dir, false)
	}
	for _, at := range []int{0, 9, 13, 17, 21, 30, logHeaderSize + 2000, logHeaderSize + 2*frame + 2000} {
		_, err := damage(at)
		wantError(t, err, ErrDamaged, "tilebot.db-wal")
		same(t, "the log's size", len(content(t, Path(dir)+logSuffix)), len(log))
	}
	s, err := damage(len(log) - 2000)
	must(t, err)
	same(t, "the record", s.get("a"), "last 3")
}
