package hosting

import (
	"io"
	"strings"
	"syscall"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

func TestAnImportThatWaitsForItsInputStopsOnTheFirstSignal(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	cmd := w.Command(nil, "import")
	input, err := cmd.StdinPipe()
	must(t, err)
	defer input.Close()
	process := w.Launch(cmd)
	// This is more than a pipe holds, so the import has begun to read by the time it is written.
	header, _, _ := strings.Cut(readFile(t, firstExport), "\n")
	_, err = io.WriteString(input, header+"\n"+strings.Repeat(" ", 1<<20))
	must(t, err)
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	process.AwaitOutput("terminated")
	if process.Wait() == nil {
		t.Error("an import that was stopped reports success")
	}
	mustImport(t, w, readFile(t, firstExport))
}
