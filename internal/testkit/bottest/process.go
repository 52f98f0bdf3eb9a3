package bottest

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"tilebot/bot"
)

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Bot is a running bot.
type Bot struct {
	world *World
	// Output has its standard output and its log.
	Output *Output
	// Running is set for a bot in the test's own process.
	Running bot.Running

	stop, kill, settle func()
	done               chan struct{}
	err                error
}

// Command returns the real program, set up for this world but not started. env
// holds NAME=value settings; nothing is taken from the test's own environment.
// Lettered tiles and the rate limit are off unless env says otherwise.
func (w *World) Command(env []string, args ...string) *exec.Cmd {
	w.t.Helper()
	path, err := program()
	if err != nil {
		w.t.Fatal(err)
	}
	cmd := exec.Command(path, args...)
	cmd.Env = slices.Concat([]string{
		"DISCORD_TOKEN=" + w.Discord.Token(), "TILEBOT_API_URL=" + w.Discord.URL(), "TILEBOT_DATA_DIR=" + w.DataDir,
		"TILEBOT_LETTER_TILES=false", "TILEBOT_RATE_LIMIT=0", "GORACE=atexit_sleep_ms=0",
	}, w.env, env)
	return cmd
}

// Start starts the real program with env as for [World.Command], and waits until
// it is ready. It is killed when the test ends.
func (w *World) Start(env ...string) *Bot {
	w.t.Helper()
	return w.Launch(w.Command(env)).AwaitReady()
}

// Launch starts cmd as a bot, without waiting for it.
func (w *World) Launch(cmd *exec.Cmd) *Bot {
	w.t.Helper()
	b := &Bot{world: w, Output: &Output{}, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = b.Output, b.Output
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	b.stop = func() { _ = cmd.Process.Signal(syscall.SIGTERM) }
	b.kill = func() { _ = cmd.Process.Kill() }
	b.settle = func() { w.awaitJobs(cmd) }
	return b.watch(cmd.Wait)
}

func (b *Bot) watch(wait func() error) *Bot {
	go func() {
		b.err = wait()
		close(b.done)
	}()
	b.world.bots = append(b.world.bots, b)
	t := b.world.t
	t.Cleanup(func() {
		b.kill()
		<-b.done
		output := b.Output.String()
		for _, bad := range []string{b.world.Discord.Token(), "DATA RACE", "panic"} {
			if strings.Contains(output, bad) {
				t.Errorf("the bot printed %q", bad)
			}
		}
		if t.Failed() {
			t.Logf("the bot printed:\n%.8000s", output)
		}
	})
	return b
}

const readyLine = "tilebot is ready"

// running reports whether the bot has been ready, and has not ended.
func (b *Bot) running() bool {
	select {
	case <-b.done:
		return false
	default:
		return strings.Contains(b.Output.String(), readyLine)
	}
}

// AwaitReady waits until the bot can be played with.
func (b *Bot) AwaitReady() *Bot {
	t := b.world.t
	t.Helper()
	Eventually(t, func() error {
		select {
		case <-b.done:
			t.Fatalf("the bot ended: %v", b.err)
		default:
		}
		if !strings.Contains(b.Output.String(), readyLine) {
			return errors.New("the bot is not ready")
		}
		return nil
	})
	return b
}

// AwaitOutput waits until the bot has printed text.
func (b *Bot) AwaitOutput(text string) {
	b.world.t.Helper()
	Eventually(b.world.t, func() error {
		if !strings.Contains(b.Output.String(), text) {
			return fmt.Errorf("the bot has not printed %q", text)
		}
		return nil
	})
}

// Wait returns the bot's error once it has ended by itself.
func (b *Bot) Wait() error {
	b.world.t.Helper()
	select {
	case <-b.done:
	case <-b.world.Context().Done():
		b.world.t.Fatal("the bot did not end")
	}
	return b.err
}

// Stop asks the bot to stop, as SIGTERM does, and fails the test unless it ends
// cleanly.
func (b *Bot) Stop() {
	b.world.t.Helper()
	b.stop()
	if err := b.Wait(); err != nil {
		b.world.t.Fatalf("the bot did not stop cleanly: %v", err)
	}
}

// Kill ends the real program as kill -9 does.
func (b *Bot) Kill() {
	b.kill()
	<-b.done
}

// WantStopped waits for the program to end with status 1 and a last line that has
// every part.
func (b *Bot) WantStopped(parts ...string) {
	t := b.world.t
	t.Helper()
	var exit *exec.ExitError
	if err := b.Wait(); !errors.As(err, &exit) || exit.ExitCode() != 1 {
		t.Fatalf("the bot ended with %v, want status 1", err)
	}
	output := strings.TrimSpace(b.Output.String())
	last := output[strings.LastIndex(output, "\n")+1:]
	for _, part := range append(parts, "tilebot: ") {
		if !strings.Contains(last, part) {
			t.Fatalf("no %q in the last line: %s", part, last)
		}
	}
}
