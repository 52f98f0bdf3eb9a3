package demo

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/state"
)

func TestARestartKeepsTheClockStreaksLibraryRecapAndDuels(t *testing.T) {
	t.Parallel()
	options := Options{DataDir: t.TempDir()}
	win := func(demo running) *fakediscord.Message {
		return demo.command(t, "Ada", "wordle guess", fakediscord.String("word", demo.loseWordle(t, "Ben")))
	}
	first := startWith(t, defaultCast(), options)
	first.awaitTiles(t)
	first.setUpRecap(t, 9, "UTC")
	first.command(t, "Max", "wordle-admin add", fakediscord.String("words", "mango"))
	win(first)
	first.act(t, "Ada", "clock", nextDay)
	win(first)
	invitation := first.command(t, "Ada", "memory duel", fakediscord.UserArg("opponent", first.as("Cleo").User))
	stoppedAt := first.discord.Now()
	first.stop()

	second := startWith(t, defaultCast(), options)
	if moved := second.discord.Now().Sub(stoppedAt); moved < 0 || moved > time.Hour {
		t.Errorf("the restart moved the clock by %s", moved)
	}
	if !slices.Equal(second.discord.Emojis(), first.discord.Emojis()) {
		t.Error("the tiles in earlier messages are gone")
	}
	restored, found := second.discord.Message(invitation.ID)
	if !found {
		t.Fatal("the duel's message is gone")
	}
	accepted, err := second.as("Cleo").Press(restored, bottest.Button(t, restored, "Accept")).Wait(t.Context())
	if err != nil || !slices.ContainsFunc(accepted.Message.Buttons(), isCard) {
		t.Errorf("the duel did not start: %+v, %v", accepted.Message, err)
	}
	bottest.Want(t, second.command(t, "Max", "wordle-admin library"), "MANGO")
	second.act(t, "Ada", "clock", nextDay)
	if recaps := second.recaps(); len(recaps) != 2 {
		t.Errorf("there are %d recaps, not one from each run", len(recaps))
	}
	if board := strings.ReplaceAll(win(second).Text(), "*", ""); !strings.Contains(board, "Streak: 3") {
		t.Errorf("the third win in a row says: %s", board)
	}
}

func TestTheIDsInKeptGamesNeverChange(t *testing.T) {
	stage, err := newStage(defaultCast(), bottest.Noon)
	if err != nil {
		t.Fatal(err)
	}
	defer stage.discord.Close()
	got := []string{stage.discord.ApplicationID(), stage.channel.GuildID, stage.channel.ID}
	for _, p := range stage.people {
		got = append(got, p.Username+" "+p.ID)
	}
	for _, p := range stage.people {
		got = append(got, stage.inboxes[p.ID].Channel.ID)
	}
	for _, role := range stage.discord.Roles(stage.guild)[:4] {
		got = append(got, role.Name+" "+role.ID)
	}
	got = append(got, stage.channels[1].ID)
	want := []string{
		"990550025463398401", "990550025463398402", "990550025463398403",
		"Ada 990550025463398404", "Ben 990550025467592708", "Cleo 990550025471787012", "Max 990550025475981316",
		"990550025467592707", "990550025471787011", "990550025475981315", "990550025480175619",
		"Moderator 990550025475981317", "tilebot 990550025463398405", "Champion 990550025471787013", "Players 990550025467592709",
		"990550025484369923",
	}
	if !slices.Equal(got[:len(want)], want) {
		t.Errorf("the app, the server, the channel, the people, their DMs, the roles and the second channel are %q", got)
	}
}

func filesUnder(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestADirectoryThatIsNotTheDemosIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	write := func(name string) func(string) error {
		return func(dir string) error {
			path := filepath.Join(dir, name)
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("something else"), 0o600))
		}
	}
	for name, c := range map[string]struct {
		fill   func(dir string) error
		reason string
	}{
		"a store": {func(dir string) error {
			opened, err := state.Open(t.Context(), state.Options{Dir: dir})
			if err != nil {
				return err
			}
			return opened.Close()
		}, "holds a real bot's games"},
		"only its backups": {write("backups/tilebot-2026-01-01.jsonl"), "holds a real bot's games"},
		"a foreign file":   {write(archiveName), "cannot open"},
		"no directory":     {write(""), "a directory that you can write in"},
	} {
		dir := filepath.Join(t.TempDir(), "data")
		if err := c.fill(dir); err != nil {
			t.Fatal(err)
		}
		before := filesUnder(t, dir)
		ctx, stop := context.WithCancel(t.Context())
		err := Run(ctx, Options{DataDir: dir, Ready: func(string) { stop() }})
		stop()
		if err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("with %s: %v", name, err)
		}
		if !maps.Equal(filesUnder(t, dir), before) {
			t.Errorf("with %s, the directory changed", name)
		}
	}
}

func TestAnOpenPagePicksUpARestartedDemo(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), desktop)
	b.see("#welcome", "Nothing is kept")
	b.playAs("Ben")
	b.stop()
	b.see("#notice", "The demo has stopped")
	port, err := strconv.ParseUint(b.url[strings.LastIndex(b.url, ":")+1:], 10, 16)
	if err != nil {
		t.Fatal(err)
	}
	startWith(t, defaultCast(), Options{Port: uint16(port), DataDir: t.TempDir()}).command(t, "Ben", "wordle play")
	b.see(latest+".private .origin", "Ben")
	b.do(chromedp.Reload())
	b.see("#welcome", "Your games are kept")
}
