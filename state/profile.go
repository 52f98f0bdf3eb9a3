package state

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// profile is a player's record, open in a transaction.
type profile struct {
	*player.Player
	id     uint64
	record *store.Record[playerRecord]
	// What the record put on the leaderboards, and had queued, when it was read.
	standings map[uint64]player.Standing
	closings  []time.Time
}

func newProfile(r *store.Record[playerRecord]) (*profile, error) {
	p, err := r.Data.player()
	if err != nil {
		return nil, err
	}
	if r.Version == 1 {
		// That format had no freezes.
		for series, track := range p.Dailies {
			track.Stats.Streak.Freezes = wordle.FreezesFor(track.Stats.Streak.Current)
			p.Dailies[series] = track
		}
	}
	return &profile{Player: p, id: r.Key.Owner(), record: r, standings: p.Standings(time.UnixMilli(r.Revision)), closings: p.Closings()}, nil
}

func openProfile(t *store.Txn, id uint64) (*profile, error) {
	r, err := players.At(id).Open(t)
	if err != nil {
		return nil, err
	}
	return newProfile(r)
}

func (s *Store) fetchProfile(ctx context.Context, id uint64) (*profile, error) {
	r, err := players.At(id).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return newProfile(r)
}

func (p *profile) write(t *store.Txn, action Action) bool {
	p.record.Keep = players.Keep
	// The record must outlast the work that it lists.
	if p.Gone && len(p.Leaving)+len(p.Withdrawing) == 0 {
		p.record.Keep = p.MarksLast()
	}
	p.record.Data = recordPlayer(p.Player)
	return p.record.Save(t, action.stamp())
}

// save writes the record and queues, in the same transaction, what has to be
// derived from it. It returns that work, or nil if there is none.
func (p *profile) save(t *store.Txn, action Action) *derivation {
	if p.record.Data.Gone && !p.Gone {
		// The deletion may have come after this action's use was noted.
		t.Ensure(playerHolder().job(p.id))
	}
	moved := p.record.Exists() && p.record.Data.Zone != p.Zone.String()
	if !p.write(t, action) {
		return nil
	}
	if moved {
		// Should they have a reminder, this has it planned anew.
		t.Queue(reminderJob(p.id), action.At)
	}
	closings := p.Closings()
	for _, closing := range p.closings {
		if !slices.ContainsFunc(closings, closing.Equal) {
			t.Drop(closingJob(p.id, closing))
		}
	}
	for _, closing := range closings {
		if !slices.ContainsFunc(p.closings, closing.Equal) {
			t.Queue(closingJob(p.id, closing), closing)
		}
	}
	work := p.derive(action.At)
	work.scopes = slices.DeleteFunc(work.scopes, func(scope uint64) bool {
		return work.standings[scope].Equal(p.standings[scope]) && !slices.Contains(p.Leaving, scope)
	})
	if len(work.scopes)+len(p.Withdrawing) == 0 {
		return nil
	}
	t.Queue(work.job, action.At)
	return work
}

// erase deletes the player's records. It returns the work that it has queued: their rows, and their seats.
func (p *profile) erase(t *store.Txn, action Action) (work *derivation, leaving []store.Job, err error) {
	if leaving, err = leaveSeats(t, p.id, action.At); err != nil {
		return nil, nil, err
	}
	if err := fadeHosted(t, p.id, action); err != nil {
		return nil, nil, err
	}
	p.Erase(action.At)
	t.Erase(p.id)
	work = p.save(t, action)
	t.Drop(playerHolder().job(p.id))
	return work, leaving, nil
}

// credit adds to a player's record the result of a game that is kept in another bucket.
func (s *Store) credit(ctx context.Context, playerID uint64, ended, now time.Time, add func(*store.Txn, *profile) error) error {
	// Rows derived as of the game's end would undo what has been swept since.
	if now.Before(ended) {
		now = ended
	}
	var work *derivation
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		p, err := openProfile(t, playerID)
		if err == nil {
			err = add(t, p)
		}
		if err != nil {
			return err
		}
		work = p.save(t, Action{At: now})
		return nil
	}, players.At(playerID).Key)
	if err != nil || work == nil {
		return err
	}
	return s.apply(ctx, work)
}

// playerJobs returns the jobs that rebuild all that is derived from a record.
func playerJobs(r *store.Record[playerRecord]) (store.Jobs, error) {
	p, err := r.Data.player()
	if err != nil {
		return nil, err
	}
	jobs := store.Jobs{rowsJob(r.Key.Owner(), r.Revision): {}}
	for _, closing := range p.Closings() {
		jobs[closingJob(r.Key.Owner(), closing)] = closing
	}
	return jobs, nil
}

// upgradePlayer has a player's rows written anew, since format 1 had no freezes and no seasons.
func upgradePlayer(t *store.Txn, r *store.Record[playerRecord]) error {
	if p, err := r.Data.player(); err != nil || len(p.Named()) == 0 {
		return err
	}
	jobs, err := playerJobs(r)
	for job, due := range jobs {
		t.Queue(job, due)
	}
	return err
}
