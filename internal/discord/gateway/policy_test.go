package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/discord"
)

// These tests run the real supervisor and the real policy on synctest's clock. Only the sockets
// are replaced.

const day = 24 * time.Hour

// ledger is Discord's count of identifies, served from memory.
type ledger struct {
	shards, concurrency int
	frozen              bool // always reports a full limit

	mu         sync.Mutex
	start      time.Time
	identifies []time.Duration // since start
	lookups    int
}

func newLedger(shards int) *ledger {
	return &ledger{shards: shards, concurrency: 1, start: time.Now()}
}

func (l *ledger) client() *http.Client {
	return &http.Client{Transport: roundTripFunc(func(*http.Request) (*http.Response, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.lookups++
		limit := discordgo.SessionInformation{
			Total: 1000, Remaining: 1000, MaxConcurrency: l.concurrency,
			ResetAfter: int((day - time.Since(l.start)).Milliseconds()),
		}
		if !l.frozen {
			limit.Remaining -= len(l.identifies)
		}
		answer := httptest.NewRecorder()
		err := json.NewEncoder(answer).Encode(discordgo.GatewayBotResponse{URL: "unused", Shards: l.shards, SessionStartLimit: limit})
		return answer.Result(), err
	})}
}

func (l *ledger) options() Options {
	return Options{Client: l.client(), Log: slog.New(slog.DiscardHandler), OnState: func(int, bool) {}}
}

type connectFunc = func(context.Context, attempt) outcome

// supervise is Run without the sockets: each connection is one call of connect.
func supervise(ctx context.Context, o Options, connect connectFunc) error {
	r := newRunner(o, defaultPolicy)
	r.connect = connect
	return r.run(ctx)
}

// run supervises connect for the given time, and records each identify that it sends.
func (l *ledger) run(t *testing.T, o Options, span time.Duration, connect connectFunc) {
	ctx, cancel := context.WithTimeout(t.Context(), span)
	defer cancel()
	err := supervise(ctx, o, func(ctx context.Context, a attempt) outcome {
		if a.session.ID == "" {
			l.mu.Lock()
			l.identifies = append(l.identifies, time.Since(l.start))
			l.mu.Unlock()
		}
		return connect(ctx, a)
	})
	if err != nil {
		t.Fatal(err)
	}
}

// readyFor gets ready at once and fails with err after d.
func readyFor(d time.Duration, err error) connectFunc {
	return func(ctx context.Context, a attempt) outcome {
		a.onReady()
		_ = discord.Sleep(ctx, d)
		return outcome{session: session{ID: "id"}, greeted: true, err: err}
	}
}

func refusedWith(err error) connectFunc {
	return func(_ context.Context, a attempt) outcome {
		return outcome{session: a.session, greeted: true, err: err}
	}
}

func TestIdentifiesInADayOfFailures(t *testing.T) {
	for name, connect := range map[string]connectFunc{
		"op 9 for ever":                  refusedWith(errSessionLost),
		"never READY":                    refusedWith(errNotReady),
		"READY, then lost":               readyFor(0, errSessionLost),
		"lost just after backoff resets": readyFor(defaultPolicy.stableAfter, errSessionLost),
		"READY, dropped, resumes fail": func(ctx context.Context, a attempt) outcome {
			if a.session.ID == "" {
				return readyFor(0, errNoAck)(ctx, a)
			}
			return refusedWith(errNotReady)(ctx, a)
		},
	} {
		for _, size := range []struct{ shards, concurrency int }{{1, 1}, {16, 1}, {64, 16}} {
			synctest.Test(t, func(t *testing.T) {
				l := newLedger(size.shards)
				l.concurrency, l.frozen = size.concurrency, true
				l.run(t, l.options(), day, connect)
				got := len(l.identifies)
				t.Logf("%s, %d shards: %d identifies", name, size.shards, got)
				if got > 450 || got < 250 {
					t.Errorf("%s, %d shards: %d identifies a day, want it to keep trying, far below 1000", name, size.shards, got)
				}
			})
		}
	}
}

func TestIdentifiesInADayOfCrashes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(1)
		for time.Since(l.start) < day {
			ctx, crash := context.WithTimeout(t.Context(), day-time.Since(l.start))
			_ = supervise(ctx, l.options(), func(context.Context, attempt) outcome {
				l.identifies = append(l.identifies, time.Since(l.start))
				crash()
				return outcome{greeted: true}
			})
			crash()
			time.Sleep(time.Second)
		}
		t.Logf("%d identifies", len(l.identifies))
		if len(l.identifies) > 800 {
			t.Errorf("%d identifies, want 200 of the 1000 left over", len(l.identifies))
		}
		if last := l.identifies[len(l.identifies)-1]; last < day-10*time.Minute {
			t.Errorf("a mended bot would have been locked out from %v on", last)
		}
	})
}

func TestBucketsStartSideBySide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(6)
		l.concurrency = 2
		l.run(t, l.options(), time.Minute, readyFor(day, nil))
		const s = time.Second
		if want := []time.Duration{0, 0, 5 * s, 5 * s, 10 * s, 10 * s}; !slices.Equal(l.identifies, want) {
			t.Errorf("identified at %v, want %v", l.identifies, want)
		}
		if l.lookups != 3 {
			t.Errorf("%d calls of /gateway/bot, want one for each round", l.lookups)
		}
	})
}

func TestTurnComesBeforeEachIdentify(t *testing.T) {
	for _, storeErr := range []error{nil, errors.New("the store is down")} {
		synctest.Test(t, func(t *testing.T) {
			l := newLedger(8)
			l.concurrency = 4
			o := l.options()
			o.ShardCount, o.ShardIDs = 8, []int{3, 7}
			o.Turn = func(ctx context.Context, bucket int, gap time.Duration) error {
				if bucket != 3 || gap < 5*time.Second {
					t.Errorf("asked for bucket %d with a gap of %v", bucket, gap)
				}
				_ = discord.Sleep(ctx, time.Second)
				return storeErr
			}
			l.run(t, o, time.Hour, readyFor(time.Minute, errReconnect)) // the resumes take no turn
			if want := []time.Duration{time.Second, 7 * time.Second}; !slices.Equal(l.identifies, want) {
				t.Errorf("with the error %v: identified at %v, want %v", storeErr, l.identifies, want)
			}
		})
	}
}

func TestOutageSpendsNeitherAllowanceNorSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(1)
		l.frozen = true
		var readyAt []time.Duration
		l.run(t, l.options(), 5*time.Hour, func(ctx context.Context, a attempt) outcome {
			now := time.Since(l.start)
			if int(now.Hours())%2 == 0 { // down in the first, third and fifth hour
				return outcome{session: a.session, err: errors.New("no route")}
			}
			if resuming := a.session.ID != ""; resuming != (len(readyAt) > 0) {
				t.Errorf("at %v, resuming is %v", now, resuming)
			}
			readyAt = append(readyAt, now)
			return readyFor(time.Hour, errNoAck)(ctx, a)
		})
		if len(readyAt) != 2 || readyAt[0]%time.Hour > time.Minute || readyAt[1]%time.Hour > time.Minute {
			t.Errorf("ready at %v, want within a minute of the end of each outage", readyAt)
		}
		if tries := len(l.identifies); tries < 60 {
			t.Errorf("only %d tries in the first hour: the allowance held them back", tries)
		}
	})
}

func TestBackoffGrowsWithJitterAndResets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(1)
		var pauses []time.Duration
		ended := time.Now()
		l.run(t, l.options(), time.Hour, func(ctx context.Context, a attempt) outcome {
			pauses = append(pauses, time.Since(ended))
			defer func() { ended = time.Now() }()
			if len(pauses) == 12 {
				return readyFor(time.Minute, errNoAck)(ctx, a)
			}
			return readyFor(0, errNoAck)(ctx, a)
		})
		for i, seconds := range []time.Duration{0, 0, 1, 2, 4, 8, 16, 32, 60, 60, 60, 60, 0, 1} {
			if most := seconds * time.Second; pauses[i] > most || pauses[i] < most/2 {
				t.Errorf("pause %d was %v, want %v to %v", i, pauses[i], most/2, most)
			}
		}
		if len(slices.Compact(pauses[8:12])) == 1 {
			t.Error("the pauses have no jitter")
		}
	})
}
