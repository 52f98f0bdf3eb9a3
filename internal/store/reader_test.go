package store

import (
	"errors"
	"testing"
)

func TestAReaderRemembersUntilItLoadsAnew(t *testing.T) {
	on(t, everywhere, func(t *testing.T, s *rig) {
		refs := []Ref[note]{notes.At(1), notes.At(2), notes.At(1, "b"), notes.At(3)}
		for i, ref := range refs[:3] {
			s.write(ref, note{Count: i + 1})
		}
		var sent traffic
		r := s.Reader(sent.under(s.ctx))
		counts := func() (counts []int) {
			for _, ref := range refs {
				counts = append(counts, ref.Read(r).Data.Count)
			}
			return counts
		}
		r.Load(refs[0].Key, refs[1].Key.Unwatched(), refs[2].Key, refs[3].Key)
		s.write(refs[0], note{Count: 9})
		same(t, "remembered", counts(), []int{1, 2, 3, 0})
		same(t, "calls", sent.calls.Load(), 1)
		r.Load(refs[0].Key)
		same(t, "loaded anew", counts(), []int{9, 2, 3, 0})
		must(t, r.Err())
	})
}

func TestALentRecordIsNotReadAgain(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	older, newer := s.write(notes.At(1), note{Count: 1}), s.write(notes.At(1), note{Count: 2})
	var sent traffic
	r := s.Reader(sent.under(s.ctx))
	older.Lend(r)
	newer.Lend(r)
	same(t, "count", notes.At(1).Read(r).Data.Count, 1)
	same(t, "calls", sent.calls.Load(), 0)
}

func TestAReaderThatHasFailedReadsNoMore(t *testing.T) {
	s := open(t, onMiniredis.start(t))
	s.write(notes.At(1), note{Count: 1, Ring: noon})
	s.plant(notes.At(2).Key, `{"v":3,"rev":1,"data":{"count":7,"text":5}}`)
	r := s.Reader(s.ctx)
	same(t, "the damaged record", notes.At(2).Read(r).Data, note{})
	same(t, "the next record", notes.At(1).Read(r).Data, note{})
	same(t, "its job", r.Queued(job(ringJob, 1)), false)
	if r.Fail(errRefused); !errors.Is(r.Err(), errDamaged) {
		t.Errorf("the first failure became %v", r.Err())
	}
}
