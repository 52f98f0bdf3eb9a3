package store

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/redis/go-redis/v9"

	"tilebot/internal/game/ids"
	"tilebot/internal/store/form"
	"tilebot/internal/store/link"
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

var noon = time.UnixMilli(1_800_000_000_000)

func minute(n int) time.Time { return noon.Add(time.Duration(n) * time.Minute) }

func action(n int) Stamp { return Stamp{ids.Action(n), noon} }

func increment(_ *Txn, r *Record[note]) error {
	r.Data.Count++
	return nil
}

// A backend starts an empty store of one kind.
type backend struct {
	name  string
	start func(*testing.T) Options
}

var (
	onMiniredis = backend{"miniredis", func(t *testing.T) Options {
		return Options{Redis: link.Redis{URL: "redis://" + miniredis.RunT(t).Addr()}}
	}}
	onEmbedded = backend{"embedded", func(t *testing.T) Options { return Options{Dir: t.TempDir()} }}
	onRedis    = backend{"redis", func(t *testing.T) Options {
		return Options{Redis: link.Redis{URL: redistest.Start(t).URL()}}
	}}
	onCluster = backend{"cluster", func(t *testing.T) Options {
		slow.Test(t)
		return Options{Redis: link.Redis{Cluster: redistest.StartCluster(t, redistest.Options{}).Addrs()}}
	}}

	inProcess  = []backend{onMiniredis, onEmbedded}
	everywhere = []backend{onMiniredis, onEmbedded, onRedis, onCluster}
)

// rig is a store with the toy schema. Its methods fail the test on any error.
type rig struct {
	*Store
	t       *testing.T
	ctx     context.Context
	options Options
}

func on(t *testing.T, backends []backend, test func(*testing.T, *rig)) {
	for _, b := range backends {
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
	must(t, s.eachMaster(t.Context(), func(_ context.Context, node *redis.Client) error {
		node.AddHook(taps{})
		return nil
	}))
	return &rig{s, t, t.Context(), options}
}

// another returns a second process on the store. The embedded store takes only one.
func (s *rig) another() *rig {
	if s.Embedded() {
		return s
	}
	return open(s.t, s.options)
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
	values, err := s.get(s.ctx, []Key{k})
	must(s.t, err)
	return values[0]
}

func (s *rig) life(k Key) time.Duration {
	s.t.Helper()
	life, err := s.link.Client().PTTL(s.ctx, s.spell(k)).Result()
	must(s.t, err)
	return life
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

// trip is the commands of one round trip.
type trip []redis.Cmder

func (commands trip) has(name string) bool {
	return slices.ContainsFunc(commands, func(c redis.Cmder) bool { return c.Name() == name })
}

// A tap stands in for each round trip that is made under a context, and may send it on.
type tap func(commands trip, send func() error) error

func tapped(ctx context.Context, with tap) context.Context {
	return context.WithValue(ctx, taps{}, with)
}

// taps is the hook that serves them.
type taps struct{}

func (taps) DialHook(next redis.DialHook) redis.DialHook { return next }

func (hook taps) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		return hook.serve(ctx, trip{command}, func() error { return next(ctx, command) })
	}
}

func (hook taps) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		return hook.serve(ctx, commands, func() error { return next(ctx, commands) })
	}
}

func (taps) serve(ctx context.Context, commands trip, send func() error) error {
	with, found := ctx.Value(taps{}).(tap)
	if !found || len(commands) == 0 || commands.has("hello") {
		return send()
	}
	err := with(commands, send)
	if err == io.EOF { //nolint:errorlint // It is the tap's own.
		for _, command := range commands {
			command.SetErr(err)
		}
	}
	return err
}

// beforeCommit has meanwhile happen just before the first commit under the context.
func beforeCommit(ctx context.Context, meanwhile func()) context.Context {
	var done atomic.Bool
	return tapped(ctx, func(commands trip, send func() error) error {
		if commands.has("exec") && !done.Swap(true) {
			meanwhile()
		}
		return send()
	})
}

// dyingAt returns the context of a process that dies just after its nth commit has landed.
func dyingAt(ctx context.Context, nth int) context.Context {
	ctx, die := context.WithCancel(ctx)
	var commits atomic.Int64
	return tapped(ctx, func(commands trip, send func() error) error {
		if ctx.Err() != nil {
			return io.EOF
		}
		err := send()
		if commands.has("exec") && commits.Add(1) == int64(nth) {
			die()
			return io.EOF
		}
		return err
	})
}

// traffic counts what is sent under a context.
type traffic struct{ trips, commands atomic.Int64 }

func (c *traffic) under(ctx context.Context) context.Context {
	return tapped(ctx, func(commands trip, send func() error) error {
		c.trips.Add(1)
		c.commands.Add(int64(len(commands)))
		return send()
	})
}
