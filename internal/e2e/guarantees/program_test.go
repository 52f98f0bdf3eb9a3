package guarantees

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"tilebot/internal/testkit/bottest"
)

// wantStopped waits for the program to end with status 1 and a last line that has
// every part.
func wantStopped(t *testing.T, bot *bottest.Bot, parts ...string) {
	t.Helper()
	var exit *exec.ExitError
	if err := bot.Wait(); !errors.As(err, &exit) || exit.ExitCode() != 1 {
		t.Fatalf("the bot ended with %v, want status 1", err)
	}
	output := strings.TrimSpace(bot.Output.String())
	last := output[strings.LastIndex(output, "\n")+1:]
	for _, part := range append(parts, "tilebot: ") {
		if !strings.Contains(last, part) {
			t.Fatalf("no %q in the last line: %s", part, last)
		}
	}
}
