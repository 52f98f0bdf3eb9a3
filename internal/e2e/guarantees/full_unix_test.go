//go:build unix

package guarantees

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// A limit on the size of files stands in for a full disk, which takes root to make.
func TestAFullDiskStopsTheBotAndCostsNoConfirmedMove(t *testing.T) {
	t.Parallel()
	w := newWorld(t, noHistory)
	program := w.Command(loadEnv)
	limited := exec.Command("sh", "-c", `ulimit -f 2000 && exec "$0"`, program.Path)
	limited.Env = program.Env
	bot := w.Launch(limited)
	bot.AwaitReady()
	load := startLoad(t, w)
	bot.WantStopped("cannot write "+filepath.Join(w.DataDir, "tilebot.db"), "the disk is full", "make room")
	careers := load.stop()

	w.Start(loadEnv...)
	var moves audit
	moves.check(t, w, careers)
	if t.Logf("%+v", moves); moves.confirmed == 0 {
		t.Error("the disk was full before the first move")
	}
}
