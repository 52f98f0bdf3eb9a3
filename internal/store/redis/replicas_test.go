package redis

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/store/backend"
	"tilebot/internal/testkit/redistest"
)

// replicated returns a store whose master has a replica, as under Sentinel.
func replicated(t *testing.T) (d *DB, master, replica *redistest.Server) {
	master, replica = redistest.Start(t), redistest.Start(t)
	replica.Follow(master)
	d = dial(t, Config{URL: master.URL()})
	d.layout.Divided = true
	return d, master, replica
}

func wantUncertain(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, backend.ErrUncertain) {
		t.Errorf("%s: %v", what, err)
	}
}

func TestAMoveIsConfirmedOnlyOnceAReplicaHasIt(t *testing.T) {
	t.Parallel()
	d, _, replica := replicated(t)
	// A busy machine can keep even a sound replica waiting.
	for commit(t, d, true, move) != nil {
		time.Sleep(10 * time.Millisecond)
	}
	if got := replica.Client().Get(t.Context(), d.spell(record)).Val(); got != move.Value {
		t.Errorf("the replica has %q", got)
	}

	replica.Pause()
	defer replica.Resume()
	trips := tripsOf(d)
	wantUncertain(t, "a move", commit(t, d, true, move))
	if got := trips(); !slices.Equal(got[1:], []string{"multi set exec", "wait", "info"}) {
		t.Errorf("it sent %q", got)
	}
	wantUncertain(t, "a move that finds itself done", commit(t, d, true))
	if got := trips(); !slices.Equal(got[1:], []string{"unwatch", "multi set del exec", "wait", "info"}) {
		t.Errorf("it sent %q", got)
	}
	must(t, commit(t, d, false, move))
	trips()
	must(t, commit(t, d, false))
	if got := trips(); len(got) != 1 {
		t.Errorf("a look sent %q", got)
	}
}

func TestAReplicaIsMissedEvenIfNobodyPlayedWhileItWasThere(t *testing.T) {
	t.Parallel()
	d, master, replica := replicated(t)
	stop := d.watchReplicas()
	for expected, _ := d.replicas.expected.Load(master.Addr()); expected != true; expected, _ = d.replicas.expected.Load(master.Addr()) {
		time.Sleep(time.Millisecond)
	}
	stop()
	replica.Kill()
	wantUncertain(t, "a move", commit(t, d, true, move))

	// Another master behind the same address, as after Sentinel has promoted the only replica, goes on alone.
	master.Follow(redistest.Start(t))
	must(t, master.Client().Do(t.Context(), "replicaof", "no", "one").Err())
	must(t, commit(t, d, true, move))
	trips := tripsOf(d)
	must(t, commit(t, d, true, move))
	if got := trips(); slices.Contains(got, "wait") {
		t.Errorf("it sent %q", got)
	}
}

func TestAReplicaIsWaitedForUntilAMinuteAfterItWasLastHeard(t *testing.T) {
	var r replicas
	noon := time.Date(2026, time.June, 10, 12, 0, 0, 0, time.UTC)
	for _, step := range []struct {
		second            int
		id, role, replica string
		want              bool
	}{
		{0, "a", "master", "", false},
		{1, "a", "master", "state=wait_bgsave,offset=0,lag=0", false},
		{10, "a", "master", "state=online,offset=9,lag=0", true},
		{40, "a", "master", "state=online,offset=9,lag=30", true},
		{41, "b", "master", "", false},
		{42, "b", "slave", "", true},
		{70, "a", "master", "", true},
		{71, "a", "master", "state=online,offset=9,lag=61", false},
	} {
		info := map[string]string{"master_replid": step.id, "role": step.role, "slave0": step.replica}
		if got := r.note("address", info, noon.Add(time.Duration(step.second)*time.Second)); got != step.want {
			t.Errorf("%+v gave %v", step, got)
		}
	}
}

func TestWhereWaitOrInfoIsRefusedPlayGoesOnWithOneWarning(t *testing.T) {
	t.Parallel()
	d, master, replica := replicated(t)
	replica.Pause()
	defer replica.Resume()
	for _, command := range []string{"wait", "info"} {
		var log bytes.Buffer
		d.log, d.replicas = slog.New(slog.NewTextHandler(&log, nil)), replicas{}
		must(t, master.Client().Do(t.Context(), "acl", "setuser", "default", "+@all", "-"+command).Err())
		must(t, errors.Join(commit(t, d, true, move), commit(t, d, true, move)))
		if strings.Count(log.String(), "'"+command+"'") != 1 {
			t.Errorf("without %s, the log has:\n%s", command, &log)
		}
		if warnings := d.Inspect(t.Context()).Warnings; command == "wait" && !strings.Contains(strings.Join(warnings, ""), "WAIT") {
			t.Errorf("an inspection warns of %q", warnings)
		}
	}
}

func TestAMasterThatBecomesAReplicaConfirmsNothing(t *testing.T) {
	t.Parallel()
	d, master, replica := replicated(t)
	d.replicas.expected.Store(master.Addr(), true)
	d.client().AddHook(beforeTrip(func(names string) {
		if names == "wait" {
			replica.TakeOverFrom(master)
		}
	}))
	wantUncertain(t, "a move", commit(t, d, true, move))
}
