package guarantees

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/state"
)

// rig is a bot that reaches Redis through a faulty proxy, with a sound way in
// beside it for the test.
type rig struct {
	*bottest.World
	t     *testing.T
	bot   *bottest.Bot
	cue   func()
	proxy *redistest.Proxy
	// live holds the bot's data, and spare its rebuild.
	live, spare database
	// rival is another process's store. It has a proxy of its own, which never fails.
	rival      *state.Store
	rivalProxy *redistest.Proxy
	players    int
}

type database struct {
	store  *state.Store
	client *redis.Client
}

func openStore(t *testing.T, url string) *state.Store {
	t.Helper()
	store, err := state.Open(t.Context(), state.Options{Redis: state.Redis{URL: url}})
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func openDatabase(t *testing.T, server *redistest.Server, number int) database {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: server.Addr(), DB: number, Protocol: 2})
	t.Cleanup(func() { _ = client.Close() })
	return database{openStore(t, fmt.Sprint(server.URL(), "/", number)), client}
}

// starting has rigs start one at a time. Dozens at once would starve those already under
// test, whose calls to Redis would then fail unasked.
var starting sync.Mutex

func newRig(t *testing.T) *rig {
	t.Helper()
	starting.Lock()
	defer starting.Unlock()
	server := redistest.Start(t)
	r := &rig{
		World: newWorld(t, noHistory), t: t, proxy: redistest.StartProxy(t, server.Addr()),
		live: openDatabase(t, server, 0), spare: openDatabase(t, server, 1),
	}
	r.rivalProxy = redistest.StartProxy(t, server.Addr())
	r.rival = openStore(t, r.rivalProxy.URL())
	r.bot, r.cue = r.RunOnCue(r.proxy.URL())
	return r
}

// newServer returns the channel of a server with empty boards.
func (r *rig) newServer() (fake.Guild, fake.Channel) {
	guild := r.Discord.AddGuild(fake.Guild{Name: "Games"})
	return guild, r.Discord.AddChannel(guild, "general")
}

// newPlayer returns a player whose name nobody else has.
func (r *rig) newPlayer(channel fake.Channel) *bottest.Player {
	r.players++
	return r.Player(fmt.Sprintf("player%03d", r.players)).In(channel)
}

func idOf(id string) uint64 {
	number, _ := strconv.ParseUint(id, 10, 64)
	return number
}

// openBoard has p open today's board, and returns its answer.
func (r *rig) openBoard(p *bottest.Player) string {
	r.t.Helper()
	bottest.Want(r.t, p.Do("wordle play"), "Find the word")
	record, err := r.live.store.Player(r.t.Context(), ids.Parse[ids.Player](p.User.ID), r.Discord.Now())
	must(r.t, err)
	return record.Dailies[player.SeriesOf(wordle.English5, 0)].Game.Answer
}

// keys returns the names of one kind of key.
func (d database) keys(t *testing.T, kind string) []string {
	t.Helper()
	keys, err := d.client.Keys(t.Context(), "*}:"+kind+"*").Result()
	must(t, err)
	return keys
}

// waiting returns a job that is due and starts with prefix, or "".
func (r *rig) waiting(prefix string) string {
	r.t.Helper()
	for _, key := range append(r.live.keys(r.t, "jobs"), r.live.keys(r.t, "calls")...) {
		due, err := r.live.client.ZRangeArgs(r.t.Context(), redis.ZRangeArgs{Key: key, ByScore: true, Start: "-inf", Stop: r.Discord.Now().UnixMilli()}).Result()
		must(r.t, err)
		for _, job := range due {
			if strings.HasPrefix(job, prefix) {
				return job
			}
		}
	}
	return ""
}

// runChores lets the bot's own sweeper and recaps finish whatever is queued.
func (r *rig) runChores() {
	r.t.Helper()
	var cued time.Time
	bottest.Eventually(r.t, func() error {
		task := r.waiting("")
		if task == "" {
			return nil
		}
		// A chore that was under way when the store came back waits for its next turn.
		if time.Since(cued) > time.Second {
			r.Discord.Advance(11 * time.Second)
			r.cue()
			cued = time.Now()
		}
		return fmt.Errorf("%s is still queued", task)
	})
}

// boards returns every row of every leaderboard, and the name that goes with it.
func (d database) boards(t *testing.T) map[string]string {
	t.Helper()
	rows := map[string]string{}
	for _, key := range d.keys(t, "board:") {
		members, err := d.client.ZRangeWithScores(t.Context(), key, 0, -1).Result()
		must(t, err)
		for _, member := range members {
			rows[fmt.Sprint(key, " ", member.Member)] = fmt.Sprint(int64(member.Score))
		}
	}
	for _, key := range d.keys(t, "member:") {
		var member struct {
			Data struct {
				Name string
				Rows map[string]int64
			}
		}
		must(t, json.Unmarshal([]byte(d.client.Get(t.Context(), key).Val()), &member))
		if member.Data.Name != "" || len(member.Data.Rows) > 0 {
			rows[key] = fmt.Sprint(member.Data)
		}
	}
	return rows
}

// wantBoardsRebuildable fails the test unless the boards are those that an import
// derives from the records alone.
func (r *rig) wantBoardsRebuildable() {
	r.t.Helper()
	ctx := r.t.Context()
	var export bytes.Buffer
	must(r.t, r.live.store.Export(ctx, &export, nil))
	must(r.t, r.spare.client.FlushDB(ctx).Err())
	must(r.t, r.spare.store.Import(ctx, &export, nil))
	must(r.t, r.spare.store.Sweep(ctx, r.Discord.Now()))
	rebuilt := r.spare.boards(r.t)
	if diff := cmp.Diff(rebuilt, r.live.boards(r.t)); diff != "" || len(rebuilt) == 0 {
		r.t.Fatalf("the boards differ from their rebuild of %d rows (-rebuilt +live):\n%s", len(rebuilt), diff)
	}
}
