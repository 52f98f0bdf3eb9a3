package guarantees

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

func TestNoConfirmedMoveIsLostToKill9(t *testing.T) {
	t.Parallel()
	w, random := newWorld(t, noHistory), seeded(0)
	bots := startFleet(t, w, 1, loadEnv...)
	var all []*career
	var afterEach, atTheEnd audit
	for range sized(4, 100) {
		load := startLoad(t, w)
		select {
		case <-load.answered:
		case <-w.Context().Done():
			t.Fatal("no move was confirmed")
		}
		time.Sleep(time.Duration(random.Int64N(int64(200 * time.Millisecond))))
		bots.kill()
		careers := load.stop()
		bots.restart(random)
		afterEach.check(t, w, careers)
		all = append(all, careers...)
	}
	// A later crash must not cost an earlier move either.
	atTheEnd.check(t, w, all)
	t.Logf("%v: %+v", bots, atTheEnd)
	if atTheEnd.cutOff == 0 {
		t.Error("no kill met a move in flight")
	}
}

// playThroughKill has the bots killed at a random move of a new game, and the game played on after.
func playThroughKill(bots *fleet, kind crowdKind, random *rand.Rand) (*crowd, error) {
	c, err := kind.open(bots.w.Context(), bots.w)
	if err != nil {
		return nil, err
	}
	ctx, cutOff := context.WithCancel(bots.w.Context())
	kill, fatalMove := sync.OnceFunc(func() { bots.kill(); cutOff() }), 1+random.IntN(kind.moves)
	c.onAnswer = func(moves int) {
		if moves >= fatalMove {
			kill()
		}
	}
	err = c.play(ctx, random)
	kill()
	bots.restart(random)
	if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, fake.ErrOffline) {
		return nil, err
	}
	return c, c.play(bots.w.Context(), random)
}

// checkKills checks games that each meet a kill, until enough is true, and returns them.
func checkKills(t *testing.T, bots *fleet, kind crowdKind, enough func(*verdictOnHistories) bool) (v *verdictOnHistories, games []*crowd) {
	v = &verdictOnHistories{kinds: map[string]int{}}
	for !enough(v) {
		c, err := playThroughKill(bots, kind, seeded(bots.kills))
		var recordings []recording
		if err == nil {
			games, recordings = append(games, c), []recording{c.recording()}
			v.cutOff += c.cutOff
		}
		must(t, v.judge(recordings, err))
	}
	t.Logf("%s: %v", kind.name, v)
	return v, games
}

func wantCrowdsToOutliveKills(t *testing.T, processes int, env ...string) {
	// Only a world with history lets the bot edit a race's post unasked.
	bots := startFleet(t, newWorld(t, withHistory), processes, env...)
	var all []*crowd
	cutOff := 0
	for _, kind := range crowdKinds {
		v, games := checkKills(t, bots, kind, func(v *verdictOnHistories) bool { return v.games >= sized(1, 15) && v.cutOff > 0 || v.games >= 30 })
		v.wantLinearizable(t)
		if v.cutOff == 0 {
			t.Errorf("no kill met a move in flight in %s", kind.name)
		}
		all, cutOff = append(all, games...), cutOff+v.cutOff
	}
	// The deadline of a full race passes while no process runs, and nobody presses its post again.
	bots.kill()
	bots.w.Discord.Advance(5 * time.Minute)
	bots.restart(seeded(bots.kills))
	for _, c := range all {
		must(t, c.wantEnded(bots.w.Context()))
	}
	t.Logf("%v cut off %d moves in %d games", bots, cutOff, len(all))
}

func TestCrowdsOutliveKill9OnTheEmbeddedStore(t *testing.T) {
	t.Parallel()
	wantCrowdsToOutliveKills(t, 1, modelEnv)
}

func TestCrowdsOutliveKill9OfTwoProcesses(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	wantCrowdsToOutliveKills(t, 2, modelEnv, "REDIS_URL="+redistest.Start(t).URL())
}

func TestWithoutWatchCrowdsDoNotOutliveKill9(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	bots := startFleet(t, newWorld(t, noHistory), 2, modelEnv, "REDIS_URL="+withoutWatch(t))
	for _, kind := range crowdKinds {
		v, _ := checkKills(t, bots, kind, func(v *verdictOnHistories) bool { return v.games >= sized(1, 5) && len(v.illegal) > 0 || v.games >= 30 })
		v.wantIllegal(t)
	}
}

func TestADamagedFileFailsTheCheckAndStopsTheBot(t *testing.T) {
	t.Parallel()
	w := newWorld(t, noHistory)
	bot := w.Start()
	ann, path := w.Player("ann-the-player"), filepath.Join(w.DataDir, "tilebot.db")
	ann.Guess(loadWords[0])
	bot.Stop()
	sound, err := os.ReadFile(path)
	must(t, err)
	for _, damage := range []struct {
		data []byte
		want string
	}{
		{[]byte{}, "empty"},
		{sound[:len(sound)-1], ""},
		{sound[:len(sound)/2], ""},
		{bytes.ReplaceAll(sound, []byte(ann.User.Username), []byte("bob-the-player")), "checksum"},
		{make([]byte, len(sound)), "does not start as a tilebot data file"},
	} {
		must(t, os.WriteFile(path, damage.data, 0o600))
		if told, err := w.Command(nil, "check").Output(); err == nil || !bytes.Contains(told, []byte("damaged")) {
			t.Errorf("check says %s", told)
		}
		after, err := os.ReadFile(path)
		if must(t, err); !bytes.Equal(after, damage.data) {
			t.Errorf("the file that was refused as %q has changed", damage.want)
		}
		// A start reads only part of the file. With no backup of today yet, that then reads the rest.
		must(t, os.RemoveAll(filepath.Join(w.DataDir, "backups")))
		w.Launch(w.Command(nil)).WantStopped(path, "damaged", damage.want, "tilebot import")
		// What it wrote until then could hide the next damage.
		must(t, os.RemoveAll(path+"-wal"))
	}
	must(t, os.WriteFile(path, sound, 0o600))
	w.Start()
	bottest.Want(t, ann.Do("wordle play"), "5 guesses left")
}
