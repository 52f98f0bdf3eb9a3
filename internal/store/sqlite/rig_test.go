package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilebot/internal/store/backend"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t *testing.T, err, kind error, parts ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got %v, want %v", err, kind)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}

// rig is an open store. Its methods fail the test on any error.
type rig struct {
	*DB
	t *testing.T
}

func tryOpen(t *testing.T, dir string, guest bool) (rig, error) {
	d, err := Open(t.Context(), Options{Dir: dir, Guest: guest, Log: quiet})
	if err == nil {
		t.Cleanup(func() { _ = d.Close() })
	}
	return rig{d, t}, err
}

func open(t *testing.T, dir string) rig {
	t.Helper()
	s, err := tryOpen(t, dir, false)
	must(t, err)
	return s
}

func visit(t *testing.T, dir string) rig {
	t.Helper()
	s, err := tryOpen(t, dir, true)
	must(t, err)
	return s
}

func key(name string) backend.Key { return backend.Key{Bucket: 7, Name: name} }

func (s rig) write(writes ...backend.Write) {
	s.t.Helper()
	must(s.t, s.Write(s.t.Context(), writes))
}

func (s rig) set(name, value string) {
	s.t.Helper()
	s.write(backend.Write{Key: key(name), Value: value})
}

func (s rig) get(name string) string {
	s.t.Helper()
	values, err := s.Read(s.t.Context(), []backend.Key{key(name)})
	must(s.t, err)
	return values[0]
}

// dump returns all that a store holds, by key.
func dump(ctx context.Context, d *DB) (map[string]string, error) {
	all := map[string]string{}
	return all, d.Scan(ctx, func(keys []backend.Key) error {
		for i, k := range keys {
			entries, err := d.Entries(ctx, keys[i:i+1])
			if err != nil {
				return err
			}
			members, total, err := d.Heads(ctx, k, []backend.Range{{High: 1 << 53}}, 1<<20)
			if err != nil {
				return err
			}
			all[fmt.Sprint(k)] = fmt.Sprint(entries[0], members, total)
		}
		return nil
	})
}

func (s rig) dump() map[string]string {
	s.t.Helper()
	all, err := dump(s.t.Context(), s.DB)
	must(s.t, err)
	return all
}

// stopUpkeep leaves all further commits in the log, as if they were the last before a crash.
func (s rig) stopUpkeep() {
	// A reader that stays keeps the log from being folded.
	c, err := dial(s.path, readerSettings)
	must(s.t, err)
	s.t.Cleanup(func() { _ = c.close() })
	must(s.t, c.Exec(`BEGIN; SELECT * FROM tilebot`))
}

// crashed returns a directory with what a kill at this moment would leave. Nothing may be writing.
func (s rig) crashed() string {
	dir := s.t.TempDir()
	for _, suffix := range []string{"", logSuffix} {
		put(s.t, Path(dir)+suffix, content(s.t, s.path+suffix))
	}
	return dir
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func put(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.WriteFile(path, data, 0o600))
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func holds(t *testing.T, dir, text string) bool {
	t.Helper()
	for _, name := range filesIn(t, dir) {
		if bytes.Contains(content(t, filepath.Join(dir, name)), []byte(text)) {
			return true
		}
	}
	return false
}
