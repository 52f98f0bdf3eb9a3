package once_test

import (
	"testing"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/testkit/ruletest"
)

var (
	noon, second = ruletest.Noon, ruletest.Second
	share, post  = once.KeyOf("share"), once.KeyOf("post")
)

func TestWhatRepeatsAPress(t *testing.T) {
	for name, c := range map[string]struct {
		mark  once.Mark
		press once.Key
		at    time.Time
		want  bool
	}{
		"its second half":               {once.Click(share, noon), share, second(5).Add(-time.Millisecond), true},
		"its first half, arriving late": {once.Click(share, noon), share, second(-1), true},
		"the same button later":         {once.Click(share, noon), share, second(5), false},
		"another button":                {once.Click(share, noon), post, noon, false},
		"two requests with no key":      {once.Click(0, noon), 0, noon, false},
		"a mark with no end":            {once.Mark{Key: share}, share, noon.AddDate(1, 0, 0), true},
	} {
		if got := c.mark.Covers(c.press, c.at); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAThingFallsToTheFirstActionThatAsks(t *testing.T) {
	var marks once.Marks
	for i, c := range []struct {
		key    once.Key
		by     ids.Action
		second int
		want   bool
	}{
		{share, 1, 0, true}, {share, 2, 1, false}, {post, 3, 1, true},
		// The first action is tried again, and still has to do it.
		{share, 1, 2, true},
		// Its mark has lapsed.
		{share, 4, 60, true}, {share, 5, 61, false},
	} {
		mark := once.Mark{Key: c.key, By: c.by, Until: second(c.second + 60)}
		if got := marks.Add(mark, second(c.second)); got != c.want {
			t.Errorf("request %d: got %t with %+v", i+1, got, marks)
		}
	}
}

func TestTheLatestHundredMarksAreKept(t *testing.T) {
	var marks once.Marks
	for key := range once.Key(150) {
		marks.Add(once.Mark{Key: key + 1, By: 1}, noon)
	}
	if len(marks) != 100 || marks.Add(once.Mark{Key: 51, By: 2}, noon) || !marks.Add(once.Mark{Key: 50, By: 2}, noon) {
		t.Errorf("%d marks are kept, from %+v", len(marks), marks[0])
	}
}

func TestClicksThatAreOverTakeNoPlace(t *testing.T) {
	at, marks := time.Unix(1e9, 0), once.Marks{{Key: 1}}
	for press := range once.Key(200) {
		at = at.Add(once.DoubleClick)
		marks.Add(once.Click(2+press, at), at)
	}
	if len(marks) != 2 || marks[0].Key != 1 {
		t.Errorf("the marks are %v", marks)
	}
}

func TestAKeyCanHoldForOneRevision(t *testing.T) {
	mark := once.Mark{Key: once.While(1, 23)}
	if !mark.Covers(once.While(1, 23), noon) {
		t.Error("the same press at the same revision is new")
	}
	for _, other := range []once.Key{once.While(1, 24), once.While(2, 23), once.While(12, 3)} {
		if mark.Covers(other, noon) {
			t.Errorf("the key %d is taken for a repeat", other)
		}
	}
}

// Keys are stored, so every process and release must make the same.
func TestAMarksStoredForm(t *testing.T) {
	ruletest.WantStored(t, once.Mark{Key: once.KeyOf("a"), By: 5088}, `{"mark":"12638187200555641996","by":"5088"}`)
	ruletest.WantStored(t, once.Click(7, noon), `{"mark":"7","until":1781092805000}`)
}
