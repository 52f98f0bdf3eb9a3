package oldfile

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"

	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/slow"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) (writes []backend.Write, _ error) {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	err = Read(file, func(w backend.Write) { writes = append(writes, w) })
	return writes, err
}

func released(story string) string { return "../../../state/testdata/" + story + "/tilebot.db" }

func TestTheFilesOfRealBuildsReadAsBboltReadsThem(t *testing.T) {
	for _, story := range []string{"format1", "format1-full", "format2"} {
		db, err := bolt.Open(released(story), 0, &bolt.Options{ReadOnly: true})
		must(t, err)
		var want []backend.Write
		must(t, db.View(func(tx *bolt.Tx) error {
			return tx.Bucket([]byte("rows")).ForEach(func(name, body []byte) error {
				w, err := decode(name, body)
				want = append(want, w)
				return err
			})
		}))
		must(t, db.Close())
		if got, err := read(t, released(story)); err != nil || len(got) < 50 || !slices.Equal(got, want) {
			t.Errorf("%s: %d rows of %d, %v", story, len(got), len(want), err)
		}
	}
}

func TestDamageIsRefusedUnlessItChangesNothing(t *testing.T) {
	sound, err := os.ReadFile(released("format2"))
	must(t, err)
	want, err := read(t, released("format2"))
	must(t, err)
	const pageSize = 4096
	random, path, refused := rand.New(rand.NewPCG(1, 1)), filepath.Join(t.TempDir(), "file"), 0
	rounds := slow.Size(400, 5000)
	for range rounds {
		file, page := bytes.Clone(sound), random.IntN(len(sound)/pageSize)*pageSize
		// A page's structure is at its start.
		at, how := page+random.IntN([]int{100, pageSize}[random.IntN(2)]), random.IntN(5)
		switch how {
		case 0:
			clear(file[page:][:pageSize])
		case 1:
			file = file[:at]
		case 2:
			copy(file[page+8:][:pageSize-8], sound[random.IntN(len(sound)/pageSize)*pageSize+8:])
		default:
			file[at] ^= 1 << random.IntN(8)
		}
		// One header page copied over the other is a sound file of the commit before.
		if how == 2 && page < 2*pageSize {
			continue
		}
		must(t, os.WriteFile(path, file, 0o600))
		if got, err := read(t, path); err != nil {
			refused++
		} else if !slices.Equal(got, want) {
			t.Fatalf("damage %d at %d went unnoticed", how, at)
		}
	}
	if refused < rounds/4 {
		t.Errorf("only %d were refused", refused)
	}
}
