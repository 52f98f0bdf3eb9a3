package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/slow"
)

// filled returns a file with records small and large and a set, and what it holds.
func filled(t *testing.T) ([]byte, map[string]string) {
	s := open(t, t.TempDir())
	var writes []backend.Write
	for n := range 60 {
		writes = append(writes, backend.Write{Key: key(fmt.Sprint(n)), Value: strings.Repeat(fmt.Sprint(n, " "), 1+n%20*n*3), Expires: int64(n)},
			backend.Write{Op: backend.Add, Key: key("set"), Value: fmt.Sprint(n), Score: int64(n % 7)})
	}
	s.write(writes...)
	all := s.dump()
	must(t, s.Close())
	return content(t, s.path), all
}

func TestDamageIsNeverServedAsGoodAndAlwaysFoundByVerify(t *testing.T) {
	sound, want := filled(t)
	random, pages, dir := rand.New(rand.NewPCG(1, 1)), len(sound)/pageSize, t.TempDir()
	for round := range slow.Size(pages, 8*pages) {
		file, page := slices.Clone(sound), round%pages
		at, how := page*pageSize+random.IntN(pageSize), random.IntN(5)
		switch how {
		case 0:
			at = page*pageSize + headerSize + random.IntN(usable+4-headerSize)
			file[at] ^= 1 << random.IntN(8)
		case 1:
			clear(file[page*pageSize:][:pageSize])
		case 2:
			file = file[:at]
		case 3:
			// The rest of the header is counters that nothing rests on.
			file[[]int{random.IntN(24), 28 + random.IntN(12), 44 + random.IntN(48)}[random.IntN(3)]] ^= 1 << random.IntN(8)
		case 4:
			copy(file[page*pageSize:][:pageSize], sound[(page+1)%pages*pageSize:])
		}
		put(t, Path(dir), file)
		s, err := tryOpen(t, dir, false)
		if err == nil {
			got, err := dump(t.Context(), s.DB)
			if err == nil && !maps.Equal(got, want) {
				t.Errorf("damage %d at %d was served", how, at)
			}
			wantError(t, s.Verify(t.Context()), ErrDamaged)
			wantError(t, s.Write(t.Context(), []backend.Write{{Key: key("a"), Value: "1"}}), backend.ErrUnavailable)
			wantError(t, s.Failed(t.Context()), ErrDamaged)
		}
		if err == nil {
			err = s.Close()
		}
		wantError(t, err, ErrDamaged, Path(dir))
		if !bytes.Equal(content(t, Path(dir)), file) {
			t.Fatalf("after damage %d at %d the file was changed", how, at)
		}
	}
}

func TestARecordThatIsDamagedInTheLogIsNotServed(t *testing.T) {
	s := open(t, t.TempDir())
	s.stopUpkeep()
	s.set("a", "the true record")
	log, err := os.OpenFile(s.path+logSuffix, os.O_WRONLY, 0)
	must(t, err)
	defer log.Close()
	_, err = log.WriteAt([]byte("fake"), int64(bytes.Index(content(t, log.Name()), []byte("true record"))))
	must(t, err)
	_, err = s.Read(t.Context(), []backend.Key{key("a")})
	wantError(t, err, ErrDamaged, "checksum")
}

func TestARecordWithAPageThatIsOutOfDateIsNotServed(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	s.set("a", strings.Repeat("y", 3*pageSize))
	must(t, s.Close())
	file := content(t, Path(dir))
	last := file[len(file)-pageSize:]
	copy(last, bytes.ReplaceAll(last, []byte("yyyyyyyy"), []byte("xxxxxxxx")))
	seal(last, uint32(len(file)/pageSize))
	put(t, Path(dir), file)
	wantError(t, visit(t, dir).Verify(t.Context()), ErrDamaged, "a record fails its checksum")
	_, err := open(t, dir).Read(t.Context(), []backend.Key{key("a")})
	wantError(t, err, ErrDamaged, "a record fails its checksum")
}

func TestAFileThatGoesTakesNoMoreMovesAndNoOtherIsWrittenTo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed")
	}
	stranger, _ := filled(t)
	for name, replace := range map[string]func(path string, earlier []byte) error{
		"removed":                 func(path string, _ []byte) error { return os.Remove(path) },
		"emptied":                 func(path string, _ []byte) error { return os.Truncate(path, 0) },
		"overwritten by another":  func(path string, _ []byte) error { return os.WriteFile(path, stranger, 0o600) },
		"overwritten by its past": func(path string, earlier []byte) error { return os.WriteFile(path, earlier, 0o600) },
		"replaced by a copy": func(path string, _ []byte) error {
			return errors.Join(os.WriteFile(path+".copy", content(t, path), 0o600), os.Rename(path+".copy", path))
		},
	} {
		for _, playing := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", playing ", playing), func(t *testing.T) {
				t.Parallel()
				s := open(t, t.TempDir())
				earlier := content(t, s.path)
				s.set("a", "1")
				for !s.fold(0) {
					time.Sleep(time.Millisecond)
				}
				release := s.holdWriter()
				must(t, replace(s.path, earlier))
				release()
				before, _ := os.ReadFile(s.path)
				if playing && s.Write(t.Context(), []backend.Write{{Key: key("a"), Value: "2"}}) == nil {
					t.Error("a move was confirmed")
				}
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				wantError(t, s.Failed(ctx), ErrRemoved, s.path)
				wantError(t, s.Close(), ErrRemoved)
				if after, _ := os.ReadFile(s.path); !bytes.Equal(after, before) {
					t.Error("the file in its place was changed")
				}
			})
		}
	}
}
