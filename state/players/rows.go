package players

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/servers"
)

// A player's rows are a pure function of their record. For those that it cannot write itself, the transaction
// that changes them queues a job, which is run at once; should that process die, a sweep runs it. Each write
// carries the record's revision, and never replaces a newer one.

var (
	// rowsJob writes a player's rows. Its detail is a revision.
	rowsJob = store.DeclareJob(&Schema, store.JobKind{Name: "rows"})
	// closingJob counts an abandoned game or a missed date, and clears an ended challenge's rows.
	closingJob = store.DeclareJob(&Schema, store.JobKind{Name: "closing"})
	// confirmJob compares a scope's rows with their record again. Its detail is a player and a revision.
	confirmJob = store.DeclareJob(&Schema, store.JobKind{Name: "confirm"})
)

// On a Cluster or under Sentinel, a player's record and their rows can be written to
// different masters, and a failover can lose the latest writes of either. So each side
// keeps a job, written along with its data, that compares the two again once replicas
// have caught up: the player's own job stays queued, and the rows get a confirmJob.
const confirmAfter = time.Minute

// Runners returns how this package's jobs are run.
func (s Players) Runners() store.Runners {
	return store.Runners{rowsJob: s.runRows, closingJob: s.closeGames, confirmJob: s.confirm, servers.ZoneJob: s.rezone}
}

func rowsJobOf(r *store.Record[player.Player]) store.Job {
	return store.JobOf(rowsJob, r.Key.Owner(), strconv.FormatInt(r.Revision, 10))
}

func rowsJobs(r *store.Record[player.Player]) store.Jobs { return store.Jobs{rowsJobOf(r): {}} }

func closingJobs(r *store.Record[player.Player]) store.Jobs {
	jobs := store.Jobs{}
	for _, closing := range r.Data.Closings() {
		jobs[store.JobOf(closingJob, r.Key.Owner(), strconv.FormatInt(closing.Unix(), 10))] = closing
	}
	return jobs
}

// rows is what one revision of a player's record means for other buckets.
// Writing it again, or after a later one, changes nothing.
type rows struct {
	player ids.Player
	from   leaderboards.Source
	// scopes are those to write. No reply shows those in unseen, unless it is made there.
	scopes, unseen []player.Scope
	standings      map[player.Scope]player.Standing
	// withdrawing lists challenges to delete; tidy says that the record lists work
	// which it can drop once this is written.
	withdrawing []ids.Action
	tidy        bool
	// job is the one that this fulfils.
	job store.Job
	at  time.Time
	// lost, if set, is a later revision that a failover has undone.
	lost int64
	// unconfirmed says that some rows have gone to what may be another master, and done that all have been written.
	unconfirmed, done atomic.Bool
}

func (work *rows) in(scope player.Scope) leaderboards.Entry {
	return leaderboards.Entry{
		Scope: scope, Player: work.player, Standing: work.standings[scope], From: work.from, Lost: work.lost,
	}
}

// rowsAt returns all that the record as stored means at now.
func (p *Profile) rowsAt(now time.Time) *rows {
	revision := p.record.Revision
	asOf, passed := time.UnixMilli(revision), int64(0)
	for _, closing := range p.Closings() {
		if closing.After(asOf) && !closing.After(now) {
			asOf = closing
			passed++
		}
	}
	work := &rows{
		player: p.ID, from: leaderboards.Source{revision, passed}, scopes: p.Scopes(), standings: p.Standings(asOf),
		withdrawing: p.Withdrawing, tidy: len(p.Leaving)+len(p.Withdrawing) > 0, job: rowsJobOf(p.record), at: now,
	}
	// The reply to a deletion speaks of all servers.
	if !p.Gone {
		work.unseen = append(p.Named(), p.Leaving...)
	}
	return work
}

// writeAfter has work written once t has committed. A player waits only for the rows that their
// reply can show, so a move costs them the same however many servers they are in.
func (s Players) writeAfter(t *store.Txn, p *Profile, work *rows, action core.Action) {
	p.writing = work
	t.Then(func(ctx context.Context) error {
		if action.Player == 0 {
			return s.write(ctx, work, work.scopes)
		}
		var shown, later []player.Scope
		for _, scope := range work.scopes {
			if scope != action.Server && slices.Contains(work.unseen, scope) {
				later = append(later, scope)
			} else {
				shown = append(shown, scope)
			}
		}
		if len(later) == 0 {
			s.DB.RunNow(ctx, func(ctx context.Context) error { return s.write(ctx, work, shown) })
		} else if s.DB.RunNow(ctx, func(ctx context.Context) error { return s.publish(ctx, work, shown) }) {
			s.DB.RunSoon(func(ctx context.Context) error { return s.write(ctx, work, later) })
		}
		return nil
	})
}

// Repeat is for an action that has reached the record before. Its first delivery may not have come as far as its rows.
func (s Players) Repeat(t *store.Txn, p *Profile, action core.Action) {
	s.writeAfter(t, p, p.rowsAt(action.At), action)
}

// RowsPending reports, after the commit, whether any rows are still to be written.
func (p *Profile) RowsPending() bool { return p.writing != nil && !p.writing.done.Load() }

// WriteRows brings the leaderboards up to date with a player's record as it stands.
func (s Players) WriteRows(ctx context.Context, id ids.Player, now time.Time) error {
	return s.runRows(ctx, store.Job{Owner: uint64(id)}, now)
}

func (s Players) runRows(ctx context.Context, job store.Job, now time.Time) error {
	p, err := s.fetchProfile(ctx, ids.Player(job.Owner))
	if err != nil {
		return err
	}
	work := p.rowsAt(now)
	if job.Kind.Name != "" {
		work.job = job
	}
	return s.write(ctx, work, work.scopes)
}

// write publishes the last scopes of work. It then drops its job, or keeps that for a second look.
func (s Players) write(ctx context.Context, work *rows, scopes []player.Scope) error {
	withdraw := func(ctx context.Context, id ids.Action) error { return s.Withdraw(ctx, s.DB, id) }
	if err := cmp.Or(s.publish(ctx, work, scopes), store.Each(ctx, work.withdrawing, withdraw)); err != nil {
		return err
	}
	work.done.Store(true)
	switch {
	case work.unconfirmed.Load():
		return s.DB.Commit(ctx, func(t *store.Txn) { t.Queue(work.job, work.at.Add(confirmAfter)) })
	case !work.tidy:
		return s.DB.Finish(ctx, work.job)
	}
	return s.DB.Transact(ctx, func(t *store.Txn) error {
		// A later revision has queued the same work again, and will tidy in turn.
		if p := s.OpenProfile(t, work.player); p.record.Revision == work.from[0] {
			p.Leaving, p.Withdrawing = nil, nil
			p.write(t, store.Stamp{})
		}
		t.Drop(work.job)
		return nil
	}, Records.At(work.player).Key)
}

func (s Players) publish(ctx context.Context, work *rows, scopes []player.Scope) error {
	return store.Each(ctx, scopes, func(ctx context.Context, scope player.Scope) error {
		entry := work.in(scope)
		return s.DB.Transact(ctx, func(t *store.Txn) error {
			if s.Publish(t, entry, work.at) && s.DB.Divided() {
				work.unconfirmed.Store(true)
				job := store.JobOf(confirmJob, scope, work.player.Text(), strconv.FormatInt(work.from[0], 10))
				t.Queue(job, work.at.Add(confirmAfter))
			}
			return nil
		}, entry.Keys()...)
	})
}

// confirm rewrites a player's rows if the revision that they show has been lost.
func (s Players) confirm(ctx context.Context, job store.Job, now time.Time) error {
	var id ids.Player
	var revision int64
	if _, err := fmt.Sscanf(job.Detail, "%d:%d", &id, &revision); err != nil {
		return fmt.Errorf("job %s is damaged", job)
	}
	p, err := s.fetchProfile(ctx, id)
	if err == nil && p.record.Revision != revision {
		work := p.rowsAt(now)
		if p.record.Revision < revision {
			work.lost = revision
		}
		err = s.publish(ctx, work, []player.Scope{player.Scope(job.Owner)})
	}
	if err != nil {
		return err
	}
	return s.DB.Finish(ctx, job)
}

// refresh gives a player the pardons that are due, and the zone of their home server.
func (s Players) refresh(ctx context.Context, id ids.Player, now time.Time) error {
	return s.Change(ctx, id, core.Action{At: now}, func(t *store.Txn, p *Profile) bool {
		return s.World(&t.Reader, now).BringUpToDate(p)
	})
}

func (s Players) closeGames(ctx context.Context, job store.Job, now time.Time) error {
	if err := s.refresh(ctx, ids.Player(job.Owner), now); err != nil {
		return err
	}
	return s.runRows(ctx, job, now)
}

// rezone refreshes everyone on a server's leaderboards of streaks, where its old midnight would otherwise
// show. Any other member gets its new zone with their next action.
func (s Players) rezone(ctx context.Context, job store.Job, now time.Time) error {
	r := s.DB.Reader(ctx)
	for _, puzzle := range wordle.Puzzles(s.Languages()) {
		members := leaderboards.Everyone(r, ids.Server(job.Owner), player.Ranking{Measure: player.ByStreak, Puzzle: puzzle})
		r.Fail(store.Each(ctx, members, func(ctx context.Context, id ids.Player) error { return s.refresh(ctx, id, now) }))
	}
	if r.Err() != nil {
		return r.Err()
	}
	return s.DB.Finish(ctx, job)
}

// FinishUpgrade writes the rows that an upgrade by this process has queued. The next sweep
// would too, but until then the monthly leaderboards of format 1 are empty.
func (s Players) FinishUpgrade(ctx context.Context) error {
	if !s.Upgraded() {
		return nil
	}
	// As after an import, abandoned games stay queued for a sweep, which knows Discord's time.
	return s.DB.Sweep(ctx, time.UnixMilli(0), store.Runners{rowsJob: s.runRows})
}
