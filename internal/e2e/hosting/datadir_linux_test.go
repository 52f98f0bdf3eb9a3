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

func TestAStoreRemovedWhileRunningIsNoticedAndNothingIsLost(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(dir string) error{
		"the file":      func(dir string) error { return os.Remove(filepath.Join(dir, "tilebot.db")) },
		"its directory": os.RemoveAll,
		"its contents":  func(dir string) error { return os.Truncate(filepath.Join(dir, "tilebot.db"), 0) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t, fake.Options{})
			bot, ann := w.Start(), w.Player("ann")
			backup := awaitBackup(t, w)
			winToday(t, w, ann)
			must(t, remove(w.DataDir))
			if bot.Wait() == nil {
				t.Error("the bot ended as if all were well")
			}
			wantText(t, bot.Output.String(), "was removed", backup)

			must(t, os.RemoveAll(filepath.Join(w.DataDir, "tilebot.db")))
			followAdvice(t, w, bot.Output.String())
			w.Start()
			wantListed(t, w, ann, "ann · 1 day")
		})
	}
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

func TestAnOlderStoreCopiedOverTheOneInUseCostsNoMove(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, ann, store := w.Start(), w.Player("ann"), filepath.Join(w.DataDir, "tilebot.db")
	awaitBackup(t, w)
	older := readFile(t, store)
	winToday(t, w, ann)
	must(t, os.WriteFile(store, []byte(older), 0o600))
	if bot.Wait() == nil || readFile(t, store) != older {
		t.Error("the bot ended as if all were well, or wrote to the other store")
	}
	must(t, os.Remove(store))
	followAdvice(t, w, bot.Output.String())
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
