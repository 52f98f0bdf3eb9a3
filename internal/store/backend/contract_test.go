package backend_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/backend"
	"tilebot/internal/store/redis"
	"tilebot/internal/store/sqlite"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// TestContract holds every kind of store to what [backend.Backend] says. Each part has a bucket of its own.
func TestContract(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	onRedis := func(config redis.Config) (backend.Backend, error) { return redis.Dial(t.Context(), config, false, log) }
	for name, open := range map[string]func(*testing.T) (backend.Backend, error){
		"sqlite": func(t *testing.T) (backend.Backend, error) {
			return sqlite.Open(t.Context(), sqlite.Options{Dir: t.TempDir(), Log: log})
		},
		"miniredis": func(t *testing.T) (backend.Backend, error) {
			return onRedis(redis.Config{URL: "redis://" + miniredis.RunT(t).Addr()})
		},
		"redis": func(t *testing.T) (backend.Backend, error) {
			return onRedis(redis.Config{URL: redistest.Start(t).URL()})
		},
		"cluster": func(t *testing.T) (backend.Backend, error) {
			slow.Test(t)
			return onRedis(redis.Config{Cluster: redistest.StartCluster(t, redistest.Options{Replicas: true}).Addrs()})
		},
	} {
		t.Run(name, func(t *testing.T) {
			store, err := open(t)
			must(t, err)
			defer store.Close()
			for bucket, part := range []struct {
				name string
				run  func(rig)
			}{
				{"any write to a watched record is a conflict", anyWriteConflicts},
				{"only a watched record can conflict", onlyWatchedConflicts},
				{"a body that fails writes nothing", failedBody},
				{"racing transfers keep their sum, at every instant", racingTransfers},
				{"records keep their bytes and expiries", recordsAndExpiries},
				{"sets are what a map would say", setsAgreeWithModel},
				{"a long set is read whole", longSet},
				{"a scan finds every key", scanFindsAll},
			} {
				t.Run(part.name, func(t *testing.T) { part.run(rig{store, t, t.Context(), uint8(bucket)}) })
			}
		})
	}
}

type rig struct {
	backend.Backend
	t      *testing.T
	ctx    context.Context
	bucket uint8
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (s rig) key(name string) backend.Key { return backend.Key{Bucket: s.bucket, Name: name} }

func (s rig) write(writes ...backend.Write) {
	s.t.Helper()
	must(s.t, s.Write(s.ctx, writes))
}

func (s rig) read(keys ...backend.Key) []string {
	s.t.Helper()
	values, err := s.Read(s.ctx, keys)
	must(s.t, err)
	return values
}

// race watches two records in turn, and has meanwhile written just before it commits a mark.
func (s rig) race(first, second backend.Key, unwatched []backend.Key, meanwhile ...backend.Write) (committed bool) {
	s.t.Helper()
	mark, set := s.key("mark"), s.key("marks")
	s.write(backend.Write{Op: backend.Delete, Key: mark}, backend.Write{Op: backend.Delete, Key: set})
	err := s.Transact(s.ctx, s.bucket, func(_ context.Context, watch backend.Watch) (backend.Commit, error) {
		for _, k := range []backend.Key{first, second} {
			values, err := watch([]backend.Key{k}, unwatched)
			must(s.t, err)
			same(s.t, "what was read", values, s.read(append([]backend.Key{k}, unwatched...)...))
		}
		for _, w := range meanwhile {
			s.write(w)
		}
		return backend.Commit{Writes: []backend.Write{{Key: mark, Value: "-"}, {Op: backend.Add, Key: set, Value: "-"}}, Promised: true}, nil
	})
	if !errors.Is(err, backend.ErrConflict) {
		must(s.t, err)
	}
	_, added, failure := s.Score(s.ctx, set, "-")
	must(s.t, failure)
	same(s.t, "which writes were made", []bool{s.read(mark)[0] != "", added}, []bool{err == nil, err == nil})
	return err == nil
}

func anyWriteConflicts(s rig) {
	a, b := s.key("a"), s.key("b")
	for _, k := range []backend.Key{a, b} {
		set, remove := backend.Write{Key: k, Value: "1"}, backend.Write{Op: backend.Delete, Key: k}
		// In turn: it is made, written as it is, removed and made again, and removed.
		for step, meanwhile := range [][]backend.Write{{set}, {set}, {remove, set}, {remove}} {
			if s.race(a, b, nil, meanwhile...) {
				s.t.Errorf("step %d on %s went unnoticed", step, k.Name)
			}
		}
	}
}

func onlyWatchedConflicts(s rig) {
	a, b, near, far := s.key("a"), s.key("b"), s.key("c"), backend.Key{Bucket: 200, Name: "a"}
	s.write(backend.Write{Key: a, Value: "1"})
	s.write(backend.Write{Key: far, Value: "2"})
	if !s.race(a, b, []backend.Key{near, far}, backend.Write{Key: near, Value: "3"}, backend.Write{Key: far, Value: "4"}) {
		s.t.Error("an unwatched record made a conflict")
	}
}

func failedBody(s rig) {
	k, refusal := s.key("a"), errors.New("refused")
	err := s.Transact(s.ctx, s.bucket, func(_ context.Context, watch backend.Watch) (backend.Commit, error) {
		_, err := watch([]backend.Key{k}, nil)
		return backend.Commit{Writes: []backend.Write{{Key: k, Value: "1"}}}, cmp.Or(err, refusal)
	})
	if err != refusal || s.read(k)[0] != "" { //nolint:errorlint // It must not be wrapped.
		s.t.Errorf("it gave %v, and stored %q", err, s.read(k))
	}
	// Its watch is not the next transaction's.
	if !s.race(s.key("b"), s.key("c"), nil, backend.Write{Key: k, Value: "2"}) {
		s.t.Error("a watch was left behind")
	}
}

func racingTransfers(s rig) {
	const transfers = 100
	keys := []backend.Key{s.key("from"), s.key("to")}
	transfer := func(_ context.Context, watch backend.Watch) (backend.Commit, error) {
		values, err := watch(keys, nil)
		if err != nil {
			return backend.Commit{}, err
		}
		from, _ := strconv.Atoi(values[0])
		to, _ := strconv.Atoi(values[1])
		if from+to != 0 {
			err = fmt.Errorf("half a transfer shows: %v", values)
		}
		return backend.Commit{Writes: []backend.Write{{Key: keys[0], Value: strconv.Itoa(from - 1)}, {Key: keys[1], Value: strconv.Itoa(to + 1)}}}, err
	}
	var group errgroup.Group
	group.SetLimit(6)
	for range transfers {
		group.Go(func() (err error) {
			for err = backend.ErrConflict; errors.Is(err, backend.ErrConflict); {
				err = s.Transact(s.ctx, s.bucket, transfer)
			}
			return err
		})
	}
	must(s.t, group.Wait())
	same(s.t, "the records", s.read(keys...), []string{"-100", "100"})
}

func recordsAndExpiries(s rig) {
	odd, large, inAnHour := "'; --\x00\xff é", strings.Repeat("large ", 100_000), time.Now().Add(time.Hour).UnixMilli()
	keys := []backend.Key{s.key("odd:'%_"), s.key("kept"), s.key("dated"), s.key("renewed"), s.key("set"), s.key("none")}
	s.write(backend.Write{Key: keys[0], Value: odd}, backend.Write{Key: keys[1], Value: large, Keep: time.Hour},
		backend.Write{Key: keys[2], Value: large, Expires: inAnHour}, backend.Write{Key: keys[3], Value: "-", Keep: time.Hour},
		backend.Write{Key: keys[3], Value: "for good"}, backend.Write{Op: backend.Add, Key: keys[4], Value: "member"})
	var entries []backend.Entry
	for len(entries) < len(keys) {
		some, err := s.Entries(s.ctx, keys[len(entries):])
		must(s.t, err)
		entries = append(entries, some...)
	}
	for i := range entries {
		if max(entries[i].Expires-inAnHour, inAnHour-entries[i].Expires) < 60_000 {
			entries[i].Expires = inAnHour
		}
	}
	expiring := backend.Entry{Exists: true, Value: large, Expires: inAnHour}
	same(s.t, "entries", entries, []backend.Entry{{Exists: true, Value: odd}, expiring, expiring, {Exists: true, Value: "for good"}, {Exists: true}, {}})
	same(s.t, "records", s.read(keys[0], keys[5], keys[3]), []string{odd, "", "for good"})
}

func setsAgreeWithModel(s rig) {
	const huge = 1<<53 - 10
	random, set, model := rand.New(rand.NewPCG(1, 1)), s.key("set"), map[string]int64{}
	anyScore := func() int64 { return int64(random.IntN(5)) + huge*int64(random.IntN(2)) }
	within := func(scores backend.Range) (members []backend.Member) {
		for _, name := range slices.Sorted(maps.Keys(model)) {
			if score := model[name]; score >= scores.Low && score <= scores.High {
				members = append(members, backend.Member{Name: name, Score: score})
			}
		}
		slices.SortStableFunc(members, func(a, b backend.Member) int { return cmp.Compare(a.Score, b.Score) })
		return members
	}
	for range slow.Size(200, 1000) {
		var writes []backend.Write
		for range 1 + random.IntN(3) {
			w := backend.Write{Op: []backend.Op{backend.Add, backend.Raise, backend.Remove}[random.IntN(3)], Key: set, Value: strconv.Itoa(random.IntN(12)), Score: anyScore()}
			switch former, had := model[w.Value]; {
			case random.IntN(60) == 0:
				w.Op = backend.Delete
				clear(model)
			case w.Op == backend.Remove:
				delete(model, w.Value)
			case w.Op == backend.Add || !had || w.Score > former:
				model[w.Value] = w.Score
			}
			writes = append(writes, w)
		}
		s.write(writes...)

		ranges, skip, limit := []backend.Range{{Low: 1, High: int64(random.IntN(5))}, {Low: huge + 1, High: anyScore()}}, random.IntN(3), random.IntN(4)
		var wantHeads []backend.Member
		wantTotal := 0
		for _, scores := range ranges {
			all := within(scores)
			wantHeads, wantTotal = append(wantHeads, all[:min(limit, len(all))]...), wantTotal+len(all)
		}
		heads, total, err := s.Heads(s.ctx, set, ranges, limit)
		must(s.t, err)
		same(s.t, "heads", heads, wantHeads)
		same(s.t, "total", total, wantTotal)

		scores := backend.Range{Low: int64(random.IntN(3)), High: anyScore()}
		all := within(scores)
		sets, err := s.Members(s.ctx, []backend.Key{set, s.key("none")}, scores, skip, limit+1)
		must(s.t, err)
		same(s.t, "members", sets, [][]backend.Member{all[min(skip, len(all)):min(skip+limit+1, len(all))], nil})
		same(s.t, "a set that was read is nil", sets[0] == nil || sets[1] == nil, false)

		score, found, err := s.Score(s.ctx, set, "7")
		must(s.t, err)
		wantScore, wantFound := model["7"]
		same(s.t, "score", fmt.Sprint(score, found), fmt.Sprint(wantScore, wantFound))
		entries, err := s.Entries(s.ctx, []backend.Key{set})
		must(s.t, err)
		same(s.t, "the set exists", entries[0].Exists, len(model) > 0)
	}
}

func longSet(s rig) {
	const size = 5000
	set, members, writes := s.key("set"), make([]backend.Member, size), make([]backend.Write, size)
	for n := range members {
		members[n] = backend.Member{Name: fmt.Sprintf("%04d", n), Score: int64(n / 10)}
		writes[n] = backend.Write{Op: backend.Add, Key: set, Value: members[n].Name, Score: members[n].Score}
	}
	s.write(writes...)
	for _, limit := range []int{0, 100, 101, 2101, 10 * size} {
		heads, total, err := s.Heads(s.ctx, set, []backend.Range{{High: 249}, {Low: 250, High: size}}, limit)
		each := min(limit, size/2)
		if err != nil || total != size || !slices.Equal(heads, slices.Concat(members[:each], members[size/2:][:each])) {
			s.t.Errorf("limit %d: %d heads of %d, %v", limit, len(heads), total, err)
		}
	}
	if all, err := s.Members(s.ctx, []backend.Key{set}, backend.Range{High: size}, 0, -1); err != nil || !slices.Equal(all[0], members) {
		s.t.Errorf("it has %d members: %v", len(all[0]), err)
	}
}

func scanFindsAll(s rig) {
	want, found := map[backend.Key]bool{}, map[backend.Key]bool{}
	// The same names in each bucket, in more than one batch.
	for _, bucket := range []uint8{0, 100, 255} {
		writes := []backend.Write{{Op: backend.Add, Key: backend.Key{Bucket: bucket, Name: "scanned:set"}, Value: "-"}}
		for n := range 200 {
			writes = append(writes, backend.Write{Key: backend.Key{Bucket: bucket, Name: fmt.Sprint("scanned:", n)}, Value: "-"})
		}
		s.write(writes...)
		for _, w := range writes {
			want[w.Key] = true
		}
	}
	must(s.t, s.Scan(s.ctx, func(keys []backend.Key) error {
		for _, k := range keys {
			if strings.HasPrefix(k.Name, "scanned:") {
				found[k] = true
			}
		}
		return nil
	}))
	same(s.t, "keys", found, want)
}
