package bottest

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"tilebot/internal/testkit/slow"
)

// buildDir is where Main has the program built.
var buildDir string

// Main runs a package's tests, and removes the program that they have built.
//
// Most of a test's time goes in waiting, for a bot to stop or for its next look at the clock, so
// more tests run at once than there are cores. Some slow tests keep the cores busy and hold the bot
// to Discord's deadline, so then there are only slowAtOnce. -parallel still wins.
func Main(m *testing.M, slowAtOnce int) {
	const quickAtOnce = 8
	atOnce := max(runtime.GOMAXPROCS(0), slow.Size(quickAtOnce, slowAtOnce))
	if err := flag.Set("test.parallel", strconv.Itoa(atOnce)); err != nil {
		panic(err)
	}
	if !slow.Wanted() {
		// The quick tests' heaps are small, and collecting them at Go's pace takes a fifth of their CPU.
		debug.SetGCPercent(400)
	}
	var err error
	if buildDir, err = os.MkdirTemp("", "tilebot-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	// A test may run the program as another user.
	if err := os.Chmod(buildDir, 0o755); err != nil {
		panic(err)
	}
	m.Run()
}

// program builds tilebot once, with the race detector if the tests have it.
var program = sync.OnceValues(func() (string, error) {
	if buildDir == "" {
		return "", errors.New("TestMain must call bottest.Main")
	}
	path := filepath.Join(buildDir, "tilebot.exe")
	args := []string{"build", "-o", path}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	if output, err := exec.Command("go", append(args, "tilebot/cmd/tilebot")...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, nil
})

// Output collects what a bot prints.
type Output struct {
	mu   sync.Mutex
	text strings.Builder
}
