package hosting

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
)

// onTerminal runs cmd with a new terminal as its standard error, and as its input
// if it has none. It returns what the terminal showed.
func onTerminal(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	must(t, err)
	defer screen.Close()
	must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	if cmd.Stderr = terminal; cmd.Stdin == nil {
		cmd.Stdin = terminal
	}
	must(t, cmd.Start())
	must(t, terminal.Close())
	// Linux ends the reading with EIO once the program has gone.
	shown, _ := io.ReadAll(screen)
	_ = cmd.Wait() // What it showed tells how it went.
	return string(shown)
}

func TestATerminalShowsProgress(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	wantText(t, onTerminal(t, w.Command(nil, "import")), "tilebot import < FILE")

	var output strings.Builder
	in, out := w.Command(nil, "import"), w.Command(nil, "export")
	in.Stdin, out.Stdout = strings.NewReader(readFile(t, firstExport)), &output
	progress := regexp.MustCompile(`^(\w\wported \d+ records\r)+\w\wported \d+ records\.\r\n$`)
	for _, cmd := range []*exec.Cmd{in, out} {
		if shown := onTerminal(t, cmd); !progress.MatchString(shown) {
			t.Errorf("%s showed %q", cmd.Args[1], shown)
		}
	}
	mustImport(t, w, output.String(), onNewEmbedded(t)...)
}
