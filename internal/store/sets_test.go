package store

import (
	"slices"
	"strconv"
	"testing"
)

const setSize = 5000

var (
	longSet = boards.At(1)
	halves  = []Range{{0, setSize/2 - 1}, {setSize / 2, 2 * setSize}}
)

// withLongSet returns a store whose longSet has these members, each named after its score.
func withLongSet(t *testing.T) (s *rig, members []Member) {
	s = open(t, onEmbedded.start(t))
	for n := range setSize {
		members = append(members, Member{strconv.Itoa(n), int64(n)})
	}
	s.commit(func(t *Txn) {
		for _, m := range members {
			t.Add(longSet, m.Name, m.Score)
		}
	})
	return s, members
}

func TestHeadsReadsALongSetInParts(t *testing.T) {
	s, members := withLongSet(t)
	for limit, wantTrips := range map[int]int64{0: 1, 100: 1, 101: 3, 2100: 3, 2101: 5, 10 * setSize: 5} {
		var sent traffic
		r := s.Reader(sent.under(s.ctx))
		heads, total := r.Heads(longSet, halves, limit)
		each := min(limit, setSize/2)
		want := slices.Concat(members[:each], members[setSize/2:][:each])
		if r.Err() != nil || total != setSize || !slices.Equal(heads, want) {
			t.Errorf("limit %d: %d heads of %d, %v", limit, len(heads), total, r.Err())
		}
		if sent.trips.Load() != wantTrips {
			t.Errorf("limit %d: %d round trips, want %d", limit, sent.trips.Load(), wantTrips)
		}
	}
}

func TestHeadsAgreeWithTheirTotalWhileTheSetChanges(t *testing.T) {
	s, _ := withLongSet(t)
	r := s.Reader(tapped(s.ctx, func(commands trip, send func() error) error {
		if !commands.has("exec") {
			s.commit(func(t *Txn) {
				t.Add(longSet, "7", setSize-10)
				t.Remove(longSet, "4000")
			})
		}
		return send()
	}))
	heads, total := r.Heads(longSet, halves, 10*setSize)
	if r.Err() != nil || total != len(heads) || total < setSize-3 {
		t.Fatalf("%d heads of %d, %v", len(heads), total, r.Err())
	}
	if others := slices.DeleteFunc(heads, func(m Member) bool { return m.Name == "7" }); len(others) != total-1 {
		t.Errorf("the member who moved is listed %d times", total-len(others))
	}
}
