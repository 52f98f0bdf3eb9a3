package sqlite

import (
	"bytes"
	"os"
	"testing"

	"tilebot/internal/store/disk"
)

// formerFile puts the file that a real build of format 2 wrote in a new directory.
func formerFile(t *testing.T) (dir string, file []byte) {
	dir, file = t.TempDir(), content(t, "../../../state/testdata/format2/tilebot.db")
	put(t, Path(dir), file)
	return dir, file
}

func TestAnEarlierFileIsConvertedByItsOwnersFirstWriteAlone(t *testing.T) {
	temporary := t.TempDir()
	dir, file := formerFile(t)
	t.Setenv("TMPDIR", temporary)
	unchanged := func(after string) {
		t.Helper()
		same(t, "files after "+after, append(filesIn(t, dir), filesIn(t, temporary)...), []string{"tilebot.db", "tilebot.lock"})
		if !bytes.Equal(content(t, Path(dir)), file) {
			t.Fatalf("%s changed the file", after)
		}
	}
	guest := visit(t, dir)
	want := guest.dump()
	guest.set("a", "1")
	must(t, guest.Close())
	unchanged("a guest")

	s := open(t, dir)
	same(t, "what the owner reads", s.dump(), want)
	_, err := tryOpen(t, dir, true)
	wantError(t, err, disk.ErrInUse)
	must(t, s.Close())
	unchanged("reading")

	// A start that was killed leaves its draft behind.
	put(t, Path(dir)+draftSuffix, file[:5000])
	s = open(t, dir)
	s.set("a", "1")
	guest = visit(t, dir)
	got := guest.dump()
	must(t, guest.Close())
	if len(want) < 100 || len(got) != len(want)+1 {
		t.Errorf("%d keys became %d", len(want), len(got))
	}
	delete(got, "{7 a}")
	same(t, "what the new file holds", got, want)
	must(t, s.Close())
	same(t, "files", filesIn(t, dir), []string{"tilebot.db", "tilebot.lock"})
}

func TestADamagedEarlierFileIsRefusedAndLeftAsItIs(t *testing.T) {
	dir, file := formerFile(t)
	must(t, os.Truncate(Path(dir), int64(len(file)/2)))
	_, err := tryOpen(t, dir, false)
	wantError(t, err, ErrDamaged, Path(dir), "cut off")
	same(t, "files", filesIn(t, dir), []string{"tilebot.db", "tilebot.lock"})
	same(t, "its size", len(content(t, Path(dir))), len(file)/2)
}
