package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/ids"
	"tilebot/internal/store/form"
)

// MetaRecord is what a store knows of itself. Its record's version is the store's
// format, which every release checks before it starts.
type MetaRecord struct {
	// Secret decides every daily word and deal.
	Secret []byte `json:"secret,omitempty"`
	// Importing is set while an import has written only part of its records.
	Importing bool `json:"importing,omitzero"`
	// Upgrading is set while the store is on its way from an earlier format: From, or 1 if that is absent.
	Upgrading bool `json:"upgrading,omitzero"`
	From      int  `json:"from,omitzero"`
	// App is the Discord app whose bot runs the jobs that need Discord.
	App ids.App `json:"app,omitzero"`
}

// Meta names the store's one [MetaRecord].
var Meta = Declare[uint64](ownKinds, Kind[MetaRecord]{Name: "meta", Idle: true}).At(0)

// formerFormat returns the format that a store has yet to be upgraded from, or else this one.
func formerFormat(meta *Record[MetaRecord]) int {
	if meta.Data.Upgrading {
		return max(1, meta.Data.From)
	}
	return cmp.Or(meta.Version, Format)
}

// Outdated reports whether the store needs [Store.Upgrade] before it is written to.
func Outdated(meta *Record[MetaRecord]) bool { return formerFormat(meta) < Format }

// Format 1 has two queues in each bucket. An entry of the first starts with a letter
// for its kind, and one of the second is only a server's ID.
const formerTasks, formerRecaps = "due", "recaps"

// formerJobs has today's name for each kind of job that an earlier format named otherwise.
var formerJobs = map[string]string{
	"p": "rows", "c": "closing", "v": "confirm", "z": "zone", "d": "count", "duel": "count",
}

// Upgrade brings a store of an earlier format up to this one. It backs up the embedded
// store, and then marks the store, on which earlier releases then refuse to start. Every
// later step can be repeated, so it may be interrupted, or run by several processes at once.
func (s *Store) Upgrade(ctx context.Context) error {
	ctx = asItIs(ctx)
	s.upgrading.Lock()
	defer s.upgrading.Unlock()
	meta, err := Meta.Fetch(ctx, s)
	if err != nil || !Outdated(meta) {
		return err
	}
	if err := s.backUpFormer(ctx, meta.Version); err != nil {
		return err
	}
	if err := s.markUpgrading(ctx, true); err != nil {
		return err
	}
	if err := s.upgradeMarked(ctx, formerFormat(meta)); err != nil {
		return fmt.Errorf("the upgrade to data format %d stopped part way (%w); the next start goes on with it",
			Format, err)
	}
	s.log.Info("upgraded the store", "format", Format)
	return nil
}

// backUpFormer comes before the first write, which is what converts the file of an earlier format.
func (s *Store) backUpFormer(ctx context.Context, format int) error {
	if s.file == nil || format == Format {
		return nil
	}
	if s.file.Guest {
		return errors.New("the store has an earlier format; start the bot once, to upgrade it")
	}
	s.backups.Lock()
	defer s.backups.Unlock()
	path := filepath.Join(BackupDir(s.dir), fmt.Sprintf("tilebot-format%d.jsonl", format))
	if err := s.exportTo(ctx, path); err != nil {
		return fmt.Errorf("cannot back up the store before upgrading it, so it is left as it was: %w", err)
	}
	s.log.Info("backed up the store before upgrading it", "path", path)
	return nil
}

func (s *Store) markUpgrading(ctx context.Context, upgrading bool) error {
	_, err := Meta.Update(ctx, s, Stamp{}, func(_ *Txn, meta *Record[MetaRecord]) error {
		if upgrading && Outdated(meta) {
			meta.Data.Upgrading, meta.Data.From = true, formerFormat(meta)
		} else {
			meta.Data.Upgrading, meta.Data.From = false, 0
		}
		return nil
	})
	return err
}

func (s *Store) upgradeMarked(ctx context.Context, from int) error {
	all := make([]uint8, buckets)
	for bucket := range all {
		all[bucket] = uint8(bucket)
	}
	if err := Each(ctx, all, s.moveJobs); err != nil {
		return err
	}
	if err := s.upgradeRecords(ctx, from); err != nil {
		return err
	}
	return s.markUpgrading(ctx, false)
}

// moveJobs puts a bucket's jobs where this format has them, and wakes their queues. It watches for jobs
// being queued, or it could undo what a process that has finished the upgrade has done since.
// A job that has been done meanwhile may come back, and is found to be done.
func (s *Store) moveJobs(ctx context.Context, bucket uint8) error {
	return s.Transact(ctx, func(t *Txn) error {
		for _, name := range []string{queueNames[Sweeps], queueNames[Backlog], formerTasks, formerRecaps} {
			from := Key{bucket: bucket, name: name}
			for _, entry := range t.Members(from, 0) {
				job := s.formerJob(name, entry.Name)
				// An entry that names no owner of this bucket is no job, and is left alone.
				if to := job.queue(); to.bucket == bucket && (to != from || job.String() != entry.Name) {
					t.Remove(from, entry.Name)
					t.Queue(job, form.Time(entry.Score))
				} else if to == from {
					t.wake(from)
				}
			}
		}
		return nil
	}, nextDue(Sweeps.in(bucket)), nextDue(Calls.in(bucket)), nextDue(Backlog.in(bucket)), nextDue(Reviews.in(bucket)))
}

// formerJob returns the job that an entry of an earlier format's queue stands for.
func (s *Store) formerJob(queue, entry string) Job {
	if queue == formerRecaps {
		entry = "recap:" + entry
	}
	name, owner, detail, _ := split(entry)
	kind, known := s.schema.jobKind(cmp.Or(formerJobs[name], name))
	if !known && queue == queueNames[Backlog] {
		kind.Queue = Backlog
	}
	return Job{kind, owner, detail}
}

// upgradeRecords does for each record what its kind needs in a store of that format.
func (s *Store) upgradeRecords(ctx context.Context, from int) error {
	if from == Format {
		return nil
	}
	return s.scan(ctx, func(keys []Key) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(writesAtOnce)
		for _, k := range keys {
			group.Go(func() error { return s.upgradeRecord(ctx, k, from) })
		}
		return group.Wait()
	})
}

func (s *Store) upgradeRecord(ctx context.Context, k Key, from int) error {
	kind := s.schema.kindOf(k)
	var steps []func(*Txn, Key)
	if from == 1 && kind.review.Name != "" {
		// That format had no reviews.
		steps = append(steps, (*Txn).queueReview)
	}
	for format := from; format < Format; format++ {
		if step := kind.upgrades[format]; step != nil {
			steps = append(steps, step)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	err := s.Transact(ctx, func(t *Txn) error {
		for _, step := range steps {
			step(t, k)
		}
		return nil
	}, k)
	if errors.Is(err, errDamaged) {
		// It must not keep the bot from starting for everyone else.
		s.log.Warn("a record is left as it was", "error", err)
		return nil
	}
	return err
}
