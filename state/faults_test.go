package state_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/internal/testkit/statetest"
	"tilebot/internal/testkit/statetest/fixture"
	"tilebot/state"
	"tilebot/state/cards"
	"tilebot/state/core"
	"tilebot/state/reminders"
	"tilebot/state/setups"
)

// handedOut does the due jobs of a duty one at a time, and returns how many it was given.
func handedOut[W any](b *statetest.Rig, duty core.Duty[W], result core.Result) (count int) {
	for _, job := range b.Due(duty.Kind) {
		work, err := duty.Claim(b.T.Context(), job, b.Now)
		if b.Must(err); work != nil {
			statetest.Settle(b, duty, work, result)
			count++
		}
	}
	return count
}

// playADay makes one change of each sort, and returns what has come of them.
func playADay(b *statetest.Rig) fixture.Fields {
	ctx := b.T.Context()
	b.Configure(setups.Setup{Channel: 70})
	b.Must(statetest.ErrorOf(b.SetReminder(ctx, b.By(2), reminders.Wish{Channel: 50, Hour: 9})))
	b.Must(statetest.ErrorOf(b.Edit(b.By(1), func(l *wordle.Library) error { return l.Add(wordle.Entry{Word: "otter"}) })))
	b.WinAs(b.By(2), wordle.ServerWords)
	hidden, errHide := b.Hide(ctx, b.By(1), 3)
	first, errOnce := b.Once(ctx, b.By(1), 5)
	coop, errCoop := b.OpenCoop(ctx, b.By(1), b.Fresh(), wordle.CoopWish{Answer: "crane"})
	b.Must(errors.Join(errHide, errOnce, errCoop))
	b.GuessInCoop(1, coop.Ref, "crane")
	b.GuessInRace(2, b.RaceUnderWay(), "crane")
	duel := b.Invite(1, 2)
	b.Accept(2, duel)
	statetest.Move(b, cards.Duels, 1, duel, func(d memory.Duel, a core.Action) (memory.Duel, error) { return d.Resign(a.Player, a.At) })
	edits := handedOut(b, b.Edits(), core.Done)
	b.Pass(21 * time.Hour)
	b.Must(b.Settle(ctx, b.Now))
	recapped, reminded := handedOut(b, b.DailyRecaps(), core.Retry), handedOut(b, b.DMs(), core.Retry)
	b.Pass(time.Minute)
	for range 2 {
		recapped, reminded = recapped+handedOut(b, b.DailyRecaps(), core.Done), reminded+handedOut(b, b.DMs(), core.Done)
	}
	return fieldsOf(b, facts{
		"hidden": hidden, "first": first, "edits": edits, "recaps": recapped, "reminders": reminded,
		"1": shownPlayer(b, 1), "2": shownPlayer(b, 2), "server": shownServer(b, statetest.Server),
	})
}

func TestALostReplyToACommitChangesNothing(t *testing.T) {
	server := redistest.Start(t)
	want := playADay(apart(t, state.Redis{URL: server.URL()}))
	if want[".recaps"] != "2" || want[".reminders"] != "2" || want[".edits"] != "1" {
		t.Fatalf("with no fault, the day comes to %v", want)
	}
	proxy := redistest.StartProxy(t, server.Addr())
	// A commit's text has the record that it writes. The quick run loses a few of them, and the slow one each.
	for nth := 1; ; nth += slow.Size(25, 1) {
		b := apart(t, state.Redis{URL: proxy.URL()})
		proxy.Fail(redistest.Fault{Nth: nth, Naming: `"data":`, AfterRun: true})
		got := playADay(b)
		if !proxy.Fired() {
			if nth < 40 {
				t.Errorf("the proxy saw fewer than %d commits, so it misses some", nth)
			}
			return
		}
		statetest.WantSame(t, fmt.Sprint("days with and without the reply to commit ", nth), want, got)
	}
}

func TestAMoveThatCannotReadWhatItNeedsChangesNoGame(t *testing.T) {
	b, ctx := apart(t, state.Redis{URL: redistest.Start(t).URL()}), t.Context()
	b.Must(statetest.ErrorOf(b.Edit(b.By(1), func(l *wordle.Library) error { return l.Add(wordle.Entry{Word: "otter"}) })))
	b.Must(b.Beat(ctx, b.Now))
	b.Must(b.SetLanguage(ctx, b.By(1), "de"))
	b.Configure(setups.Setup{Puzzle: wordle.ServerWords})
	b.WinAs(b.By(1), "")
	// The missed date has the move ask whether it was pardoned.
	b.Pass(2 * statetest.Day)
	before := b.Stored("player:1")
	const needed = "language:1 seen:1 server:900 used:900 pulse:0 wordless:900 library:900 notes:900 answers:900:server:2026-06"
	// On one Redis the server's rows are written along with the move.
	for name := range strings.FieldsSeq(needed + " member:900:1 hidden:900:1 days:900") {
		const damaged = `{"v":3,"data":7}`
		whole := b.Stored(name)
		b.Put(name, damaged)
		if _, err := b.Guess(ctx, b.By(1), player.Ref{}, "otter"); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("with %s damaged, a guess gave %v", name, err)
		}
		if b.Stored("player:1") != before || b.Stored(name) != damaged {
			t.Fatalf("with %s damaged, a guess was written", name)
		}
		b.Put(name, whole)
	}
	b.WinAs(b.By(1), "")
}
