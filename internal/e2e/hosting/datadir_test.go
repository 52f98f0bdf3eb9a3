package hosting

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

// awaitInBackup lets time pass until the first day's backup has been refreshed with a player's win.
func awaitInBackup(t *testing.T, w *bottest.World, backup string, p *bottest.Player) {
	t.Helper()
	bottest.Eventually(t, func() error {
		if strings.Contains(readFile(t, backup), "player:"+p.User.ID) {
			return nil
		}
		w.Discord.Advance(11 * time.Minute)
		p.Do("wordle help")
		time.Sleep(time.Second)
		return errors.New("the backup lacks the player")
	})
}

func TestCheckAndExportWorkBesideARunningBot(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	w.Start()
	ann := w.Player("ann")
	winToday(t, w, ann)
	wantCheck(t, w, nil)
	wantText(t, export(t, w), "player:"+ann.User.ID)
	refusedStart(t, w, nil, 1, "in use by another tilebot")
	wantListed(t, w, ann, "ann · 1 day")
}

// To these players, the host's clock is years ahead.
func TestAHostsClockThatIsAheadEndsNoGame(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	w.Discord.SetTime(time.Date(2020, time.June, 10, 12, 0, 0, 0, time.UTC))
	bot, ann := w.Start(), w.Player("ann")
	ann.Do("memory play")
	bot.Stop()
	wantExpiry := fmt.Sprintf(`"key":"solo:%s","expires":%d`, ann.User.ID, w.Discord.Now().Add(24*time.Hour).Unix()/10_000)
	wantText(t, export(t, w), wantExpiry)

	// Nor does a start delete it, or an import.
	w.Start()
	time.Sleep(time.Second)
	exported, elsewhere := export(t, w), "TILEBOT_DATA_DIR="+t.TempDir()
	restore := w.Command([]string{elsewhere}, "import")
	restore.Stdin = strings.NewReader(exported)
	wantText(t, finish(t, restore).stderr, "Imported")
	wantText(t, export(t, w, elsewhere), wantExpiry)

	w.Discord.Advance(25 * time.Hour)
	w.Player("bob").Do("wordle help")
	bottest.Eventually(t, func() error {
		if strings.Contains(export(t, w), "solo:") {
			return errors.New("the game has outlived its day")
		}
		return nil
	})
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
