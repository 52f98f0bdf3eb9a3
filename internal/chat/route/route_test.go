package route

import (
	"math"
	"testing"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

type inner struct {
	Puzzle wordle.Puzzle
	Page   int8
}

type every struct {
	Owner    uint64
	Inner    inner
	Asked    uint8         `arg:"added"`
	Private  bool          `arg:"omitzero"`
	Language language.Code `arg:"omitzero"`
}

const toEvery With[every] = "zz"

func TestArgumentsComeBackFromTheirID(t *testing.T) {
	for id, args := range map[string]every{
		"1:zz:0:0:0:0":       {},
		"1:zz:7:2:3:4":       {Owner: 7, Inner: inner{wordle.English6, 3}, Asked: 4},
		"1:zz:0:0:0:0:1":     {Private: true},
		"1:zz:0:0:0:0:0:527": {Language: "en"},
	} {
		if got := toEvery.ID(args); got != id {
			t.Errorf("%+v has the ID %s, want %s", args, got, id)
		}
		if got, ok := toEvery.Read(Opening(id, 9)); !ok || got != args {
			t.Errorf("%s is read as %+v, %t", id, got, ok)
		}
	}
}

func TestAnEarlierReleasesIDLacksWhatWasAdded(t *testing.T) {
	if got, ok := toEvery.Read("1:zz:7:0:3"); !ok || got != (every{Owner: 7, Inner: inner{Page: 3}}) {
		t.Errorf("it is read as %+v, %t", got, ok)
	}
}

func TestANumberTooLargeForItsFieldDoesNotWrap(t *testing.T) {
	if got, _ := toEvery.Read("1:zz:0:0:257:257"); got.Inner.Page != math.MaxInt8 || got.Asked != math.MaxUint8 {
		t.Errorf("it is read as %+v", got)
	}
}

func TestTheLongestIDFits(t *testing.T) {
	type four struct{ A, B, C, D uint64 }
	to, args := With[four]("mf"), four{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
	if got, ok := to.Read(to.ID(args)); len(to.ID(args)) > 100 || !ok || got != args {
		t.Errorf("%s is read as %+v, %t", to.ID(args), got, ok)
	}
}

func TestOtherIDsAreNotTheRoutes(t *testing.T) {
	for _, id := range []string{
		"", "1", "1:", "2:mf:1", "1:md:1", "1:mf", "1:mf:", "1:mf::1", "1:mf:1:", "1:mf:1:2", "1:mf:-1", "1:mf:crane", "1:mf:99999999999999999999",
	} {
		if got, ok := With[uint64]("mf").Read(id); ok {
			t.Errorf("%q is read as %d", id, got)
		}
	}
}
