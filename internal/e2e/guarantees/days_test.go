package guarantees

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	fake "tilebot/internal/fakediscord"
	"tilebot/internal/testkit/bottest"
	"tilebot/internal/testkit/redistest"
	"tilebot/internal/testkit/slow"
	"tilebot/state/core"
)

// awaitBeat lets a minute pass, and waits for its heartbeat. No earlier one can land after that.
func (r *rig) awaitBeat() {
	r.t.Helper()
	r.Discord.Advance(core.BeatEvery)
	due := r.Discord.Now().UnixMilli()
	r.cue()
	bottest.Eventually(r.t, func() error {
		for _, key := range r.live.keys(r.t, "pulse") {
			var pulse struct{ Data struct{ Last int64 } }
			must(r.t, json.Unmarshal([]byte(r.live.client.Get(r.t.Context(), key).Val()), &pulse))
			if pulse.Data.Last >= due {
				return nil
			}
		}
		return errors.New("the bot has not written its heartbeat")
	})
}

// skipDay follows awaitBeat, and lets the rest of a day pass on which players were answered. It writes
// that day's heartbeats, or a fault that cost the bot its next one would make all of the day an
// outage, after a sweep had closed streaks by it.
func (r *rig) skipDay() {
	r.t.Helper()
	must(r.t, r.live.store.Beat(r.t.Context(), r.Discord.Now()))
	r.Discord.Advance(24*time.Hour - core.BeatEvery)
	must(r.t, r.live.store.Beat(r.t.Context(), r.Discord.Now()))
	r.cue()
}

func TestAnOutageAfterASkippedDayLeavesTheBoardsRebuildable(t *testing.T) {
	slow.Test(t)
	r := newRig(t)
	_, channel := r.newServer()
	p := r.newPlayer(channel)
	bottest.Want(t, p.Do("wordle guess", "word", r.openBoard(p)), "Streak: **1**")
	r.awaitBeat()
	r.skipDay()
	r.runChores()

	// The heartbeat asks Discord first, so this holds it back until a sweep has ended the streak.
	r.awaitBeat()
	swept := make(chan struct{})
	r.Discord.SetFaults(func(request fake.Request) fake.Fault {
		if strings.HasSuffix(request.Path, "/applications/@me") {
			select {
			case <-swept:
			case <-t.Context().Done():
			}
		}
		return fake.Fault{}
	})
	r.skipDay()
	bottest.Eventually(t, func() error {
		if r.waiting("closing:") != "" {
			return errors.New("the streak has not been closed")
		}
		return nil
	})
	r.proxy.Fail(redistest.Fault{Nth: 1, UntilHealed: true})
	close(swept)
	r.bot.AwaitOutput("players cannot be answered")
	r.proxy.Heal()

	r.awaitBeat()
	r.runChores()
	r.wantBoardsRebuildable()
}
