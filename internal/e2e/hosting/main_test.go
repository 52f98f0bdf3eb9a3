// Package hosting tests what a host relies on, through the real program:
// installing it, its transports and stores, monitoring, backups and failover.
package hosting

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9/logging"

	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
)

// root is the source tree, seen from this package.
const root = "../../.."

func TestMain(m *testing.M) {
	logging.Disable()
	bottest.Main(m, 2)
}

var must = bottest.Must

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}

// result is how a command that ends by itself went.
type result struct {
	status         int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err, exit := cmd.Run(), new(exec.ExitError); !errors.As(err, &exit) {
		must(t, err)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	r := finish(t, cmd)
	if r.status != 0 {
		t.Fatalf("%v ended with status %d:\n%s%s", cmd.Args, r.status, r.stdout, r.stderr)
	}
	return r.stdout
}

// refusedStart checks that the bot ends by itself with that status and cause.
func refusedStart(t *testing.T, w *bottest.World, env []string, status int, cause string) {
	t.Helper()
	cmd := w.Command(env)
	bot := w.Launch(cmd)
	_ = bot.Wait() // The status says more.
	if output := bot.Output.String(); cmd.ProcessState.ExitCode() != status || !strings.Contains(output, cause) {
		t.Errorf("%v ended with %v after:\n%swant status %d and %q", env, cmd.ProcessState, output, status, cause)
	}
}

// listening returns the URL of the server that a setting with port 0 has started.
func listening(t *testing.T, bot *bottest.Bot, setting string) (url string) {
	t.Helper()
	logged := regexp.MustCompile(setting + `\W+address\W+([\d.:]+)`)
	bottest.Eventually(t, func() error {
		match := logged.FindStringSubmatch(bot.Output.String())
		if match == nil {
			return fmt.Errorf("the log has no address for %s", setting)
		}
		url = "http://" + match[1]
		return nil
	})
	return url
}

func onCluster(cluster *redistest.Cluster) []string {
	return []string{"REDIS_CLUSTER=" + strings.Join(cluster.Addrs(), ",")}
}

func onSentinel(sentinel *redistest.Sentinel) []string {
	return []string{"REDIS_SENTINELS=" + strings.Join(sentinel.Addrs(), ","), "REDIS_SENTINEL_MASTER=" + sentinel.MasterName}
}

// onNewEmbedded selects an embedded store other than the world's own.
func onNewEmbedded(t *testing.T) []string { return []string{"TILEBOT_DATA_DIR=" + t.TempDir()} }

var guess = (*bottest.Player).Guess

// winToday has a player win today's en5, and sees them on the leaderboard.
func winToday(t *testing.T, w *bottest.World, p *bottest.Player) {
	t.Helper()
	guess(p, bottest.Misses(5, 1)[0])
	bottest.Want(t, guess(p, w.Answer("en5")), "in 2 guesses", "Streak: **1**")
	wantListed(t, w, p, p.User.Username+" · 1 day")
}

// wantListed fails the test unless the streak board has those lines.
func wantListed(t *testing.T, _ *bottest.World, viewer *bottest.Player, lines ...string) {
	t.Helper()
	bottest.Want(t, viewer.Do("wordle leaderboard"), lines...)
}
