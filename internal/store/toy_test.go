package store

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/google/go-cmp/cmp"

	"tilebot/internal/game/ids"
	"tilebot/internal/store/form"
	"tilebot/internal/store/redis"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// note is the data of most toy records.
type note struct {
	Count int       `json:"count,omitzero"`
	Text  string    `json:"text,omitzero"`
	Ring  time.Time `json:"ring,omitzero"`
}

// The toy schema has one of each thing that the engine tells apart.
var (
	toy Schema

	ringJob  = DeclareJob(&toy, JobKind{Name: "ring"})
	countJob = DeclareJob(&toy, JobKind{Name: "count"})
	postJob  = DeclareJob(&toy, JobKind{Name: "post", Queue: Calls, Prompt: true})
	recapJob = DeclareJob(&toy, JobKind{Name: "recap", Queue: Calls})
	awayJob  = DeclareJob(&toy, JobKind{Name: "away", Queue: Backlog})

	notes = Declare[uint64](&toy, Kind[note]{
		Name: "note",
		Jobs: func(r *Record[note]) Jobs { return JobOf(ringJob, r.Key.Owner()).At(r.Data.Ring) },
	})
	games = Declare[uint64](&toy, Kind[note]{
		Name: "game", Keep: time.Hour, Export: First, Crowded: true,
		Rebuild: func(r *Record[note]) Jobs { return Jobs{JobOf(countJob, r.Key.Owner()): {}} },
	})
	people = Declare[uint64](&toy, Kind[note]{
		Name: "person", Personal: true, Review: awayJob,
		Upgrades: map[int]func(*Txn, *Record[note]){1: marking("1"), 2: marking("2")},
	})
	caches = Declare[uint64](&toy, Kind[note]{Name: "cache", Export: Never})
	boards = DeclareSets[uint64](&toy, "board")
)

// marking returns a step of an upgrade that adds mark to a text, once.
func marking(mark string) func(*Txn, *Record[note]) {
	return func(t *Txn, r *Record[note]) {
		if !strings.Contains(r.Data.Text, mark) {
			r.Data.Text += mark
			r.Save(t, Stamp{})
		}
	}
}

// noon is about now, since Redis expires records by its own clock, and the embedded store by that of actions.
var noon = time.UnixMilli(time.Now().Unix() * 1000)

func minute(n int) time.Time { return noon.Add(time.Duration(n) * time.Minute) }

func action(n int) Stamp { return Stamp{ids.Action(n), noon} }

func increment(_ *Txn, r *Record[note]) error {
	r.Data.Count++
	return nil
}

// A sort starts an empty store of one kind.
type sort struct {
	name  string
	start func(*testing.T) Options
}

var (
	onMiniredis = sort{"miniredis", func(t *testing.T) Options {
		return Options{Redis: redis.Config{URL: "redis://" + miniredis.RunT(t).Addr()}}
	}}
	onEmbedded = sort{"embedded", func(t *testing.T) Options { return Options{Dir: t.TempDir()} }}
	onRedis    = sort{"redis", func(t *testing.T) Options {
		return Options{Redis: redis.Config{URL: redistest.Start(t).URL()}}
	}}
	onCluster = sort{"cluster", func(t *testing.T) Options {
		slow.Test(t)
		return Options{Redis: redis.Config{Cluster: redistest.StartCluster(t, redistest.Options{}).Addrs()}}
	}}

	inProcess  = []sort{onMiniredis, onEmbedded}
	everywhere = []sort{onMiniredis, onEmbedded, onRedis, onCluster}
)

// rig is a store with the toy schema. Its methods fail the test on any error.
type rig struct {
	*Store
	t       *testing.T
	ctx     context.Context
	options Options
}

func on(t *testing.T, sorts []sort, test func(*testing.T, *rig)) {
	for _, b := range sorts {
		t.Run(b.name, func(t *testing.T) { test(t, open(t, b.start(t))) })
	}
}

func open(t *testing.T, options Options) *rig {
	t.Helper()
	all := options
	all.Log, all.Schemas = slog.New(slog.DiscardHandler), append([]*Schema{&toy}, options.Schemas...)
	s, err := Open(t.Context(), all)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	s.backend = tappedBackend{s.backend}
	return &rig{s, t, t.Context(), options}
}

// another returns a second process on the store.
func (s *rig) another() *rig {
	options := s.options
	options.Guest = true
	return open(s.t, options)
}

func (s *rig) commit(write func(*Txn)) {
	s.t.Helper()
	must(s.t, s.Commit(s.ctx, write))
}

// plant stores text as another release might have.
func (s *rig) plant(k Key, stored string) {
	s.t.Helper()
	s.commit(func(t *Txn) { t.set(k, stored, 0) })
}

func (s *rig) raw(k Key) string {
	s.t.Helper()
	values, err := s.backend.Read(s.ctx, stored([]Key{k}))
	must(s.t, err)
	return values[0]
}

func (s *rig) life(k Key) time.Duration {
	s.t.Helper()
	entries, err := s.backend.Entries(s.ctx, stored([]Key{k}))
	if must(s.t, err); entries[0].Expires == 0 {
		return -1
	}
	return time.Until(time.UnixMilli(entries[0].Expires))
}

func (s *rig) read(ref Ref[note]) note {
	s.t.Helper()
	r, err := ref.Fetch(s.ctx, s.Store)
	must(s.t, err)
	return r.Data
}

func (s *rig) write(ref Ref[note], data note) *Record[note] {
	s.t.Helper()
	r, err := ref.Update(s.ctx, s.Store, Stamp{}, func(_ *Txn, r *Record[note]) error {
		r.Data = data
		return nil
	})
	must(s.t, err)
	return r
}

func (s *rig) queue(job Job, due time.Time) {
	s.t.Helper()
	s.commit(func(t *Txn) { t.Queue(job, due) })
}

// queued returns what a queue holds in the buckets of those owners.
func (s *rig) queued(queue Queue, owners ...uint64) map[string]time.Time {
	s.t.Helper()
	r, jobs := s.Reader(s.ctx), map[string]time.Time{}
	for _, owner := range owners {
		for _, member := range r.Members(queue.in(bucketOf(owner)), 0) {
			jobs[member.Name] = form.Time(member.Score)
		}
	}
	must(s.t, r.Err())
	return jobs
}

// due returns the names of the jobs that Due finds, in order.
func (s *rig) due(now time.Time, kinds ...JobKind) (names []string) {
	s.t.Helper()
	jobs, err := s.Due(s.ctx, now, kinds...)
	must(s.t, err)
	for _, job := range jobs {
		names = append(names, job.String())
	}
	slices.Sort(names)
	return names
}

func (s *rig) look(now time.Time) []Queue {
	s.t.Helper()
	queues, err := s.Look(s.ctx, now)
	must(s.t, err)
	return queues
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
