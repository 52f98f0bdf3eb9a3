package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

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
	must(t, s.BackUp(s.ctx, dir, noon.Add(time.Minute)))
	restored := open(t, onMiniredis.start(t))
	must(t, restored.restoreFrom(s.ctx, contentOf(t, backupPath(dir, noon))))
	restored.checkFilled()

	path, err := s.BackUpAnew(s.ctx, dir, noon)
	must(t, err)
	restored = open(t, onMiniredis.start(t))
	must(t, restored.restoreFrom(s.ctx, contentOf(t, path)))
	same(t, "the count in a backup made anew", restored.read(notes.At(1)).Count, 9)
}

func TestABackupThatFailsLeavesWhatWasThere(t *testing.T) {
	s, dir := open(t, onEmbedded.start(t)), t.TempDir()
	s.fill()
	s.plant(keyOf("plain", 1), "text")
	must(t, os.WriteFile(backupPath(dir, noon), []byte("old"), 0o600))
	if _, err := s.BackUpAnew(s.ctx, dir, noon); err == nil {
		t.Fatal("the backup did not fail")
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	same(t, "files", len(files), 1)
	same(t, "the backup", contentOf(t, backupPath(dir, noon)), "old")
}
