package hosting

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/store"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// wantSameRecords compares two exports, but for what an import rewrites without
// changing its meaning.
func wantSameRecords(t *testing.T, before, after string) {
	t.Helper()
	// Expiries travel as times to live, which adds the time that each hop takes.
	const slack = time.Minute
	type content struct{ Data json.RawMessage }
	want, got := recordsOf(t, before), recordsOf(t, after)
	if len(want) != len(got) {
		t.Fatalf("%d records became %d:\n%s\n%s", len(want), len(got), before, after)
	}
	for i := range want {
		var a, b content
		must(t, json.Unmarshal(want[i].Record, &a))
		must(t, json.Unmarshal(got[i].Record, &b))
		drift := got[i].Expires - want[i].Expires
		if want[i].Key != got[i].Key || !bytes.Equal(a.Data, b.Data) || max(drift, -drift) > slack.Milliseconds() {
			t.Errorf("%s %s, expiring at %d, became\n%s %s, expiring at %d", want[i].Key, a.Data, want[i].Expires, got[i].Key, b.Data, got[i].Expires)
		}
	}
}

func TestAStoreMovesFromEmbeddedToClusterAndBack(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	c, bot := newClub(t, w), w.Start()
	c.playHistory()
	cards := c.bob.Do("memory play")
	before := c.survey()
	bot.Stop()
	// Redis expires records by its own clock, which is not the story's.
	original := edited(t, export(t, w), func(e *exported) {
		if e.Expires != 0 {
			e.Expires += time.Since(w.Discord.Now()).Milliseconds()
		}
	})

	cluster, back := onCluster(redistest.StartCluster(t, redistest.Options{})), onNewEmbedded(t)
	mustImport(t, w, original, cluster...)
	moved := export(t, w, cluster...)
	wantSameRecords(t, original, moved)
	mustImport(t, w, moved, back...)
	wantSameRecords(t, original, export(t, w, back...))

	bot = w.Start(cluster...)
	wantSame(t, "boards and stats", before, c.survey())
	c.wantHistory()
	c.wantWordleToGoOn()
	bottest.Want(t, c.bob.Flip(cards, 1), "A1", "A2", "1 move")

	// The queues are rebuilt too, so tomorrow's recap comes.
	w.Discord.Advance(24 * time.Hour)
	tomorrow := w.Answer("en5")
	_, err := c.ann.WaitMessage(w.Context(), func(m *fake.Message) bool { return m.Origin == nil && strings.Contains(m.Text(), "#165") })
	must(t, err)
	bot.Stop()

	// Nobody had played that word, so only the secret can have carried it.
	w.Start()
	if word := w.Answer("en5"); word != tomorrow {
		t.Errorf("tomorrow's word is %s on the old store and %s on the new", word, tomorrow)
	}
}

func TestABadImportChangesNothing(t *testing.T) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		wantBadImportsRefused(t)
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		wantBadImportsRefused(t, "REDIS_URL="+redistest.Start(t).URL())
	})
}

func wantBadImportsRefused(t *testing.T, where ...string) {
	w := bottest.New(t, fake.Options{})
	whole := readFile(t, firstExport)
	lines := slices.Collect(strings.Lines(whole))
	last, newer := len(lines)-1, fmt.Sprint(store.Format+1)
	withLibrary := func(record string) string {
		return edited(t, whole, func(e *exported) {
			if e.kind() == "library" {
				e.Record = json.RawMessage(record)
			}
		})
	}
	// A bot that has only been started leaves a secret, which an import may replace.
	w.Start(where...).Stop()
	before := export(t, w, where...)
	refused := func(name, input, cause string) {
		t.Helper()
		if r := tryImport(t, w, input, where...); r.status != 1 || !strings.Contains(r.stderr, cause) || strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("%s: got %+v, want one line with %q", name, r, cause)
		}
	}
	refused("empty", "", "empty")
	refused("another file", "word,date\ngopher,\n", "not a tilebot export")
	refused("cut in a line", whole[:len(whole)-len(lines[last])-9], "cut off")
	refused("cut between lines", strings.Join(lines[:last], ""), "cut off")
	refused("a line lost", strings.Join(slices.Delete(slices.Clone(lines), 2, 3), ""), "damaged")
	refused("a letter changed", strings.Replace(whole, "badger", "bodger", 1), "damaged")
	refused("two exports", whole+whole, "damaged")
	refused("an unreadable record", withLibrary(`{"v":1,"data":[]}`), "damaged")
	refused("a newer format", strings.Replace(whole, `"tilebot":1`, `"tilebot":`+newer, 1), "newer tilebot")
	refused("a newer record", withLibrary(`{"v":`+newer+`}`), "newer tilebot")
	wantSame(t, "exports", before, export(t, w, where...))

	// Line ends may have changed on the way.
	mustImport(t, w, strings.ReplaceAll(whole, "\n", "\r\n"), where...)
	before = export(t, w, where...)
	refused("a store in use", withLibrary(`{"v":1,"data":{"words":"other"}}`), "already holds data")
	wantSameRecords(t, before, export(t, w, where...))
}

func TestAnImportThatWasInterruptedIsNotPlayedOn(t *testing.T) {
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.StartWith(t, redistest.Options{ACL: "~* +@all -zadd"})
	whole, store := readFile(t, firstExport), []string{"REDIS_URL=" + redis.URL()}
	wantText(t, tryImport(t, w, whole, store...).stderr, "run it again")
	must(t, redis.Client().Do(t.Context(), "acl", "setuser", redis.Username, "+zadd").Err())
	refusedStart(t, w, store, 1, "import")
	wantCheck(t, w, store, "import", "appendonly")
	// Its export would look whole, and pass for a backup.
	if r := finish(t, w.Command(store, "export")); r.status != 1 || !strings.Contains(r.stderr, "import") {
		t.Errorf("an export of half an import gave status %d and %q", r.status, r.stderr)
	}

	mustImport(t, w, whole, store...)
	w.Discord.SetTime(afterHistory)
	w.Start(store...)
	newClub(t, w).wantHistory()
}

func TestAnImportThatRedisEvictsFromFails(t *testing.T) {
	t.Parallel()
	w, redis := bottest.New(t, fake.Options{}), redistest.Start(t, "--maxmemory-policy", "volatile-lru")
	// Another program's cache fills the server, so each write evicts something.
	client := redis.Client()
	must(t, client.ConfigSet(t.Context(), "maxmemory", "4mb").Err())
	for i := range 500 {
		must(t, client.Set(t.Context(), fmt.Sprint("cache:", i), strings.Repeat("x", 10<<10), time.Hour).Err())
	}
	store := []string{"REDIS_URL=" + redis.URL()}
	wantText(t, tryImport(t, w, readFile(t, firstExport), store...).stderr, "evicted", "noeviction")
	refusedStart(t, w, store, 1, "import")
}

func TestAnExportOfTheWrongDirectoryFails(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	if r := finish(t, w.Command(onNewEmbedded(t), "export")); r.status != 1 || r.stdout != "" || !strings.Contains(r.stderr, "TILEBOT_DATA_DIR") {
		t.Errorf("a store that no bot has run on gave %+v", r)
	}
}

func TestOnlyASummaryGoesToAPipe(t *testing.T) {
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	in := tryImport(t, w, readFile(t, firstExport))
	out := finish(t, w.Command(nil, "export"))
	summary := regexp.MustCompile(`^Imported [1-9]\d* records\.\n$`)
	if !summary.MatchString(in.stderr) || in.stdout != "" || out.stderr != fmt.Sprintf("Exported %d records.\n", len(recordsOf(t, out.stdout))) {
		t.Errorf("the import printed %+v, and the export %q", in, out.stderr)
	}
}

func TestTheEmbeddedStoreKeepsSevenDailyBackups(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	w := bottest.New(t, fake.Options{})
	bot, ann := w.Start(), w.Player("ann")
	dir := filepath.Join(w.DataDir, "backups")
	var kept []string
	for day := range 9 {
		// The first interaction of a day tells the bot the time.
		w.Discord.SetTime(bottest.Noon.AddDate(0, 0, day))
		ann.Do("wordle help")
		kept = append(kept, filepath.Join(dir, w.Discord.Now().Format("tilebot-2006-01-02.jsonl")))
		kept = kept[max(0, len(kept)-7):]
		bottest.Eventually(t, func() error {
			if found, _ := filepath.Glob(filepath.Join(dir, "*")); !slices.Equal(found, kept) {
				return fmt.Errorf("the backups are %v, want %v", found, kept)
			}
			return nil
		})
		if day == 7 {
			winToday(t, w, ann)
		}
	}
	bot.Kill()

	// A backup tells every word to come.
	if info, err := os.Stat(kept[6]); err != nil || os.PathSeparator == '/' && info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v, %v", info, err)
	}
	restored := onNewEmbedded(t)
	mustImport(t, w, readFile(t, kept[6]), restored...)
	w.Start(restored...)
	bottest.Want(t, ann.Do("wordle leaderboard"), "ann · 1 day")
}
