package store

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/store/form"
)

// fillFormer gives the store records and jobs as an earlier format has them.
func (s *rig) fillFormer(format int) {
	record := func(data string) string { return fmt.Sprintf(`{"v":%d,"rev":1,"data":%s}`, format, data) }
	s.plant(Meta.Key, record(`{"secret":"c2VjcmV0"}`))
	s.plant(people.At(1).Key, record(`{"count":1,"obsolete":true}`))
	add := func(queue string, owner uint64, entry string, due time.Time) {
		s.commit(func(t *Txn) { t.Add(Key{bucket: bucketOf(owner), name: queue}, entry, form.Millis(due)) })
	}
	if format == 1 {
		add("due", 2, "d:2", minute(2))
		add("recaps", 3, "3", minute(3))
		add("due", 4, "later:4:a", minute(4))
		return
	}
	add("backlog", 1, "away:1", time.Time{})
	add("jobs", 2, "duel:2", minute(2))
	add("jobs", 3, "recap:3", minute(3))
	add("jobs", 4, "later:4:a", minute(4))
}

func (s *rig) outdated() bool {
	s.t.Helper()
	meta, err := Meta.Fetch(s.ctx, s.Store)
	must(s.t, err)
	return Outdated(meta)
}

func (s *rig) checkUpgradedRecords(format int) {
	t := s.t
	t.Helper()
	same(t, "meta", dataIn(s.raw(Meta.Key)), `{"secret":"c2VjcmV0"}`)
	same(t, "outdated", s.outdated(), false)
	same(t, "the record", dataIn(s.raw(people.At(1).Key)), `{"count":1,"text":"`+"12"[format-1:]+`"}`)
	same(t, "reviews", s.due(noon, awayJob), []string{"away:1"})
}

func (s *rig) checkUpgraded(format int) {
	t := s.t
	t.Helper()
	s.checkUpgradedRecords(format)
	same(t, "sweeps", s.queued(Sweeps, 2, 3, 4), map[string]time.Time{"count:2": minute(2), "later:4:a": minute(4)})
	same(t, "calls", s.queued(Calls, 3), map[string]time.Time{"recap:3": minute(3)})
	same(t, "due", s.due(minute(4), countJob, JobKind{Name: "later"}), []string{"count:2", "later:4:a"})
	same(t, "due calls", s.due(minute(4), recapJob), []string{"recap:3"})
}

func eachFormerFormat(t *testing.T, backends []sort, test func(t *testing.T, s *rig, format int)) {
	for format := 1; format < Format; format++ {
		t.Run(fmt.Sprint("format", format), func(t *testing.T) {
			on(t, backends, func(t *testing.T, s *rig) {
				s.fillFormer(format)
				test(t, s, format)
			})
		})
	}
}

func TestProcessesUpgradeSideBySide(t *testing.T) {
	eachFormerFormat(t, []sort{onMiniredis, onRedis, onCluster}, func(t *testing.T, s *rig, format int) {
		var group errgroup.Group
		for _, process := range []*rig{s, s.another()} {
			group.Go(func() error { return process.Upgrade(s.ctx) })
		}
		must(t, group.Wait())
		s.checkUpgraded(format)
	})
}

func TestAnUpgradeGoesOnWhereverItStopped(t *testing.T) {
	eachFormerFormat(t, []sort{onEmbedded}, func(t *testing.T, s *rig, format int) {
		stops := 0
		for ; s.outdated(); stops++ {
			if s.Upgrade(dyingAt(s.ctx, stops+1)) == nil {
				break
			}
			meta, err := Meta.Fetch(s.ctx, s.Store)
			must(t, err)
			same(t, "the format that earlier releases see", meta.Version, Format)
		}
		if stops < 3 {
			t.Errorf("it stopped only %d times", stops)
		}
		s.checkUpgraded(format)
	})
}

func TestASlowUpgradeUndoesNothingThatHasHappenedSince(t *testing.T) {
	s := open(t, onRedis.start(t))
	s.fillFormer(2)
	var overtaken atomic.Bool
	ctx := tapped(s.ctx, func(c call, send func() error) error {
		movesRecap := c.commits() && c.writes[0].Value == "recap:3"
		if movesRecap && !overtaken.Swap(true) {
			other := s.another()
			must(t, other.Upgrade(s.ctx))
			other.queue(job(recapJob, 3), minute(1))
		}
		return send()
	})
	must(t, s.Upgrade(ctx))
	same(t, "calls", s.queued(Calls, 3), map[string]time.Time{"recap:3": minute(1)})
	same(t, "outdated", s.outdated(), false)
}

func TestAnUpgradeLeavesRecordsThatAreDamagedOrGone(t *testing.T) {
	s := open(t, onEmbedded.start(t))
	s.fillFormer(2)
	s.plant(people.At(7).Key, `{"v":2,"rev":1,"data":{"count":"many"}}`)
	s.plant(people.At(8).Key, `{"v":2,"rev":1,"data":{}}`)
	must(t, s.markUpgrading(s.ctx, true))
	must(t, s.Upgrade(tapped(s.ctx, func(c call, send func() error) error {
		err := send()
		if c.name == "scan" {
			s.commit(func(t *Txn) { t.Erase(8) })
		}
		return err
	})))
	s.checkUpgraded(2)
	same(t, "damaged", s.raw(people.At(7).Key), `{"v":2,"rev":1,"data":{"count":"many"}}`)
	same(t, "gone", s.raw(people.At(8).Key), "")
}

func TestTheEmbeddedStoreIsBackedUpBeforeAnUpgradeAndTheBackupImports(t *testing.T) {
	eachFormerFormat(t, []sort{onEmbedded}, func(t *testing.T, s *rig, format int) {
		dir := BackupDir(s.dir)
		must(t, os.WriteFile(dir, nil, 0o600))
		before := s.raw(Meta.Key)
		if err := s.Upgrade(s.ctx); err == nil || s.raw(Meta.Key) != before {
			t.Fatalf("with nowhere to back up to: %v", err)
		}
		must(t, os.Remove(dir))

		// It stops once the store is marked, and an export of that must be upgraded too.
		if s.Upgrade(dyingAt(s.ctx, 1)) == nil {
			t.Fatal("the upgrade did not stop")
		}
		backup, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("tilebot-format%d.jsonl", format)))
		must(t, err)
		for _, export := range []string{string(backup), s.export()} {
			restored := open(t, onMiniredis.start(t))
			must(t, restored.restoreFrom(s.ctx, export))
			restored.checkUpgradedRecords(format)
		}
	})
}
