package state_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state"
	"tilebot/state/posts"
)

// A way brings a story's data into a store of this format, and sweeps nothing.
type way func(t *testing.T, server *redistest.Server, story fixture.Story) *statetest.Rig

func upgraded(b *statetest.Rig, story fixture.Story) *statetest.Rig {
	b.Load(story)
	b.Must(b.Prepare(b.T.Context()))
	return b
}

// interrupted returns a store whose upgrade has moved the jobs and done part of the records. It
// cannot write the kind that stops it, but gets that far with many others.
func interrupted(t *testing.T, server *redistest.Server, story fixture.Story) *statetest.Rig {
	b := apart(t, state.Redis{URL: server.URL()})
	b.Load(story)
	rules := []any{"acl", "setuser", "limited", "reset", "on", ">secret", "+@all", "%R~*"}
	for kind := range strings.FieldsSeq("meta words answers player seats marks shares server hidden unlisted next") {
		rules = append(rules, "~*}:"+kind+":*")
	}
	rules = append(rules, "~*}:due", "~*}:recaps", "~*}:jobs", "~*}:calls", "~*}:backlog")
	b.Must(server.Client().Do(t.Context(), rules...).Err())
	options := b.Options
	options.Redis.Username, options.Redis.Password = "limited", "secret"
	err := statetest.With(t, options).Prepare(t.Context())
	if meta := b.Stored("meta:0"); err == nil || !strings.Contains(meta, "upgrading") {
		t.Fatalf("the upgrade ended with %v, and the store is marked %s", err, meta)
	}
	return b
}

// inPlace are the ways that keep a store's queues and leaderboards, and byImport those that rebuild them.
var (
	inPlace = map[string]way{
		"file": func(t *testing.T, _ *redistest.Server, story fixture.Story) *statetest.Rig {
			return upgraded(statetest.New(t), story)
		},
		"redis": func(t *testing.T, server *redistest.Server, story fixture.Story) *statetest.Rig {
			return upgraded(apart(t, state.Redis{URL: server.URL()}), story)
		},
		"interrupted": func(t *testing.T, server *redistest.Server, story fixture.Story) *statetest.Rig {
			b := interrupted(t, server, story)
			b.Must(b.Prepare(t.Context()))
			return b
		},
	}
	byImport = map[string]way{
		"export": func(t *testing.T, _ *redistest.Server, story fixture.Story) *statetest.Rig {
			b := statetest.New(t)
			b.LoadExport(story)
			return b
		},
		"exported after the upgrade": func(t *testing.T, _ *redistest.Server, story fixture.Story) *statetest.Rig {
			return upgraded(statetest.New(t), story).Copy()
		},
		"exported during the upgrade": func(t *testing.T, server *redistest.Server, story fixture.Story) *statetest.Rig {
			return interrupted(t, server, story).Copy()
		},
	}
)

func TestEarlierFormatsOpenWhole(t *testing.T) {
	server := redistest.Start(t)
	for story, playOn := range map[fixture.Story]func(*statetest.Rig){fixture.Format1Full: playOnFormat1, fixture.Format2: playOnFormat2} {
		for _, ways := range []map[string]way{inPlace, byImport} {
			for name, bring := range ways {
				t.Run(story.Name+"/"+name, func(t *testing.T) {
					if strings.HasPrefix(name, "exported") && story.Format == 1 {
						slow.Test(t)
					}
					t.Parallel()
					b := bring(t, server, story)
					if inPlace[name] != nil {
						wantJobsKept(b, story)
					}
					// A record's revision, and so its job after an import, can be a few milliseconds ahead.
					b.Must(b.Settle(t.Context(), b.Now.Add(10*time.Millisecond)))
					wantShown(b, story, "swept", inPlace[name] == nil)
					if named := strings.Contains(b.Stored("game:77:9063"), "p10"); named && inPlace[name] != nil {
						t.Error("a deleted player is still in their race")
					}
					playOn(b)
					wantJobsDone(b, story)
				})
			}
		}
	}
}

func TestEarlierFormatsShowTheSameBeforeTheUpgradeAndADayAfterIt(t *testing.T) {
	b := statetest.New(t)
	b.Load(fixture.Format2)
	wantShown(b, fixture.Format2, "end", false)
	for _, story := range []fixture.Story{fixture.Format1Full, fixture.Format2} {
		for imported, load := range map[bool]func(*statetest.Rig, fixture.Story){false: (*statetest.Rig).Load, true: (*statetest.Rig).LoadExport} {
			b := statetest.New(t)
			if load(b, story); story.Format == 1 {
				// That release had no freezes, which would now save a streak.
				b.Options.NoFreezes = true
				b.Reopen()
			}
			b.Must(b.Settle(t.Context(), b.Now))
			b.Pass(statetest.Day)
			b.Must(b.Settle(t.Context(), b.Now))
			wantShown(b, story, "nextDay", imported)
		}
	}
}

// wantJobsKept checks that each job of the story is queued under today's name, and no later than it was.
func wantJobsKept(b *statetest.Rig, story fixture.Story) {
	b.T.Helper()
	file := fixture.Dump
	if b.DB.Embedded() {
		file = fixture.File
	}
	before, queued := story.Keys(b.T, file), b.Keys().Jobs()
	jobs := before.Sets("due", "jobs", "backlog")
	for server, due := range before.Sets("recaps") {
		jobs["recap:"+server] = due
	}
	renamed := map[string]string{"p": "rows", "c": "closing", "v": "confirm", "z": "zone", "d": "count", "duel": "count"}
	for job, due := range jobs {
		kind, rest, _ := strings.Cut(job, ":")
		if now, kept := queued[cmp.Or(renamed[kind], kind)+":"+rest]; !kept || now > due {
			b.T.Errorf("the job %s was due at %d, and now is at %d", job, due, now)
		}
	}
}

// wantJobsDone checks that the sweeps and the worker find all that is due, in whichever queue it was.
func wantJobsDone(b *statetest.Rig, story fixture.Story) {
	b.T.Helper()
	reminded := []ids.Player{3}
	if story.Format == 1 {
		reminded = nil
		b.Pass(statetest.Day)
	}
	b.WantReminded(time.Minute, reminded...)
	b.SweepAll()
	// Server 903 owes one too, but nobody has played there.
	statetest.WantSame(b.T, "servers with a recap", 900, statetest.ClaimOne(b, b.DailyRecaps(), 0).Server)
	if story.Format == 2 {
		change := statetest.ClaimOne(b, b.RoleChanges(), 0)
		statetest.WantSame(b.T, "role changes", recap.RoleChange{Role: 81, Player: 8, Give: true}, change.RoleChange)
		edits := statetest.Mapped(statetest.Claim(b, b.Edits()), func(e *posts.Edit) string { return fmt.Sprint(e.Shows, " ", e.Of) })
		slices.Sort(edits)
		want := []string{"moved 752", "race 9061", "race 9062", "race 9063", "results 20669", "results 20670"}
		statetest.WantSame(b.T, "edits", want, edits)
	}
	b.WantDeleted("at the first reviews", append(b.ReviewServers(0), b.ReviewPlayers(0)...))
	b.Must(b.Settle(b.T.Context(), b.Now))
	for job, due := range b.Keys().Jobs() {
		if due <= b.Now.UnixMilli() {
			b.T.Errorf("the job %s is left", job)
		}
	}
}
