package store

import (
	"errors"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/ids"
)

func TestARepeatedActionChangesNothing(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		set := func(n int, text string) string {
			r, err := notes.At(1).Update(s.ctx, s.Store, action(n), func(_ *Txn, r *Record[note]) error {
				r.Data.Text = text
				return nil
			})
			must(t, err)
			return r.Data.Text
		}
		// The second action changes nothing, and its repeat must not undo the third.
		got := []string{set(1, "a"), set(2, "a"), set(3, "b"), set(2, "a"), set(1, "a")}
		same(t, "texts", got, []string{"a", "a", "b", "b", "b"})
	})
}

func TestARecordForgetsOldActionsButTakesNoRepeat(t *testing.T) {
	var quiet applied
	quiet = quiet.with(action(1)).with(Stamp{2, noon.Add(RememberedFor)})
	same(t, "within a token's life", quiet.has(action(1)), true)
	same(t, "after it", quiet.with(Stamp{3, noon.Add(RememberedFor + time.Second)}).has(action(1)), false)

	var busy applied
	at := func(n int) Stamp { return Stamp{ids.Action(n), noon.Add(time.Duration(n) * time.Second)} }
	for n := 1; n <= 3*appliedLimit; n++ {
		if busy.has(at(n)) {
			t.Fatalf("action %d is taken for a repeat", n)
		}
		busy = busy.with(at(n))
	}
	same(t, "actions listed", len(busy)/appliedSize, appliedLimit)
	same(t, "one that is no longer listed", busy.has(at(1)), true)
	same(t, "the store's own", busy.has(Stamp{}), false)
}

func TestUpdateReturnsTheRecordAsStored(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		ref, other := notes.At(1), notes.At(1, "other")
		stored := s.write(ref, note{Count: 1})
		for _, c := range []struct {
			result, want error
			others       int
		}{{errRefused, errRefused, 0}, {ErrUnchanged, nil, 1}} {
			r, err := ref.Update(s.ctx, s.Store, action(1), func(t *Txn, r *Record[note]) error {
				r.Data = note{Count: 2, Ring: noon}
				other.Change(t, func(n *note) { n.Count++ })
				return c.result
			})
			if !errors.Is(err, c.want) || r.Data != stored.Data || r.Revision != stored.Revision || r.Has(action(1)) {
				t.Errorf("%v: returned %+v, %v", c.result, r, err)
			}
			same(t, "stored", s.raw(ref.Key), stored.stored)
			same(t, "the other record", s.read(other).Count, c.others)
			same(t, "jobs", len(s.queued(Sweeps, 1)), 0)
		}
	})
}

func TestARevisionRisesWithEachChangeAndAcrossADeletion(t *testing.T) {
	s, ref := open(t, onMiniredis.start(t)), notes.At(1)
	revision := func(stamp Stamp, count int) int64 {
		r, err := ref.Update(s.ctx, s.Store, stamp, func(_ *Txn, r *Record[note]) error {
			r.Data.Count = count
			return nil
		})
		must(t, err)
		return r.Revision - noon.UnixMilli()
	}
	got := []int64{revision(action(1), 1), revision(action(2), 2), revision(action(3), 2), revision(Stamp{}, 3)}
	s.commit(func(t *Txn) { t.Delete(ref.Key) })
	same(t, "revisions", append(got, revision(Stamp{4, noon.Add(time.Second)}, 1)), []int64{0, 1, 1, 2, 1000})
}

func TestARecordLastsAsLongAsItsKindSays(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		s.write(notes.At(1), note{Count: 1})
		s.write(games.At(1), note{Count: 1})
		s.commit(func(t *Txn) { games.At(2).Put(t, note{}, 5*time.Hour) })
		same(t, "a note", s.life(notes.At(1).Key), -1)
		same(t, "a game", s.life(games.At(1).Key).Round(time.Hour), time.Hour)
		same(t, "one that was put", s.life(games.At(2).Key).Round(time.Hour), 5*time.Hour)
	})
}

func TestARecordThatCannotBeReadIsLeftAsItIs(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		for stored, want := range map[string]error{
			`{"v":4,"rev":1,"data":{"count":1}}`:        ErrNewerFormat,
			`{"v":4,"rev":1,"data":{"count":"secret"}}`: ErrNewerFormat,
			`{"new":1,"v":4,"rev":1,"data":{}}`:         ErrNewerFormat,
			`{"v":3,"rev":1,"data":{"ring":"secret"}}`:  errDamaged,
			`{"rev":1,"data":{}}`:                       errDamaged,
			`secret`:                                    errDamaged,
		} {
			s.plant(notes.At(1).Key, stored)
			r, err := notes.At(1).Update(s.ctx, s.Store, action(1), increment)
			if !errors.Is(err, want) || strings.Contains(err.Error(), "secret") || r.Exists() {
				t.Errorf("%s: %+v, %v", stored, r, err)
			}
			same(t, "stored", s.raw(notes.At(1).Key), stored)
		}
	})
}

func TestAStoreOfANewerFormatIsNotOpened(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.plant(Meta.Key, `{"v":4,"rev":1,"data":{}}`)
	if _, err := Open(s.ctx, Options{Redis: s.options.Redis, Log: s.log}); !errors.Is(err, ErrNewerFormat) {
		t.Error(err)
	}
}

func TestSaveKeepsTheQueueInStep(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		for _, c := range []struct {
			ring time.Time
			want map[string]time.Time
		}{
			{minute(5), map[string]time.Time{"ring:1": minute(5)}},
			{minute(9), map[string]time.Time{"ring:1": minute(9)}},
			{minute(1), map[string]time.Time{"ring:1": minute(1)}},
			{time.Time{}, map[string]time.Time{}},
		} {
			s.write(notes.At(1), note{Ring: c.ring})
			same(t, "jobs", s.queued(Sweeps, 1), c.want)
		}

		must(t, s.Transact(s.ctx, func(t *Txn) error {
			r := notes.At(1).Open(t)
			for _, r.Data.Ring = range []time.Time{noon, {}} {
				r.Save(t, Stamp{})
			}
			return nil
		}, notes.At(1).Key))
		same(t, "jobs after two saves in one transaction", len(s.queued(Sweeps, 1)), 0)
	})
}

func TestSaveLeavesAJobThatItsChangeDoesNotConcern(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.write(notes.At(1), note{Ring: noon})
	s.queue(job(ringJob, 1), minute(1))
	s.write(notes.At(1), note{Ring: noon, Count: 1})
	same(t, "jobs", s.queued(Sweeps, 1), map[string]time.Time{"ring:1": minute(1)})
}

func TestRequeuePutsAJobWhereItsRecordHasIt(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		s.write(notes.At(1), note{Ring: minute(5)})
		s.write(notes.At(2), note{Count: 1})
		for owner := uint64(1); owner <= 3; owner++ {
			job := JobOf(ringJob, owner)
			s.queue(job, noon)
			_, err := notes.At(owner).Update(s.ctx, s.Store, Stamp{}, func(t *Txn, r *Record[note]) error {
				r.Requeue(t, job)
				return nil
			})
			must(t, err)
		}
		same(t, "jobs", s.queued(Sweeps, 1, 2, 3), map[string]time.Time{"ring:1": minute(5)})
		same(t, "the record that was not there", s.raw(notes.At(3).Key), "")
	})
}

func TestANewRecordIsQueuedForReviewUntilItIsErased(t *testing.T) {
	on(t, inProcess, func(t *testing.T, s *rig) {
		s.queue(job(awayJob, 2), noon)
		for owner := range uint64(3) {
			s.write(people.At(owner), note{Count: 1})
		}
		same(t, "reviews", s.queued(Backlog, 0, 1, 2), map[string]time.Time{"away:1": {}, "away:2": noon})
		same(t, "due", s.due(minute(-1), awayJob), []string{"away:1"})

		s.write(notes.At(1), note{Count: 1})
		s.commit(func(t *Txn) { t.Erase(1) })
		s.commit(func(t *Txn) { t.EraseReviewed(job(awayJob, 2)) })
		left := []int{s.read(people.At(1)).Count, s.read(people.At(2)).Count, s.read(notes.At(1)).Count}
		same(t, "left", left, []int{0, 0, 1})
		same(t, "reviews", s.queued(Backlog, 1, 2), map[string]time.Time{"away:1": {}})
	})
}
