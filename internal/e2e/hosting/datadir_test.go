package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// awaitBackup returns the path of today's backup once it is there.
func awaitBackup(t *testing.T, w *bottest.World) string {
	t.Helper()
	path := filepath.Join(w.DataDir, "backups", w.Discord.Now().Format("tilebot-2006-01-02.jsonl"))
	bottest.Eventually(t, func() error {
		_, err := os.Stat(path)
		return err
	})
	return path
}

func TestWithBackupsButNoStoreTheBotRefusesToStart(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start()
	backup := awaitBackup(t, w)
	bot.Stop()
	store := filepath.Join(w.DataDir, "tilebot.db")
	must(t, os.Remove(store))

	advice := fmt.Sprintf("TILEBOT_DATA_DIR=%s tilebot import --file %s", w.DataDir, backup)
	refusedStart(t, w, nil, 1, advice)
	wantCheck(t, w, nil, "start afresh")
	if _, err := os.Stat(store); err == nil {
		t.Error("the refused start made a store")
	}
	// An import that fails leaves an empty store behind, which is no better.
	finish(t, w.Command(nil, "import"))
	refusedStart(t, w, nil, 1, advice)

	must(t, os.Rename(filepath.Dir(backup), filepath.Join(w.DataDir, "old")))
	w.Start()
}

func TestFailingBackupsHaveAMetric(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	must(t, os.WriteFile(filepath.Join(w.DataDir, "backups"), nil, 0o600))
	startMonitored(t, w).awaitSample("tilebot_backup_failures_total", 1)
	wantCheck(t, w, []string{"TILEBOT_DATA_DIR=" + filepath.Join(w.DataDir, "backups", "data")}, "TILEBOT_DATA_DIR")
}
