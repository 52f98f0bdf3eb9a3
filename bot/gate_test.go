package bot

import (
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
)

// pass takes interactions through the gate one after another, and returns its verdicts.
func pass(g *gate, interactions ...*discord.Interaction) (verdicts []verdict) {
	for _, in := range interactions {
		v := g.enter(in)
		if verdicts = append(verdicts, v); v != dropped && v != repeated {
			g.replied(in, v, v == admitted)
			g.unfinished.Done()
		}
	}
	return verdicts
}

func wantVerdicts(t *testing.T, got []verdict, want ...verdict) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the verdicts are %v, want %v", got, want)
	}
}

func TestTheRateLimitIsEachPlayersOwn(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		g := newGate(10, 1)
		wantVerdicts(t, pass(g, r.command(ann), r.command(ann), r.command(ann)), admitted, admitted, tooFast)
		wantVerdicts(t, pass(g, r.command(bob), r.keystroke(ann)), admitted, admitted)
		time.Sleep(time.Second)
		wantVerdicts(t, pass(g, r.command(ann), r.command(ann)), admitted, tooFast)
	})
}

func TestSuggestionsHaveARateLimitOfTheirOwn(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		wantVerdicts(t, pass(newGate(10, 1), r.keystroke(ann), r.keystroke(ann), r.keystroke(ann), r.command(ann)), admitted, admitted, tooFast, admitted)
	})
}

func TestPressesThatWereHeldUpAreNotTooFast(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		var heldUp []*discord.Interaction
		for range 4 {
			heldUp = append(heldUp, r.command(ann))
			time.Sleep(time.Second)
		}
		wantVerdicts(t, pass(newGate(10, 1), heldUp...), admitted, admitted, admitted, admitted)
	})
}

func TestPastTheCapPlayersAreToldAtOnce(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		r.bot.gate = newGate(1, 0)
		r.deliver(r.command(ann), after(time.Second, public("first")))
		r.deliver(r.command(bob), after(0, public("second")))
		r.deliver(r.keystroke(bob), after(0, public("third")))
		time.Sleep(2 * time.Second)
		r.deliver(r.command(bob), after(0, public("fourth")))
		r.want("0s send notice privately", "0s suggest", "1s send first", "2s send fourth")
	})
}

func TestRefusalsAreBoundedToo(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		g, counts := newGate(1, 0), map[verdict]int{}
		for range 1030 {
			counts[g.enter(r.command(ann))]++
		}
		if counts[admitted] != 1 || counts[busy] != 1024 || counts[dropped] != 5 {
			t.Errorf("the verdicts are %v", counts)
		}
	})
}

func TestARepeatOfWhatIsAtWorkOrWasDeclinedIsIgnored(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		r.bot.gate = newGate(1, 0)
		working, declined := r.command(ann), r.command(bob)
		r.deliver(working, after(time.Second, public("work")))
		r.deliver(working, after(0, public("while at work")))
		r.deliver(declined, after(0, public("declined")))
		time.Sleep(9 * time.Second)
		r.deliver(declined, after(0, public("after being declined")))
		// What has counted is the store's to recognise.
		r.deliver(working, after(0, private("after counting")))
		r.want("0s send notice privately", "1s send work", "9s defer privately", "9s edit original to after counting")
	})
}

func TestAStopAnswersWhatItHasTakenOnAndNoMore(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		r.deliver(r.command(ann), after(time.Second, public("before")))
		r.want("1s send before")
		r.deliver(r.command(bob), after(0, public("after")))
		r.want("1s send before")
	})
}

func TestOnlyWhatGoesUnusedIsForgotten(t *testing.T) {
	onRig(t, func(t *testing.T, _ *rig) {
		const used, unused, other = 1, 2, 3
		var seen recent[bool]
		seen.put(used, true)
		seen.put(unused, true)
		for range 2 {
			time.Sleep(generationLasts + time.Second)
			seen.put(other, true)
			if _, kept := seen.get(used); !kept {
				t.Error("an entry in use was forgotten")
			}
		}
		if _, kept := seen.get(unused); kept {
			t.Error("an unused entry is kept for ever")
		}
	})
}
