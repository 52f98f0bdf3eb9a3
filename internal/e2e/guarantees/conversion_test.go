package guarantees

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// recordsIn returns the lines of an export in order, less what depends on when it was made.
func recordsIn(export []byte) []string {
	timeless := regexp.MustCompile(`"(expires|rev)":\d+|"sha256":"\w+"|"app":"\d+"`).ReplaceAllString(string(export), "")
	lines := slices.Collect(strings.Lines(timeless))
	for i, line := range lines {
		// An upgrade lists a player's seats in the order in which it meets their duels.
		if strings.HasPrefix(line, `{"key":"seats:`) {
			lines[i] = strings.Join(slices.Sorted(slices.Values(regexp.MustCompile(`[{},\[\]]+`).Split(line, -1))), " ")
		}
	}
	return slices.Sorted(slices.Values(lines))
}

// adopt opens, backs up, converts and upgrades the store as a start does, but runs no job that would change it.
func TestAConversionThatMeetsKill9LosesNothing(t *testing.T) {
	t.Parallel()
	w, random := newWorld(t, noHistory), seeded(0)
	for _, story := range []struct {
		name   string
		format int
	}{{"format1-full", 1}, {"format2", 2}} {
		released, err := os.ReadFile("../../../state/testdata/" + story.name + "/tilebot.db")
		must(t, err)
		// convert kills as many tries as it is given moments, and lets the next end.
		convert := func(kills ...time.Duration) (records []string, took time.Duration, unconverted int) {
			dir := t.TempDir()
			path, env := filepath.Join(dir, "tilebot.db"), []string{"TILEBOT_DATA_DIR=" + dir}
			must(t, os.WriteFile(path, released, 0o600))
			try := func(kill time.Duration) {
				program := w.Command(env, "adopt")
				log, err := program.StderrPipe()
				must(t, err)
				must(t, program.Start())
				_, _ = log.Read(make([]byte, 1)) // Its first line says that it has begun. With none, all is done.
				began := time.Now()
				defer time.AfterFunc(kill, func() { _ = program.Process.Kill() }).Stop()
				if err := program.Wait(); kill == time.Hour {
					must(t, err)
				}
				took = time.Since(began)
			}
			backup := filepath.Join(dir, "backups", fmt.Sprintf("tilebot-format%d.jsonl", story.format))
			for _, kill := range kills {
				try(kill)
				file, err := os.ReadFile(path)
				must(t, err)
				if bytes.Equal(file, released) {
					unconverted++
				} else if _, err := os.Stat(backup); err != nil {
					t.Errorf("the file was changed before its backup: %v", err)
				}
			}
			try(time.Hour)
			export, err := w.Command(env, "export").Output()
			must(t, err)
			backedUp, err := os.ReadFile(backup)
			must(t, err)
			return append(recordsIn(export), recordsIn(backedUp)...), took, unconverted
		}
		want, took, _ := convert()
		rounds, early := sized(3, 50), 0
		for range rounds {
			moment := func() time.Duration { return time.Duration(random.Int64N(int64(took))) }
			got, _, unconverted := convert(moment(), moment())
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("the store and its backup differ from those of an unbroken conversion (-want +got):\n%s", diff)
			}
			early += unconverted
		}
		t.Logf("%s: %d kills, of which %d left the earlier file in place", story.name, 2*rounds, early)
	}
}
