package gateway

import (
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"
)

// policy holds every duration that the package waits for.
type policy struct {
	readyTimeout time.Duration // from dialling to READY or RESUMED; also limits a REST call
	beatEvery    time.Duration // the longest time between heartbeats, whose answers show that the connection lives
	ackGrace     time.Duration // how late a heartbeat's acknowledgement may be
	firstBackoff time.Duration
	maxBackoff   time.Duration
	stableAfter  time.Duration // a connection that was ready this long resets the backoff
	identifyGap  time.Duration // between identifies in one max_concurrency bucket
	identifyCost time.Duration // how long the process takes to earn one more identify
	limitRecheck time.Duration // the longest wait before a spent session limit is read again
}

var defaultPolicy = policy{
	readyTimeout: 30 * time.Second,
	beatEvery:    4 * time.Second, // 15 of the 120 frames that a minute allows
	ackGrace:     5 * time.Second,
	firstBackoff: time.Second,
	maxBackoff:   time.Minute,
	stableAfter:  time.Minute,
	identifyGap:  5 * time.Second,
	identifyCost: 5 * time.Minute, // 288 a day
	limitRecheck: 10 * time.Minute,
}

// backoff is the pause after the given number of earlier failures in a row. The first retry is
// immediate, because an interaction waiting to be replayed has only three seconds to live.
func (p policy) backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	ceiling := min(p.firstBackoff<<min(failures-1, 20), p.maxBackoff)
	return ceiling/2 + rand.N(ceiling/2)
}

// ration reads Discord's own count of identifies, which unlike an allowance outlives a crash and
// covers every process. The first half of the day's limit is free to use. The last fifth is never
// used (ok is false). What lies between is spread over the time until the limit resets.
func ration(limit discordgo.SessionInformation) (wait time.Duration, ok bool) {
	untilReset := time.Duration(limit.ResetAfter) * time.Millisecond
	spare := limit.Remaining - limit.Total/5
	switch {
	case spare <= 0:
		return untilReset, false
	case limit.Remaining <= limit.Total/2:
		return untilReset / time.Duration(spare+1), true
	}
	return 0, true
}
