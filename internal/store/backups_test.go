package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/sqlite"
)

func backupPath(dir string, day time.Time) string {
	return filepath.Join(dir, day.UTC().Format("tilebot-2006-01-02.jsonl"))
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func TestADayHasOneBackupAndTheLatestSevenStay(t *testing.T) {
	s, dir := open(t, onEmbedded.start(t)), t.TempDir()
	s.fill()
	var want []string
	for day := -backupsKept; day <= 0; day++ {
		want = append(want, backupPath(dir, noon.AddDate(0, 0, day)))
	}
	other := filepath.Join(dir, "tilebot-format2.jsonl")
	for _, path := range append([]string{other}, want[:backupsKept]...) {
		must(t, os.WriteFile(path, []byte("old"), 0o600))
	}
	must(t, s.BackUp(s.ctx, dir, noon))
	same(t, "backups", Backups(dir), want[1:])
	same(t, "another file", contentOf(t, other), "old")

	s.write(notes.At(1), note{Count: 9})
	must(t, s.BackUp(s.ctx, dir, noon))
	restored := open(t, onMiniredis.start(t))
	must(t, restored.restoreFrom(s.ctx, contentOf(t, backupPath(dir, noon))))
	restored.checkFilled()
}

func TestTheFirstDaysBackupIsRefreshedButNotAllTheTime(t *testing.T) {
	s, dir := open(t, onEmbedded.start(t)), t.TempDir()
	s.fill()
	morning := time.Date(2026, time.June, 10, 8, 0, 0, 0, time.UTC)
	countAfterBackup := func(count int, at time.Time) int {
		s.write(notes.At(1), note{Count: count})
		must(t, s.BackUp(s.ctx, dir, at))
		restored := open(t, onMiniredis.start(t))
		must(t, restored.restoreFrom(s.ctx, contentOf(t, backupPath(dir, morning))))
		return restored.read(notes.At(1)).Count
	}
	same(t, "at the first start", countAfterBackup(1, morning), 1)
	same(t, "a moment later", countAfterBackup(2, morning.Add(time.Millisecond)), 1)
	same(t, "an hour later", countAfterBackup(3, morning.Add(time.Hour)), 3)
	same(t, "on the next day", countAfterBackup(4, morning.Add(24*time.Hour)), 3)
}

func TestDamageNeverReplacesAGoodBackup(t *testing.T) {
	options := onEmbedded.start(t)
	s, dir := open(t, options), BackupDir(options.Dir)
	s.fill()
	// No export reads this, so only a test of the whole file can find its damage.
	s.write(caches.At(9), note{Text: strings.Repeat("x", 20_000)})
	must(t, s.BackUp(s.ctx, dir, noon))
	good := contentOf(t, backupPath(dir, noon))
	must(t, s.Close())
	file := []byte(contentOf(t, sqlite.Path(options.Dir)))
	file[bytes.Index(file, bytes.Repeat([]byte("x"), 4000))+2000] = 'y'
	must(t, os.WriteFile(sqlite.Path(options.Dir), file, 0o600))

	s = open(t, options)
	backupFailure := s.BackUp(s.ctx, dir, noon)
	ctx, cancel := context.WithTimeout(s.ctx, time.Second)
	defer cancel()
	for _, err := range []error{backupFailure, s.Failed(ctx), s.Close()} {
		if !errors.Is(err, sqlite.ErrDamaged) || !strings.Contains(err.Error(), "import --file "+backupPath(dir, noon)) {
			t.Errorf("the store gives %v", err)
		}
	}
	same(t, "the backup", contentOf(t, backupPath(dir, noon)), good)
}

func TestABackupThatFailsLeavesWhatWasThere(t *testing.T) {
	s, dir := open(t, onEmbedded.start(t)), t.TempDir()
	s.fill()
	s.plant(keyOf("plain", 1), "text")
	must(t, os.WriteFile(backupPath(dir, noon), []byte("old"), 0o600))
	if err := s.BackUp(s.ctx, dir, noon); err == nil {
		t.Fatal("the backup did not fail")
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	same(t, "files", len(files), 1)
	same(t, "the backup", contentOf(t, backupPath(dir, noon)), "old")
}
