// Package players keeps each player's own record, and derives their leaderboard rows from it.
//
// Every action first catches the record up on the dates that have been missed, and reads outages and
// wordless dates only if there are any. For players who stay away, a job does so at a quarter past their
// midnight, before their row would lapse. After an outage, the jobs that are overdue are those of
// exactly the streaks that need it.
package players

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/streak"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
)

// Schema has this package's kinds.
var Schema store.Schema

var (
	// Records has every player's. Deleting their data empties it, and its jobs then remove their rows and challenges.
	Records = store.Declare[ids.Player](&Schema, store.Kind[player.Player]{
		Name: "player", Review: core.PlayerReview, Blank: func() player.Player { return *player.New() },
		Jobs: closingJobs, Rebuild: rowsJobs,
		Upgrades: map[int]func(*store.Txn, *store.Record[player.Player]){1: upgradeFormat1},
	})
	// Histories have the results that those have retired.
	Histories = store.Declare[ids.Player](&Schema, store.Kind[player.History]{
		Name: "history", Personal: true, Blank: func() player.History { return player.History{} },
	})

	// RemindJob sends a player's reminder.
	RemindJob = store.DeclareJob(&Schema, store.JobKind{Name: "remind", Queue: store.Backlog})
)

// Players keeps them.
type Players struct {
	leaderboards.Leaderboards
	Libraries libraries.Libraries
	// Withdraw deletes a challenge whose author has deleted their data.
	Withdraw func(context.Context, *store.Store, ids.Action) error
}

// Profile is a player's record, open in a transaction.
type Profile struct {
	*player.Player
	ID     ids.Player
	record *store.Record[player.Player]
	// These are as they were read.
	standings map[player.Scope]player.Standing
	zone      *time.Location
	wasGone   bool
	// writing is the rows that follow its transaction.
	writing *rows
}

func (s Players) profileOf(r *store.Record[player.Player]) *Profile {
	p := &r.Data
	p.NoFreezes = s.NoFreezes()
	if r.Version == 1 {
		// That format had no freezes.
		for series, track := range p.Dailies {
			track.Streak.Freezes = streak.FreezesFor(track.Streak.Current)
			p.Dailies[series] = track
		}
	}
	return &Profile{Player: p, ID: ids.Player(r.Key.Owner()), record: r, zone: p.Zone, wasGone: p.Gone}
}

// OpenProfile reads and watches a player's record.
func (s Players) OpenProfile(t *store.Txn, id ids.Player) *Profile {
	p := s.profileOf(Records.At(id).Open(t))
	p.standings = p.Standings(time.UnixMilli(p.record.Revision))
	return p
}

func (s Players) fetchProfile(ctx context.Context, id ids.Player) (*Profile, error) {
	r, err := Records.At(id).Fetch(ctx, s.DB)
	return s.profileOf(r), err
}

// Exists reports whether the player has a record that they have not emptied.
func (p *Profile) Exists() bool { return p.record.Exists() && !p.Gone }

// Has reports whether action has reached the record before.
func (p *Profile) Has(action core.Action) bool { return p.record.Has(action.Stamp()) }

// Erase forgets the player, and also whatever a later release has noted of them.
func (p *Profile) Erase(now time.Time) {
	p.Player.Erase(now)
	p.record.Replace(*p.Player)
}

func (p *Profile) write(t *store.Txn, stamp store.Stamp) bool {
	p.record.Keep = Records.Keep
	// The record must outlast the work that it lists.
	if p.Gone && len(p.Leaving)+len(p.Withdrawing) == 0 {
		p.record.Keep = p.MarksLast()
	}
	return p.record.Save(t, stamp)
}

// SaveProfile writes the record. The same transaction queues the rows that have changed, which are
// then written at once. An action with no player is the store's own, and fails if they cannot be.
func (s Players) SaveProfile(t *store.Txn, p *Profile, action core.Action) {
	if p.wasGone && !p.Gone {
		// The deletion may have come after this action's use was noted.
		t.Ensure(store.JobOf(core.PlayerReview, p.ID))
	}
	moved := p.record.Exists() && p.zone.String() != p.Zone.String()
	if !p.write(t, action.Stamp()) {
		return
	}
	if moved {
		// Should they have a reminder, this has it planned anew.
		t.Queue(store.JobOf(RemindJob, p.ID), action.At)
	}
	work := p.rowsAt(action.At)
	work.scopes = slices.DeleteFunc(work.scopes, func(scope player.Scope) bool {
		return work.standings[scope].Equal(p.standings[scope]) && !slices.Contains(p.Leaving, scope)
	})
	if here := slices.Index(work.scopes, action.Server); here >= 0 && !s.DB.Divided() && !work.tidy {
		// One master can take these along with the record, which spares a job and a commit.
		s.Publish(t, work.in(action.Server), action.At)
		work.scopes = slices.Delete(work.scopes, here, here+1)
	}
	if len(work.scopes)+len(p.Withdrawing) > 0 {
		t.Queue(work.job, action.At)
		s.writeAfter(t, p, work, action)
	}
}

// Change runs a change that is no move of the player's own on their record, and saves that if it reports true.
func (s Players) Change(ctx context.Context, id ids.Player, cause core.Action, change func(*store.Txn, *Profile) bool, more ...store.Key) error {
	return s.DB.Transact(ctx, func(t *store.Txn) error {
		if p := s.OpenProfile(t, id); change(t, p) {
			s.SaveProfile(t, p, cause.Again())
		}
		return nil
	}, append(more, Records.At(id).Key)...)
}

// Player returns anyone's record as it stands at now, without changing it.
func (s Players) Player(ctx context.Context, id ids.Player, now time.Time) (*player.Player, error) {
	r := s.DB.Reader(ctx)
	p := s.profileOf(Records.At(id).Read(r))
	// It is only looked at, so it stays in the zone that it has.
	p.CatchUp(now, func(ids.Server) *time.Location { return p.Zone }, s.World(r, now).Pardoned)
	return p.Player, r.Err()
}

// upgradeFormat1 has a player's rows written anew, since that format had no freezes and no seasons.
func upgradeFormat1(t *store.Txn, r *store.Record[player.Player]) {
	if len(r.Data.Named()) == 0 {
		return
	}
	for _, jobs := range []store.Jobs{rowsJobs(r), closingJobs(r)} {
		for job, due := range jobs {
			t.Queue(job, due)
		}
	}
}
