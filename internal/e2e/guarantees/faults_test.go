package guarantees

import (
	"fmt"
	"maps"
	"sync"
	"testing"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
)

// outcome is what a player has been told, or for a recap, what became of it.
type outcome string

const (
	done      outcome = "done"
	notDone   outcome = "not done"
	uncertain outcome = "uncertain"
)

// trial is one action that has been set up, on players and a server of its own.
type trial struct {
	// act takes the action and returns once the bot has done what it can.
	act func() outcome
	// applied reports whether the action has taken effect. It fails the test if that
	// happened in part, or twice.
	applied func() bool
	// followed, if set, fails the test unless all that follows from the game has happened once.
	followed func()
	// scheduled work may be put off until the bot's next look, since nobody waits.
	scheduled bool
}

// told reads an answer that should say success, or else why not.
func told(t *testing.T, answer *fake.Message, success string) outcome {
	t.Helper()
	switch {
	case bottest.Says(answer, success):
		return done
	case bottest.Says(answer, "may not have been saved"):
		bottest.WantPrivate(t, answer)
		return uncertain
	}
	bottest.WantPrivate(t, answer, "did not count")
	return notDone
}

// untrue reports whether a player who was told o has been misled.
func (o outcome) untrue(applied bool, fault redistest.Fault) bool {
	return o == done && !applied || o == notDone && applied || o == uncertain && applied && !fault.AfterRun
}

// breakOneCall takes a trial's action with a fault armed, and lets the bot recover.
func (r *rig) breakOneCall(trial trial, fault redistest.Fault) (_ outcome, applied, fired bool) {
	r.proxy.Fail(fault)
	outcome := trial.act()
	r.proxy.Heal()
	fired = r.proxy.Fired()
	r.runChores()
	r.wantBoardsRebuildable()
	return outcome, trial.applied(), fired
}

// action is a kind of trial, and the calls of it that are broken.
type action struct {
	setUp func(*rig) trial
	// stride is above one where the brief run leaves calls out.
	stride int
	// commitBy, if set, is a call by which the action has committed. None is left out before it.
	commitBy int
	// naming, if set, is in each call that is broken.
	naming string
	// shuffled says that other work runs beside the action, so that no number is sure to be its commit's.
	shuffled bool
}

// callAfter returns the next call to break.
func (a action) callAfter(call int) int {
	switch {
	case call < a.commitBy:
		return call + 1
	case call == a.commitBy:
		return call + 1 + int(*seed)%a.stride
	}
	return call + a.stride
}

// breakEachCall runs a trial with the first call to Redis broken, one with the
// second, and so on until a trial ends before its fault.
func breakEachCall(t *testing.T, a action, fault redistest.Fault, count func(outcome, bool)) {
	r := newRig(t)
	// A first trial with no fault pins the day's word, and outlasts the bot's start.
	clean := a.setUp(r)
	first := clean.act()
	if r.runChores(); first != done || !clean.applied() {
		t.Fatal("the action fails without a fault")
	}
	defer func() {
		if t.Failed() {
			t.Logf("the fault was %+v", fault)
		}
	}()
	givenUp := 0
	fault.Naming = a.naming
	for fault.Nth = a.callAfter(0); ; {
		trial := a.setUp(r)
		outcome, applied, fired := r.breakOneCall(trial, fault)
		if outcome.untrue(applied, fault) {
			t.Fatalf("the outcome is given as %s; applied: %v", outcome, applied)
		}
		if trial.followed != nil {
			trial.followed()
		}
		if !fired {
			return
		}
		if putOff := trial.scheduled && outcome == notDone; fault.UntilHealed || outcome == done || putOff {
			givenUp = 0
			count(outcome, applied)
			fault.Nth = a.callAfter(fault.Nth)
			continue
		}
		// A starved machine can use up the bot's patience once. A bug does so every time.
		if givenUp++; givenUp == 3 {
			t.Fatalf("one broken call was not ridden out: %s", outcome)
		}
	}
}

var faultKinds = map[string]redistest.Fault{
	"call lost":            {},
	"reply lost":           {AfterRun: true},
	"outage from the call": {UntilHealed: true},
	"outage from reply":    {AfterRun: true, UntilHealed: true},
}

// breakEveryWay runs breakEachCall for each kind of fault, side by side, since
// most of the time goes on waiting for the bot to give up. It reports whether a
// full pass has failed to strike before, at and after the commit.
func breakEveryWay(t *testing.T, a action) (gap bool) {
	var mu sync.Mutex
	counts, kindsRun := map[string]int{}, map[string]bool{}
	var kinds sync.WaitGroup
	for name, fault := range faultKinds {
		kinds.Go(func() {
			t.Run(name, func(t *testing.T) {
				breakEachCall(t, a, fault, func(o outcome, applied bool) {
					mu.Lock()
					defer mu.Unlock()
					kindsRun[name] = true
					counts["faults"]++
					counts[fmt.Sprintf("%s, applied %v", o, applied)]++
				})
			})
		})
	}
	kinds.Wait()
	t.Log(counts)
	complete := (a.stride == 1 || a.commitBy > 0) && !a.shuffled && len(kindsRun) == len(faultKinds) && !t.Failed()
	return complete && min(counts["not done, applied false"], counts["uncertain, applied true"], counts["done, applied true"]) == 0
}

func rivalledActions() map[string]action {
	return map[string]action{
		"a co-op board's last row": {setUp: lastRow, stride: sized(16, 1), commitBy: 10},
		"a race's last seat":       {setUp: lastSeat, stride: 1},
		"a race's last guess":      {setUp: lastGuess, stride: sized(16, 1), commitBy: 5},
		"a party's last card":      {setUp: lastCard, stride: sized(16, 1), commitBy: 5},
	}
}

func TestAFaultAtEveryStep(t *testing.T) {
	slow.Test(t)
	redistest.Start(t) // Skip here, not in each of the trials.
	all := map[string]action{
		"a winning guess": {setUp: winningGuess, stride: 1},
		"a finished duel": {setUp: finishedDuel, stride: sized(3, 1)},
		"a data deletion": {setUp: dataDeletion, stride: sized(2, 1)},
		"a recap":         {setUp: dueRecap, stride: sized(13, 1), shuffled: true},
		"a recap's claim": {setUp: dueRecap, stride: 1, naming: "recap:"},
	}
	maps.Copy(all, rivalledActions())
	var actions sync.WaitGroup
	for name, a := range all {
		actions.Go(func() {
			t.Run(name, func(t *testing.T) {
				// A call by the sweeper can shift the numbers, so that the commit is passed over.
				for pass := 1; breakEveryWay(t, a); pass++ {
					if pass == 4 {
						t.Fatal("the faults did not strike before, at and after the commit")
					}
				}
			})
		})
	}
	actions.Wait()
}

func TestWithoutWatchAFaultAtEveryStepMisleadsThePlayer(t *testing.T) {
	slow.Test(t)
	r := newRig(t)
	r.rivalProxy.SwallowWatch(true)
	fault := redistest.Fault{Nth: 1, AfterRun: true}
	for name, a := range rivalledActions() {
		// A starved machine can make the bot give up, and it then tells the truth.
		for try := 1; ; try++ {
			if outcome, applied, _ := r.breakOneCall(a.setUp(r), fault); outcome.untrue(applied, fault) {
				break
			}
			if try == 3 {
				t.Fatalf("the check of %s passes without WATCH, so it proves nothing", name)
			}
		}
	}
}
