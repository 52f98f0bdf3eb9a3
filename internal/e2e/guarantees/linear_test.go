package guarantees

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"golang.org/x/sync/errgroup"

	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// verdictOnHistories sums up the histories that have been checked.
type verdictOnHistories struct {
	games, inconclusive int
	// overlapping counts the operations that began before an earlier one had ended.
	operations, overlapping int
	// cutOff counts those that a kill left with no answer.
	cutOff int
	// kinds counts operations by their answers, to show what the run has reached.
	kinds map[string]int
	// illegal describes each history that no order of its operations explains.
	illegal []string
}

func (v *verdictOnHistories) add(r recording) {
	model, operations := r.model, r.operations
	slices.SortFunc(operations, func(a, b porcupine.Operation) int { return cmp.Compare(a.Call, b.Call) })
	var ended int64
	for _, operation := range operations {
		if v.operations++; operation.Call < ended {
			v.overlapping++
		}
		ended = max(ended, operation.Return)
		v.kinds[kindOf(operation)]++
	}
	if porcupine.CheckOperations(model, operations) {
		return
	}
	var text strings.Builder
	for _, o := range operations {
		fmt.Fprintf(&text, "%s to %s: %s\n", time.Duration(o.Call), time.Duration(o.Return), model.DescribeOperation(o.Input, o.Output))
	}
	v.illegal = append(v.illegal, text.String())
}

func (v *verdictOnHistories) String() string {
	return fmt.Sprintf("%d operations in %d games, %d overlapping; %d histories not linearizable, %d games set aside; %v",
		v.operations, v.games, v.overlapping, len(v.illegal), v.inconclusive, v.kinds)
}

// judge adds the recordings of a game that has ended with err, and returns an error that ends the run.
func (v *verdictOnHistories) judge(recordings []recording, err error) error {
	switch {
	case errors.Is(err, errInconclusive):
		if v.inconclusive++; v.inconclusive > 10+v.games {
			return errors.New("most games had an answer that came too late to tell")
		}
	case err != nil:
		return err
	default:
		v.games++
		for _, r := range recordings {
			v.add(r)
		}
	}
	return nil
}

func (v *verdictOnHistories) wantLinearizable(t *testing.T) {
	t.Helper()
	if len(v.illegal) > 0 {
		t.Fatalf("no order explains this history:\n%s", v.illegal[0])
	}
}

func (v *verdictOnHistories) wantIllegal(t *testing.T) {
	t.Helper()
	if len(v.illegal) == 0 {
		t.Error("the check passes without WATCH, so it proves nothing")
	}
}

func kindOf(operation porcupine.Operation) string {
	if in, isMove := operation.Input.(move); isMove {
		return fmt.Sprint(in.verb, " ", cmp.Or(operation.Output.(heard).verdict, "untold"))
	}
	in, isPress := operation.Input.(pressed)
	if !isPress {
		return "guess " + operation.Output.(scored).verdict
	}
	switch out := operation.Output.(shown); {
	case out.silent:
		return "during a miss"
	case out.asked:
		return "question"
	case out.deal == in.id:
		return "restart"
	case out.deal != in.deal:
		return "earlier deal"
	case !slices.Contains(out.matched[:], false):
		return "cleared"
	case out.matched[in.card]:
		return "matched"
	}
	return "flip"
}

// subject is a kind of game whose histories are checked.
type subject struct {
	name   string
	record func(context.Context, *bottest.World, *rand.Rand) ([]recording, error)
	// A run has at least so many operations, and some of each kind in reaches.
	operations int
	reaches    []string
}

// modelEnv makes the bot agree with the models.
var modelEnv = fmt.Sprint("TILEBOT_MISS_SECONDS=", modelMiss.Seconds())

// eachSubject runs check on each kind of game, all on the same three processes. They take
// turns, since a party moves the clock so fast that a race would meet its deadline.
func eachSubject(t *testing.T, redisURL string, check func(*testing.T, *bottest.World, subject)) {
	w := newWorld(t, noHistory)
	for range 3 {
		w.Start("REDIS_URL="+redisURL, modelEnv)
	}
	answer := w.Answer("en5")
	subjects := []subject{{
		name: "one player", operations: sized(750, 30_000),
		reaches: []string{"flip", "matched", "during a miss", "restart", "question", "guess playing", "guess tried", "guess over"},
		record: func(ctx context.Context, w *bottest.World, random *rand.Rand) ([]recording, error) {
			return record(ctx, w, answer, random)
		},
	}}
	for _, kind := range crowdKinds {
		subjects = append(subjects, subject{kind.name, kind.record, sized(1, 5000), kind.reaches})
	}
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) { check(t, w, s) })
	}
}

// checkHistories records and checks games until enough is true.
func checkHistories(t *testing.T, w *bottest.World, s subject, enough func(*verdictOnHistories) bool) *verdictOnHistories {
	const gamesAtOnce = 3
	v := &verdictOnHistories{kinds: map[string]int{}}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(t.Context())
	for stream := range gamesAtOnce {
		group.Go(func() (err error) {
			for random, done := seeded(stream), false; !done && err == nil; {
				recordings, failure := s.record(ctx, w, random)
				mu.Lock()
				err = v.judge(recordings, failure)
				done = enough(v)
				mu.Unlock()
			}
			return err
		})
	}
	must(t, group.Wait())
	t.Log(v)
	return v
}

func TestHistoriesFromThreeProcessesAreLinearizable(t *testing.T) {
	slow.Test(t)
	eachSubject(t, redistest.Start(t).URL(), func(t *testing.T, w *bottest.World, s subject) {
		unreached := func(v *verdictOnHistories) []string {
			return slices.DeleteFunc(slices.Clone(s.reaches), func(kind string) bool { return v.kinds[kind] > 0 })
		}
		v := checkHistories(t, w, s, func(v *verdictOnHistories) bool {
			return len(v.illegal) > 0 || v.operations >= s.operations && len(unreached(v)) == 0 || v.operations >= s.operations+5000
		})
		v.wantLinearizable(t)
		if v.overlapping < v.operations/2 {
			t.Error("too few operations raced to show anything")
		}
		if kinds := unreached(v); len(kinds) > 0 {
			t.Errorf("no operation was of the kinds %q", kinds)
		}
	})
}

// withoutWatch returns the URL of a new Redis on which no transaction ever aborts.
func withoutWatch(t *testing.T) string {
	proxy := redistest.StartProxy(t, redistest.Start(t).Addr())
	proxy.SwallowWatch(true)
	proxy.SetLatency(2 * time.Millisecond)
	return proxy.URL()
}

func TestWithoutWatchHistoriesAreNotLinearizable(t *testing.T) {
	slow.Test(t)
	least := sized(1, 20)
	eachSubject(t, withoutWatch(t), func(t *testing.T, w *bottest.World, s subject) {
		checkHistories(t, w, s, func(v *verdictOnHistories) bool { return v.games >= least && len(v.illegal) > 0 || v.games >= 100 }).wantIllegal(t)
	})
}
