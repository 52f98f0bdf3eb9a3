package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"tilebot/internal/store"
	"tilebot/internal/store/sqlite"
	"tilebot/state"
)

var (
	// afterPlay is when the bots of this part start, so that the day's leaderboards are full.
	afterPlay = lastDay.Add(time.Hour)
	// afterMissedDay is the first quarter past midnight by which everyone has missed a day.
	afterMissedDay = lastDay.Add(36*time.Hour + 16*time.Minute)
)

func measureSizes(ctx context.Context, l *lab) error {
	for _, players := range []int{1000, 1_000_000} {
		subjects, err := l.startAllRounders(ctx, l.count(players), true)
		if err != nil {
			return err
		}
		s := subjects[0]
		if err := l.compareWaits(ctx, []heavyWork{firstPages, backup}, s); err != nil {
			return err
		}
		if err := l.reportMemory(s, "after the start and those"); err != nil {
			return err
		}
		l.stopAll()
	}
	return nil
}

func measureEmbedded(ctx context.Context, l *lab) error {
	subjects, err := l.startAllRounders(ctx, l.count(100_000), false, true)
	if err != nil {
		return err
	}
	if err := l.comparePages(ctx, subjects...); err != nil {
		return err
	}
	if err := l.compareWaits(ctx, allHeavyWork, subjects...); err != nil {
		return err
	}
	for _, s := range subjects {
		if err := l.reportMemory(s, "after all that"); err != nil {
			return err
		}
	}
	return nil
}

// startAllRounders starts a bot on each of those stores, and waits for its first backup.
func (l *lab) startAllRounders(ctx context.Context, players int, areEmbedded ...bool) (subjects []*subject, _ error) {
	for _, isEmbedded := range areEmbedded {
		started, err := l.startSubjects(ctx, setup{
			players: players, embedded: isEmbedded, allRounders: true, observed: true,
			furnish: func(_ context.Context, s *subject, _ *state.Store) error {
				s.discord.SetTime(afterPlay)
				return nil
			},
		})
		if err != nil {
			return nil, err
		}
		s := started[0]
		l.report(fmt.Sprintf("start with %d players, %s", players, s.storeName()), fmt.Sprintf("%.2f s", s.started.Seconds()))
		if isEmbedded {
			if err := s.awaitBackup(ctx); err != nil {
				return nil, err
			}
			file, err := os.Stat(sqlite.Path(s.store.Dir))
			if err != nil {
				return nil, err
			}
			l.report("  its file", mebibytes(uint64(file.Size())))
		}
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func (s *subject) storeName() string {
	if s.embedded {
		return "embedded store"
	}
	return "Redis"
}

func (l *lab) reportMemory(s *subject, when string) error {
	peak, err := s.peakMemory()
	if err != nil {
		return err
	}
	if !s.embedded {
		server, err := s.redis.peakMemory()
		if err != nil {
			return err
		}
		peak += ", and " + server + " in Redis"
	}
	l.report(fmt.Sprintf("peak memory %s, %s", when, s.storeName()), peak)
	return nil
}

// heavyWork is something that a store does while a player waits for a move.
type heavyWork struct {
	name string
	work func(context.Context, *lab, *subject) error
}

func pagesAt(name string, d depth) heavyWork {
	return heavyWork{name, func(ctx context.Context, _ *lab, s *subject) error { return s.readEveryBoard(ctx, d) }}
}

var (
	firstPages   = pagesAt("first pages", firstPage)
	backup       = heavyWork{"a backup", func(ctx context.Context, l *lab, s *subject) error { return l.backUp(ctx, s) }}
	allHeavyWork = []heavyWork{
		{"nothing", func(_ context.Context, l *lab, _ *subject) error {
			time.Sleep(l.duration(10 * time.Second))
			return nil
		}},
		firstPages, pagesAt("deep pages", deepPage), pagesAt("last pages", lastPage), backup,
		{"a day's end", func(ctx context.Context, _ *lab, s *subject) error { return s.endDay(ctx) }},
	}
)

// compareWaits reports how long a player waits for a move while each store does heavy work.
func (l *lab) compareWaits(ctx context.Context, all []heavyWork, subjects ...*subject) error {
	for _, heavy := range all {
		for _, s := range subjects {
			began := time.Now()
			waits, err := s.waitsDuring(ctx, func() error { return heavy.work(ctx, l, s) })
			if err != nil {
				return fmt.Errorf("%s, %s: %w", heavy.name, s.storeName(), err)
			}
			l.report(fmt.Sprintf("a move during %s, %s", heavy.name, s.storeName()), fmt.Sprintf("%s, over %.1f s", waits, time.Since(began).Seconds()))
		}
	}
	return nil
}

// backUp exports a Redis as its host would, and has a bot on the embedded store
// make the day's backup again.
func (l *lab) backUp(ctx context.Context, s *subject) error {
	if !s.embedded {
		export := exec.CommandContext(ctx, l.program("tilebot"), "export")
		// A build for --profile needs a place for its profile.
		export.Env, export.Dir = []string{"REDIS_URL=" + s.redis.url, "CPU_PROFILE=" + os.DevNull}, l.dir
		return export.Run()
	}
	if err := os.RemoveAll(store.BackupDir(s.store.Dir)); err != nil {
		return err
	}
	s.discord.SetTime(afterPlay.Add(50 * time.Minute))
	return s.awaitBackup(ctx)
}

func (s *subject) awaitBackup(ctx context.Context) error {
	return poll(ctx, func() (bool, error) { return len(store.Backups(store.BackupDir(s.store.Dir))) > 0, nil })
}

// endDay has every player miss a day at once. The new date also brings a backup.
func (s *subject) endDay(ctx context.Context) error {
	s.discord.SetTime(afterMissedDay)
	return s.awaitSweep(ctx)
}

// awaitSweep waits until a sweep has found jobs for most players, and a later one has found none.
func (s *subject) awaitSweep(ctx context.Context) error {
	found := false
	return poll(ctx, func() (bool, error) {
		jobs, err := s.bots[0].counter(ctx, "tilebot_sweeper_backlog")
		found = found || jobs >= s.players/2
		return found && jobs == 0, err
	})
}

func poll(ctx context.Context, done func() (bool, error)) error {
	for {
		if is, err := done(); is || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(200 * time.Millisecond):
		}
	}
}
