package state_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state"
	"tilebot/state/core"
	"tilebot/state/libraries"
)

const marked = `{"v":3,`

// addedSpan is how an upgrade says how far back format 1's words go.
const addedSpan = `"span":{"since":20616,"cut":true}`

// format1Records returns the fields of format 1's kinds of record, but for some kinds and for what an upgrade adds.
func format1Records(t *testing.T, keys fixture.Keys, except ...string) fixture.Fields {
	kinds := strings.Fields("meta words player solo deal duel challenge server library draft hidden days member")
	fields := fixture.Fields{}
	for _, k := range keys {
		// Format 1 deleted a withdrawn challenge, which is now emptied.
		withdrawn := k.Kind() == "challenge" && len(fixture.Fields{}.Add(t, "", k.Data(t))) == 0
		if slices.Contains(kinds, k.Kind()) && !slices.Contains(except, k.Kind()) && !withdrawn {
			fields.Add(t, k.Name(), k.Data(t))[k.Name()+" expires"] = fmt.Sprint(k.Expires)
		}
	}
	return fields.Without(`\.span\.|^duel:\d+\.counted$`)
}

// bandSize is what a row's score has for each minute until it lapses.
const bandSize = 100_000_000

// wantCarriedOn checks what an upgrade adds, and then that a sweep and a recap finish all
// that format 1 had queued, as its own release would.
func wantCarriedOn(b *statetest.Rig) {
	b.T.Helper()
	t, ctx, keys := b.T, b.T.Context(), b.Keys()
	// The release of format 1 refuses a store by this number.
	if meta := b.Stored("meta:0"); !strings.HasPrefix(meta, marked) || strings.Contains(meta, "upgrading") {
		t.Errorf("the store is marked %s", meta)
	}
	if left := len(keys.Sets("due", "recaps")); left > 0 {
		t.Errorf("%d entries are left in the former queues", left)
	}
	for name, series := range map[string]player.Series{"words:0:en5": {Puzzle: wordle.English5}, "words:0:en6": {Puzzle: wordle.English6}, "server:900": {Puzzle: wordle.ServerWords, Server: statetest.Server}} {
		if !strings.Contains(b.Stored(name), addedSpan) {
			t.Errorf("%s does not say how far back its words go", name)
		}
		kept, err := core.Answers(series, calendar.Date(20622).Month()).Fetch(ctx, b.DB)
		if b.Must(err); len(kept.Data) != pinsKept || !maps.Equal(kept.Data, pinsOf(b, name)) {
			t.Errorf("%s had pinned %v, and %v are kept", name, pinsOf(b, name), kept.Data)
		}
	}

	b.Pass(24 * time.Hour)
	b.Must(b.Settle(ctx, b.Now))
	// A cluster confirms the rows before it tidies a record.
	b.Must(b.Settle(ctx, b.Now.Add(statetest.ConfirmAfter)))
	keys, swept := b.Keys(), fixture.Format1.Keys(t, fixture.Swept)
	// A player's record has gained fields, and a member's holds only the rows again.
	records := format1Records(t, keys, "player", "member")
	statetest.WantSame(t, "records", format1Records(t, swept, "player", "member"), records)
	live := func(keys fixture.Keys) map[string]int64 {
		rows := keys.Sets("board")
		maps.DeleteFunc(rows, func(_ string, score int64) bool { return score >= bandSize && score/bandSize <= b.Now.Unix()/60 })
		return rows
	}
	want := figuresOf(live(swept))
	// A streak of eight has earned a freeze, which saves it from the day that it has just missed.
	want["board:900:en6:streak 3"] = 8
	got := figuresOf(live(keys))
	statetest.WantSame(t, "a month's points", 9*6, got["board:900:en5:points 1"])
	statetest.WantSame(t, "a member's month on the roster", int(calendar.Date(20622).Month()), got["board:900:roll 1"])
	maps.DeleteFunc(got, func(row string, _ int) bool {
		return strings.Contains(row, ":points ") || strings.Contains(row, ":roll ")
	})
	statetest.WantSame(t, "leaderboards", want, got)
	erased, err := b.Player(ctx, 5, b.Now)
	if b.Must(err); !erased.Gone || len(erased.Leaving)+len(erased.Withdrawing) > 0 {
		t.Errorf("a deletion is not finished: %+v", erased)
	}
	if report := statetest.ClaimOne(b, b.DailyRecaps(), 0); report.Server != statetest.Server || report.Channel != 70 {
		t.Errorf("the recap is %+v", report)
	}
}

var monthly = regexp.MustCompile(`(wins|points)\d `)

// figuresOf returns what rows show, without how a format names months or when rows lapse.
func figuresOf(rows map[string]int64) map[string]int {
	figures := map[string]int{}
	for row, score := range rows {
		figures[monthly.ReplaceAllString(row, "$1 ")] = min(int(score%bandSize), bandSize-1-int(score%bandSize))
	}
	return figures
}

// wantUpgraded checks that an upgrade has changed no record, and moved every job.
func wantUpgraded(b *statetest.Rig) {
	b.T.Helper()
	before, after := fixture.Format1.Keys(b.T, fixture.Dump), b.Keys()
	statetest.WantSame(b.T, "records", format1Records(b.T, before), format1Records(b.T, after))
	jobs, kinds := map[string]int64{}, map[string]string{"p": "rows", "c": "closing", "v": "confirm", "z": "zone", "d": "count"}
	unseen := maps.Clone(kinds)
	for task, due := range before.Sets("due") {
		jobs[kinds[task[:1]]+task[1:]] = due
		delete(unseen, task[:1])
	}
	for server, due := range before.Sets("recaps") {
		jobs["recap:"+server] = due
	}
	queued := after.Sets("jobs", "calls")
	// Each player's rows are written anew, and their streak is looked after.
	maps.DeleteFunc(queued, func(job string, _ int64) bool {
		_, former := jobs[job]
		return !former && (strings.HasPrefix(job, "rows:") || strings.HasPrefix(job, "closing:"))
	})
	if statetest.WantSame(b.T, "jobs", jobs, queued); len(unseen) > 0 {
		b.T.Errorf("the fixture has no task of %v", unseen)
	}
	wantCarriedOn(b)
}

func format1Upgraded(b *statetest.Rig) {
	b.Load(fixture.Format1)
	var starts errgroup.Group
	for range 3 {
		// Only one process can have the embedded store open.
		process := b
		if !b.DB.Embedded() {
			process = statetest.With(b.T, b.Options)
		}
		starts.Go(func() error { return process.Prepare(b.T.Context()) })
	}
	b.Must(starts.Wait())
	wantUpgraded(b)
}

func format1Imported(b *statetest.Rig) {
	b.LoadExport(fixture.Format1)
	wantCarriedOn(b)
}

func format1LookedAt(b *statetest.Rig) {
	b.Load(fixture.Format1)
	ctx, before := b.T.Context(), b.Keys()
	var export bytes.Buffer
	b.Must(b.Export(ctx, &export, nil))
	b.Must(b.DB.Probe(ctx))
	b.Must(b.DB.Inspect(ctx).Unknown)
	if page := b.PageOf(statetest.Streaks, 0, 1); page.Own.Figure != 9 {
		b.T.Errorf("the streaks are %+v", page)
	}
	statetest.WantSame(b.T, "keys", before, b.Keys())
	if !strings.HasPrefix(export.String(), `{"tilebot":1}`) || strings.Contains(export.String(), `"v":3`) {
		b.T.Errorf("the export is not of format 1:\n%s", &export)
	}
	_, err := b.Hide(ctx, b.By(1), 2)
	if b.Must(err); !strings.HasPrefix(b.Stored("meta:0"), marked) {
		b.T.Error("a record of format 3 was written to a store that the release of format 1 still opens")
	}
}

func TestTheEmbeddedStoreIsBackedUpBeforeItIsUpgraded(t *testing.T) {
	b := statetest.New(t)
	b.Load(fixture.Format1)
	ctx, dir, before := t.Context(), filepath.Join(b.Options.Dir, "backups"), b.Keys()
	b.Must(os.WriteFile(dir, nil, 0o600))
	if err := b.Prepare(ctx); err == nil {
		t.Error("the store was upgraded with no room for a backup")
	}
	statetest.WantSame(t, "keys", before, b.Keys())

	b.Must(os.Remove(dir))
	b.Must(b.Prepare(ctx))
	b.Reopen()
	b.Must(b.Prepare(ctx))
	for day := range 9 {
		b.Must(b.DB.BackUp(ctx, dir, b.Now.AddDate(0, 0, day)))
	}
	backup, err := os.ReadFile(filepath.Join(dir, "tilebot-format1.jsonl"))
	b.Must(err)
	// Expiries travel as times to live, so they and the checksum can differ.
	lines := func(export string) (lines []string) {
		for text := range strings.Lines(export) {
			var line struct {
				Tilebot, Records int
				Key, Job         string
				Record           json.RawMessage
			}
			b.Must(json.Unmarshal([]byte(text), &line))
			lines = append(lines, fmt.Sprint(line.Tilebot, line.Records, line.Key, line.Job, string(line.Record)))
		}
		return slices.Sorted(slices.Values(lines))
	}
	statetest.WantSame(t, "the backup and format 1's own export", lines(fixture.Format1.Read(t, fixture.Export)), lines(string(backup)))
}

// Redis refuses one command, or one kind of key, which stops the upgrade at that step.
func TestAnInterruptedUpgradeGoesOn(t *testing.T) {
	server := redistest.Start(t)
	for i, rules := range [][]any{{"~*", "-zadd"}, {"~*", "-zrem"}, {"~*", "-scan"}, {"~*:meta:*", "~*:words:*", "~*:due", "~*:recaps", "~*:jobs", "~*:calls", "~*:backlog", "~*:next:*", "~*:server:*"}} {
		t.Run(fmt.Sprint(rules), func(t *testing.T) {
			options := state.Options{Redis: state.Redis{URL: server.URL(), KeyPrefix: fmt.Sprint("test", i, ":")}}
			b := statetest.With(t, options)
			b.Load(fixture.Format1)
			b.Must(server.Client().Do(t.Context(), append([]any{"acl", "setuser", "limited", "reset", "on", ">secret", "+@all"}, rules...)...).Err())
			options.Redis.Username, options.Redis.Password = "limited", "secret"
			if err := statetest.With(t, options).Prepare(t.Context()); err == nil || !strings.HasPrefix(b.Stored("meta:0"), marked) {
				t.Fatalf("the upgrade ended with %v, and the store is marked %s", err, b.Stored("meta:0"))
			}

			var export bytes.Buffer
			b.Must(b.Export(t.Context(), &export, nil))
			moved := statetest.New(t)
			if b.Must(moved.Import(t.Context(), &export, nil)); moved.Stored("answers:900:server:2026-06") == "" {
				t.Error("an export of half an upgrade was imported as a whole one")
			}
			b.Must(b.Prepare(t.Context()))
			wantUpgraded(b)
		})
	}
}

func TestADamagedRecordDoesNotStopAnUpgrade(t *testing.T) {
	b := statetest.New(t)
	b.Load(fixture.Format1)
	const damaged = `{"v":1,"data":[]}`
	b.Put("server:901", damaged)
	b.Must(b.Prepare(t.Context()))
	meta, err := store.Meta.Fetch(t.Context(), b.DB)
	if b.Must(err); store.Outdated(meta) || b.Stored("server:901") != damaged {
		t.Errorf("the store is marked %+v, and the record is now %s", meta, b.Stored("server:901"))
	}
}

func TestFormat1sStreaksAndWordsCarryOn(t *testing.T) {
	b := statetest.New(t)
	b.Load(fixture.Format1)
	ctx := t.Context()
	b.Must(errors.Join(b.Prepare(ctx), b.FinishUpgrade(ctx)))
	statetest.WantSame(t, "the month's wins", 9, b.PageOf(player.Ranking{Measure: player.ByWins, Puzzle: wordle.English5, Date: 20622}, 0, 1).Own.Figure)
	b.Pass(2 * statetest.Day)
	board, err := b.OpenBoard(ctx, b.By(1), wordle.English5)
	if b.Must(err); board.Streak.Current != 9 || board.Streak.FreezesSpent != 1 || board.Streak.Freezes != 0 {
		t.Errorf("a streak of nine has become %+v after a missed day", board.Streak)
	}
	if board, err = b.OpenArchive(ctx, b.By(77), wordle.English5, 20616); err != nil || board.Game.Answer != "lowly" {
		t.Errorf("the oldest word that was kept is %q: %v", board.Game.Answer, err)
	}
	if _, err = b.OpenArchive(ctx, b.By(77), wordle.English5, 20615); !errors.Is(err, libraries.BeforeArchiveError{Words: wordle.Span{Since: 20616, Cut: true}}) {
		t.Errorf("a word that was not kept gave %v", err)
	}
}
