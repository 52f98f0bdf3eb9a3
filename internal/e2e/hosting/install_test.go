package hosting

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/slow"
)

// tool returns a command to run in dir, or skips the test if it is not installed.
func tool(t *testing.T, dir, name string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return cmd
}

// playInstalled runs program as a newcomer would: in an empty directory, with a
// token, the example settings and nothing else but the stand-in's address.
func playInstalled(t *testing.T, program, exampleSettings string) {
	t.Helper()
	w := bottest.New(t, fake.Options{})
	cmd := exec.Command(program, "--config", exampleSettings)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"DISCORD_TOKEN=" + w.Discord.Token(), "TILEBOT_API_URL=" + w.Discord.URL()}
	bot := w.Launch(cmd)
	must(t, w.Discord.Gateway().WaitReady(w.Context(), 1))

	// Text reads the same before and after the lettered tiles are uploaded.
	ann := w.Player("ann")
	ann.Do("wordle settings", "tiles", "text", "timezone", "Europe/Berlin")
	guess(ann, w.Answer("en5"))
	wantListed(t, w, ann, "ann · 1 day")
	bottest.Want(t, ann.Clear(ann.Do("memory play", "size", "small")), "Cleared in")
	bot.Stop()
	_, err := os.Stat(filepath.Join(cmd.Dir, "data", dataFixture))
	must(t, err)
}

// The installs are not parallel: compiling would starve the tests that are held
// to Discord's deadline.

func TestItPlaysFromAReleaseArchive(t *testing.T) {
	slow.Test(t)
	dist := t.TempDir()
	succeed(t, tool(t, root, "go", "run", "./cmd/release", "--version=v9.8.7", "--out="+dist, "--targets="+runtime.GOOS+"/"+runtime.GOARCH))
	folder := "tilebot_v9.8.7_" + runtime.GOOS + "_" + runtime.GOARCH
	archives, _ := filepath.Glob(filepath.Join(dist, folder+".*"))
	if len(archives) != 1 {
		t.Fatalf("the release made %v", archives)
	}
	sum := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, archives[0]))), filepath.Base(archives[0]))
	wantSame(t, "checksums", sum, readFile(t, filepath.Join(dist, "SHA256SUMS")))

	succeed(t, tool(t, dist, "tar", "-xf", archives[0]))
	installed := os.DirFS(filepath.Join(dist, folder))
	notices, _ := fs.Glob(os.DirFS(root), "internal/*/*/notices/*")
	for _, name := range slices.Concat(notices, []string{"README.md", "LICENSE", "docs/hosting.md", "licences/github.com/bwmarrin/discordgo/LICENSE"}) {
		if info, err := fs.Stat(installed, name); err != nil || info.Size() == 0 || len(notices) == 0 {
			t.Errorf("the archive lacks %s or the notices %v", name, notices)
		}
	}
	program := filepath.Join(dist, folder, "tilebot")
	commit := ""
	if head, err := exec.Command("git", "rev-parse", "HEAD").Output(); err == nil {
		commit = strings.TrimSpace(string(head))
	}
	wantText(t, succeed(t, exec.Command(program, "version")), "tilebot v9.8.7, commit "+commit)
	playInstalled(t, program, filepath.Join(dist, folder, "config.example.toml"))
}

// This plays what has been committed, so it finds a file that was never added.
func TestItPlaysFromAClone(t *testing.T) {
	slow.Test(t)
	source, err := filepath.Abs(root)
	must(t, err)
	if _, err := os.Stat(filepath.Join(source, ".git")); err != nil {
		t.Skip("the source tree is not a git checkout")
	}
	clone, bin := t.TempDir(), t.TempDir()
	succeed(t, tool(t, clone, "git", "clone", "--quiet", "--depth=1", "file://"+filepath.ToSlash(source), "."))
	// With a release's flags, the libraries are compiled once for both tests.
	install := tool(t, clone, "go", "install", "-trimpath", "./cmd/tilebot")
	install.Env = append(os.Environ(), "GOBIN="+bin, "CGO_ENABLED=0")
	succeed(t, install)

	settings := filepath.Join(bin, "config.toml")
	must(t, os.Rename(filepath.Join(clone, "config.example.toml"), settings))
	must(t, os.RemoveAll(clone))
	playInstalled(t, filepath.Join(bin, "tilebot"), settings)
}
