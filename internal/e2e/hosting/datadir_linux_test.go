package hosting

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestAStoreThatGoesWhileRunningStopsTheBotAndCanBeRestored(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(path string) error{
		"removed": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			bot, ann, store := w.Start(), w.Player("ann"), filepath.Join(w.DataDir, "tilebot.db")
			backup := awaitBackup(t, w)
			winToday(t, w, ann)
			awaitInBackup(t, w, backup, ann)
			must(t, remove(store))
			bot.WantStopped(store, "was removed", backup)

			must(t, os.RemoveAll(store))
			followAdvice(t, w, bot.Output.String())
			w.Start()
			wantListed(t, w, ann, "ann · 1 day")
		})
	}
}

func TestAStoreWhoseDirectoryGoesStopsTheBot(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot := w.Start()
	awaitBackup(t, w)
	must(t, os.Rename(w.DataDir, filepath.Join(t.TempDir(), "gone")))
	bot.WantStopped(filepath.Join(w.DataDir, "tilebot.db"), "was removed", "tilebot import")
}

// The restore moves only tilebot.db, and after a kill that file's last moves can still be in its log.
func TestARestoreAfterAKillKeepsBothStoresWhole(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, ann, bob := w.Start(), w.Player("ann"), w.Player("bob")
	store, moved := filepath.Join(w.DataDir, "tilebot.db"), filepath.Join(t.TempDir(), "moved.db")
	backup := awaitBackup(t, w)
	winToday(t, w, ann)
	awaitInBackup(t, w, backup, ann)
	winToday(t, w, bob)
	bot.Kill()
	must(t, os.Rename(store, moved))
	followAdvice(t, w, finish(t, w.Command(nil)).stderr)
	if restored := export(t, w); !strings.Contains(restored, "player:"+ann.User.ID) || strings.Contains(restored, "player:"+bob.User.ID) {
		t.Errorf("the restored store holds:\n%s", restored)
	}

	must(t, os.Rename(moved, store))
	w.Start()
	wantListed(t, w, bob, "ann · 1 day", "bob · 1 day")
}

// followAdvice runs the restore command in text, from a shell that has none of the bot's settings.
func followAdvice(t *testing.T, w *bottest.World, text string) {
	t.Helper()
	advice := regexp.MustCompile("`(TILEBOT_DATA_DIR=\\S+) tilebot (import .*?)`").FindStringSubmatch(text)
	if advice == nil {
		t.Fatalf("no command to run in:\n%s", text)
	}
	cmd := w.Command(nil, strings.Fields(advice[2])...)
	cmd.Env, cmd.Dir = advice[1:2], t.TempDir()
	wantText(t, finish(t, cmd).stderr, "Imported")
}

func TestAStoreThatIsMovedAwayWhileRunningLosesNothingOnceItIsBack(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, ann, store := w.Start(), w.Player("ann"), filepath.Join(w.DataDir, "tilebot.db")
	winToday(t, w, ann)
	must(t, os.Rename(store, store+".moved"))
	bot.WantStopped(store, "put it back")
	must(t, os.Rename(store+".moved", store))
	w.Start()
	wantListed(t, w, ann, "ann · 1 day")
}

func TestAFileMovedOverTheStoreIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, store, other := w.Start(), filepath.Join(w.DataDir, "tilebot.db"), filepath.Join(w.DataDir, "other")
	must(t, os.WriteFile(other, []byte("another store"), 0o600))
	must(t, os.Rename(other, store))
	if bot.Wait() == nil || readFile(t, store) != "another store" {
		t.Errorf("the file now has %d bytes", len(readFile(t, store)))
	}
}

func TestCheckFindsADataDirectoryThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	// Unlike the test's own directory, this one can be reached by any user.
	dir, err := os.MkdirTemp("", "tilebot-closed-") //nolint:usetesting // Another user cannot enter the test's own.
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	closed := filepath.Join(dir, "closed")
	must(t, errors.Join(os.Mkdir(closed, 0o555), os.Chmod(dir, 0o755)))

	for _, dataDir := range []string{closed, filepath.Join(closed, "yet", "unmade")} {
		check := w.Command([]string{"TILEBOT_DATA_DIR=" + dataDir}, "check")
		if os.Geteuid() == 0 {
			const nobody = 65534
			check.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		if r := finish(t, check); r.status != 1 || !strings.Contains(toMend.FindString(r.stdout), "cannot write") {
			t.Errorf("for %s the check gave %+v", dataDir, r)
		}
	}
}
