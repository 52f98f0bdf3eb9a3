package sqlite

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/backend"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("never: ", what)
		}
	}
}

func TestRecordsExpireByTheTimeOfInteractionsAlone(t *testing.T) {
	// To these players, the host's clock is years ahead.
	noon, dir := time.Date(2020, time.June, 10, 12, 0, 0, 0, time.UTC), t.TempDir()
	keep := func(s rig, name string) { s.write(backend.Write{Key: key(name), Value: name, Keep: time.Hour}) }
	left := func(s rig) string {
		s.expire()
		return s.get("played") + " " + s.get("swept")
	}
	s := open(t, dir)
	s.Played(noon)
	// A late interaction does not shorten a life.
	s.Played(noon.Add(-10 * time.Minute))
	keep(s, "played")
	must(t, s.Close())

	s = open(t, dir)
	s.Scheduled(noon.Add(24 * time.Hour))
	keep(s, "swept")
	same(t, "before any interaction", left(s), "played swept")
	s.Played(noon.Add(55 * time.Minute))
	same(t, "within the hour", left(s), "played swept")
	s.Played(noon.Add(61 * time.Minute))
	same(t, "at once, after the hour", s.get("played"), "")
	same(t, "after the hour", left(s), " swept")
	same(t, "what a guest finds", len(visit(t, dir).dump()), 1)
	s.Played(noon.Add(26 * time.Hour))
	eventually(t, "the last is deleted unasked", func() bool { return !holds(t, dir, "swept") })
}

func TestWhenPlayPausesTheFileAloneHasEveryMove(t *testing.T) {
	s := open(t, t.TempDir())
	s.set("a", "1")
	eventually(t, "the log is empty", func() bool { return len(content(t, s.path+logSuffix)) == 0 })
	alone := t.TempDir()
	put(t, Path(alone), content(t, s.path))
	same(t, "the record", open(t, alone).get("a"), "1")
}

func TestDeletedRecordsLeaveNoTraceAndGiveBackTheirRoom(t *testing.T) {
	const players = 3000
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	s := open(t, dir)
	id := func(n int) string { return fmt.Sprintf("<id %d>", n) }
	name := func(n int) string { return fmt.Sprintf("<name %d>", n) }
	size := func() int64 {
		eventually(t, "the log is folded", func() bool { return s.fold(0) })
		info, err := os.Stat(s.path)
		must(t, err)
		return info.Size()
	}
	// Records that grow and shrink are moved from page to page, and so are their neighbours.
	for range 6 {
		var writes []backend.Write
		for _, n := range random.Perm(players)[:players/2] {
			padding := strings.Repeat(".", random.IntN([]int{300, 1500, 6000}[random.IntN(3)]))
			writes = append(writes, backend.Write{Key: key(id(n)), Value: name(n) + padding + name(n)},
				backend.Write{Op: backend.Add, Key: key("board"), Value: id(n), Score: random.Int64N(50)})
		}
		s.write(writes...)
	}
	full, gone := size(), random.Perm(players)[:players*9/10]
	var deletions []backend.Write
	for i, n := range gone {
		deletions = append(deletions, backend.Write{Op: backend.Delete, Key: key(id(n))}, backend.Write{Op: backend.Remove, Key: key("board"), Value: id(n)})
		if i%900 != 899 {
			continue
		}
		s.write(deletions...)
		size()
		file := string(content(t, s.path)) + string(content(t, s.path+logSuffix))
		for _, trace := range regexp.MustCompile(`<(id|name) (\d+)>`).FindAllStringSubmatch(file, -1) {
			if n, _ := strconv.Atoi(trace[2]); slices.Contains(gone[:i+1], n) {
				t.Fatalf("after %d deletions the file has %s", i+1, trace[0])
			}
		}
	}
	if left := size(); left > full/3 {
		t.Errorf("a tenth of the records take %d of %d bytes", left, full)
	}
	must(t, s.Verify(t.Context()))
}

func TestAPointerMapIsNeverTakenForAPageOfRows(t *testing.T) {
	// As a map, this says that its first page is free. As rows, it has none, and all of it is unused.
	pointers := slices.Concat([]byte{2, 0, 0, 0, 0, 5}, bytes.Repeat([]byte{1}, pageSize-6))
	for number, isMap := range map[int64]bool{2: true, 3: false, 818: false, 819: true} {
		page := slices.Clone(pointers)
		scrub(page, number)
		same(t, fmt.Sprint("page ", number, " is left alone"), bytes.Equal(page, pointers), isMap)
	}
}
