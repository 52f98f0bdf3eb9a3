package hosting

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

// releases has a program of each earlier format.
var releases = map[int]*string{
	1: flag.String("format1", "", "absolute path of a tilebot built from commit 7792de7"),
	2: flag.String("format2", "", "absolute path of a tilebot built from commit 04d70e9"),
}

func TestUpgradingFromARealBuild(t *testing.T) {
	for format, program := range releases {
		t.Run(fmt.Sprint("format", format), func(t *testing.T) {
			if *program == "" {
				t.Skipf("give -format%d PROGRAM to run the upgrade with that release", format)
			}
			upgradeFrom(t, format, *program)
		})
	}
}

// upgradeFrom follows the steps of docs/upgrading.md, there and back.
func upgradeFrom(t *testing.T, format int, program string) {
	for _, store := range []string{"embedded", "Redis"} {
		t.Run(store, func(t *testing.T) {
			w := bottest.New(t, fake.Options{})
			var env []string
			if store == "Redis" {
				env = []string{"REDIS_URL=" + redistest.Start(t).URL()}
			}
			old := func(args ...string) *exec.Cmd {
				cmd := w.Command(env, args...)
				cmd.Path = program
				return cmd
			}
			startOld := func() *bottest.Bot {
				running := w.Launch(old())
				running.AwaitOutput("tilebot is ready")
				return running
			}
			running, ann, miss := startOld(), w.Player("ann"), bottest.Misses(5, 1)[0]
			for range 7 {
				guess(ann, w.Answer("en5"))
				w.Discord.Advance(24 * time.Hour)
			}
			board, cards, answer := guess(ann, miss), ann.Do("memory play"), w.Answer("en5")
			running.Stop()
			backup := filepath.Join(w.DataDir, "backups", fmt.Sprintf("tilebot-format%d.jsonl", format))
			if store == "Redis" {
				backup = filepath.Join(t.TempDir(), "tilebot.jsonl")
				must(t, os.WriteFile(backup, []byte(succeed(t, w.Command(env, "export"))), 0o600))
			}

			if store == "embedded" {
				before := readFile(t, filepath.Join(w.DataDir, "tilebot.db"))
				wantCheck(t, w, nil)
				wantText(t, export(t, w), fmt.Sprintf(`{"tilebot":%d}`, format), "player:"+ann.User.ID)
				if readFile(t, filepath.Join(w.DataDir, "tilebot.db")) != before {
					t.Error("check or export changed the file")
				}
			}

			running = w.Start(env...)
			running.AwaitOutput("upgraded the store")
			bottest.Want(t, ann.Fill(board, "Guess", answer), strings.ToUpper(miss), "in 2 guesses", "Streak: **8**", "reeze")
			if up := bottest.Showing(ann.Flip(cards, 0)); len(up) != 1 {
				t.Errorf("a card of the earlier release's board shows %v", up)
			}
			wantListed(t, w, ann, "ann · 8 days")
			running.Stop()

			refusal := map[string]string{"Redis": "format", "embedded": "not a tilebot data file"}[store]
			if refused := finish(t, old()); refused.status == 0 || !strings.Contains(refused.stderr, refusal) {
				t.Errorf("on the upgraded store, the earlier release ends with %+v", refused)
			}
			if store == "Redis" {
				env = append(env, "REDIS_KEY_PREFIX=back:")
			} else {
				must(t, os.Rename(filepath.Join(w.DataDir, "tilebot.db"), filepath.Join(t.TempDir(), "tilebot.db")))
			}
			restore := old("import")
			restore.Stdin = strings.NewReader(readFile(t, backup))
			succeed(t, restore)
			startOld()
			wantListed(t, w, ann, "ann · 7 days")
		})
	}
}
