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

	. "tilebot/internal/store/backend" //nolint:staticcheck // This is that package's test.
	"tilebot/internal/store/redis"
	"tilebot/internal/store/sqlite"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// TestContract holds every kind of store to what [Backend] says. Each part has a bucket of its own.
func TestContract(t *testing.T) {
	log := slog.New(slog.DiscardHandler)
	onRedis := func(config redis.Config) (Backend, error) { return redis.Dial(t.Context(), config, false, log) }
	for name, open := range map[string]func(*testing.T) (Backend, error){
		"sqlite": func(t *testing.T) (Backend, error) {
			return sqlite.Open(t.Context(), sqlite.Options{Dir: t.TempDir(), Log: log})
		},
		"miniredis": func(t *testing.T) (Backend, error) {
			return onRedis(redis.Config{URL: "redis://" + miniredis.RunT(t).Addr()})
		},
		"redis": func(t *testing.T) (Backend, error) { return onRedis(redis.Config{URL: redistest.Start(t).URL()}) },
		"cluster": func(t *testing.T) (Backend, error) {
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
	Backend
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

func (s rig) key(name string) Key { return Key{Bucket: s.bucket, Name: name} }

func (s rig) write(writes ...Write) {
	s.t.Helper()
	must(s.t, s.Write(s.ctx, writes))
}

func (s rig) read(keys ...Key) []string {
	s.t.Helper()
	values, err := s.Read(s.ctx, keys)
	must(s.t, err)
	return values
}

// race watches two records in turn, and has meanwhile written just before it commits a mark.
func (s rig) race(first, second Key, unwatched []Key, meanwhile ...Write) (committed bool) {
	s.t.Helper()
	mark, set := s.key("mark"), s.key("marks")
	s.write(Write{Op: Delete, Key: mark}, Write{Op: Delete, Key: set})
	err := s.Transact(s.ctx, s.bucket, func(_ context.Context, watch Watch) (Commit, error) {
		for _, k := range []Key{first, second} {
			values, err := watch([]Key{k}, unwatched)
			must(s.t, err)
			same(s.t, "what was read", values, s.read(append([]Key{k}, unwatched...)...))
		}
		for _, w := range meanwhile {
			s.write(w)
		}
		return Commit{Writes: []Write{{Key: mark, Value: "-"}, {Op: Add, Key: set, Value: "-"}}, Promised: true}, nil
	})
	if !errors.Is(err, ErrConflict) {
		must(s.t, err)
	}
	_, added, failure := s.Score(s.ctx, set, "-")
	must(s.t, failure)
	same(s.t, "which writes were made", []bool{s.read(mark)[0] != "", added}, []bool{err == nil, err == nil})
	return err == nil
}

func anyWriteConflicts(s rig) {
	a, b := s.key("a"), s.key("b")
	for _, k := range []Key{a, b} {
		set, remove := Write{Key: k, Value: "1"}, Write{Op: Delete, Key: k}
		// In turn: it is made, written as it is, removed and made again, and removed.
		for step, meanwhile := range [][]Write{{set}, {set}, {remove, set}, {remove}} {
			if s.race(a, b, nil, meanwhile...) {
				s.t.Errorf("step %d on %s went unnoticed", step, k.Name)
			}
		}
	}
}

func onlyWatchedConflicts(s rig) {
	a, b, near, far := s.key("a"), s.key("b"), s.key("c"), Key{Bucket: 200, Name: "a"}
	s.write(Write{Key: a, Value: "1"})
	s.write(Write{Key: far, Value: "2"})
	if !s.race(a, b, []Key{near, far}, Write{Key: near, Value: "3"}, Write{Key: far, Value: "4"}) {
		s.t.Error("an unwatched record made a conflict")
	}
}

func failedBody(s rig) {
	k, refusal := s.key("a"), errors.New("refused")
	err := s.Transact(s.ctx, s.bucket, func(_ context.Context, watch Watch) (Commit, error) {
		_, err := watch([]Key{k}, nil)
		return Commit{Writes: []Write{{Key: k, Value: "1"}}}, cmp.Or(err, refusal)
	})
	if err != refusal || s.read(k)[0] != "" { //nolint:errorlint // It must not be wrapped.
		s.t.Errorf("it gave %v, and stored %q", err, s.read(k))
	}
	// Its watch is not the next transaction's.
	if !s.race(s.key("b"), s.key("c"), nil, Write{Key: k, Value: "2"}) {
		s.t.Error("a watch was left behind")
	}
}

func racingTransfers(s rig) {
	const transfers = 100
	keys := []Key{s.key("from"), s.key("to")}
	transfer := func(_ context.Context, watch Watch) (Commit, error) {
		values, err := watch(keys, nil)
		if err != nil {
			return Commit{}, err
		}
		from, _ := strconv.Atoi(values[0])
		to, _ := strconv.Atoi(values[1])
		if from+to != 0 {
			err = fmt.Errorf("half a transfer shows: %v", values)
		}
		return Commit{Writes: []Write{{Key: keys[0], Value: strconv.Itoa(from - 1)}, {Key: keys[1], Value: strconv.Itoa(to + 1)}}}, err
	}
	var group errgroup.Group
	group.SetLimit(6)
	for range transfers {
		group.Go(func() (err error) {
			for err = ErrConflict; errors.Is(err, ErrConflict); {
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
	keys := []Key{s.key("odd:'%_"), s.key("kept"), s.key("dated"), s.key("renewed"), s.key("set"), s.key("none")}
	s.write(Write{Key: keys[0], Value: odd}, Write{Key: keys[1], Value: large, Keep: time.Hour},
		Write{Key: keys[2], Value: large, Expires: inAnHour}, Write{Key: keys[3], Value: "-", Keep: time.Hour},
		Write{Key: keys[3], Value: "for good"}, Write{Op: Add, Key: keys[4], Value: "member"})
	var entries []Entry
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
	expiring := Entry{Exists: true, Value: large, Expires: inAnHour}
	same(s.t, "entries", entries, []Entry{{Exists: true, Value: odd}, expiring, expiring, {Exists: true, Value: "for good"}, {Exists: true}, {}})
	same(s.t, "records", s.read(keys[0], keys[5], keys[3]), []string{odd, "", "for good"})
}

func setsAgreeWithModel(s rig) {
	const huge = 1<<53 - 10
	random, set, model := rand.New(rand.NewPCG(1, 1)), s.key("set"), map[string]int64{}
	anyScore := func() int64 { return int64(random.IntN(5)) + huge*int64(random.IntN(2)) }
	within := func(scores Range) (members []Member) {
		for _, name := range slices.Sorted(maps.Keys(model)) {
			if score := model[name]; score >= scores.Low && score <= scores.High {
				members = append(members, Member{Name: name, Score: score})
			}
		}
		slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(a.Score, b.Score) })
		return members
	}
	for range slow.Size(200, 1000) {
		var writes []Write
		for range 1 + random.IntN(3) {
			w := Write{Op: []Op{Add, Raise, Remove}[random.IntN(3)], Key: set, Value: strconv.Itoa(random.IntN(12)), Score: anyScore()}
			switch former, had := model[w.Value]; {
			case random.IntN(60) == 0:
				w.Op = Delete
				clear(model)
			case w.Op == Remove:
				delete(model, w.Value)
			case w.Op == Add || !had || w.Score > former:
				model[w.Value] = w.Score
			}
			writes = append(writes, w)
		}
		s.write(writes...)

		ranges, skip, limit := []Range{{Low: 1, High: int64(random.IntN(5))}, {Low: huge + 1, High: anyScore()}}, random.IntN(3), random.IntN(4)
		var wantHeads []Member
		wantTotal := 0
		for _, scores := range ranges {
			all := within(scores)
			wantHeads, wantTotal = append(wantHeads, all[:min(limit, len(all))]...), wantTotal+len(all)
		}
		heads, total, err := s.Heads(s.ctx, set, ranges, limit)
		must(s.t, err)
		same(s.t, "heads", heads, wantHeads)
		same(s.t, "total", total, wantTotal)

		scores := Range{Low: int64(random.IntN(3)), High: anyScore()}
		all := within(scores)
		sets, err := s.Members(s.ctx, []Key{set, s.key("none")}, scores, skip, limit+1)
		must(s.t, err)
		same(s.t, "members", sets, [][]Member{all[min(skip, len(all)):min(skip+limit+1, len(all))], nil})
		same(s.t, "a set that was read is nil", sets[0] == nil || sets[1] == nil, false)

		score, found, err := s.Score(s.ctx, set, "7")
		must(s.t, err)
		wantScore, wantFound := model["7"]
		same(s.t, "score", fmt.Sprint(score, found), fmt.Sprint(wantScore, wantFound))
		entries, err := s.Entries(s.ctx, []Key{set})
		must(s.t, err)
		same(s.t, "the set exists", entries[0].Exists, len(model) > 0)
	}
}

func longSet(s rig) {
	const size = 5000
	set, members, writes := s.key("set"), make([]Member, size), make([]Write, size)
	for n := range members {
		members[n] = Member{Name: fmt.Sprintf("%04d", n), Score: int64(n / 10)}
		writes[n] = Write{Op: Add, Key: set, Value: members[n].Name, Score: members[n].Score}
	}
	s.write(writes...)
	for _, limit := range []int{0, 100, 101, 2101, 10 * size} {
		heads, total, err := s.Heads(s.ctx, set, []Range{{High: 249}, {Low: 250, High: size}}, limit)
		each := min(limit, size/2)
		if err != nil || total != size || !slices.Equal(heads, slices.Concat(members[:each], members[size/2:][:each])) {
			s.t.Errorf("limit %d: %d heads of %d, %v", limit, len(heads), total, err)
		}
	}
	if all, err := s.Members(s.ctx, []Key{set}, Range{High: size}, 0, -1); err != nil || !slices.Equal(all[0], members) {
		s.t.Errorf("it has %d members: %v", len(all[0]), err)
	}
}

func scanFindsAll(s rig) {
	want, found := map[Key]bool{}, map[Key]bool{}
	// The same names in each bucket, in more than one batch.
	for _, bucket := range []uint8{0, 100, 255} {
		writes := []Write{{Op: Add, Key: Key{Bucket: bucket, Name: "scanned:set"}, Value: "-"}}
		for n := range 200 {
			writes = append(writes, Write{Key: Key{Bucket: bucket, Name: fmt.Sprint("scanned:", n)}, Value: "-"})
		}
		s.write(writes...)
		for _, w := range writes {
			want[w.Key] = true
		}
	}
	must(s.t, s.Scan(s.ctx, func(keys []Key) error {
		for _, k := range keys {
			if strings.HasPrefix(k.Name, "scanned:") {
				found[k] = true
			}
		}
		return nil
	}))
	same(s.t, "keys", found, want)
}
