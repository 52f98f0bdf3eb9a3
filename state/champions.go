package state

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/recap"
	"tilebot/internal/store"
)

// Champion is how a server's role for its champion stands.
type Champion struct {
	// Role is zero while it is off.
	Role uint64
	// Barred is set when Discord has refused to change who has it.
	Barred bool
	// Stuck is a former role that Discord would not take back.
	Stuck uint64
}

// Champion returns a server's role for its champion.
func (s *Store) Champion(ctx context.Context, serverID uint64) (Champion, error) {
	r, err := crowns.At(serverID).Fetch(ctx, s.db)
	if err != nil {
		return Champion{}, err
	}
	return Champion{uint64(r.Data.Role), r.Data.Barred, uint64(r.Data.Stuck)}, nil
}

func crownJob(server uint64) store.Job { return store.Job{Kind: jobCrown, Owner: server} }

func crownJobs(r *store.Record[crownRecord]) (store.Jobs, error) {
	if r.Data.Next == 0 {
		return nil, nil
	}
	return store.Jobs{crownJob(r.Key.Owner()): r.Data.Next.Time()}, nil
}

// changeCrown applies change to a server's crown, and makes the queue agree with it.
func changeCrown(t *store.Txn, serverID uint64, change func(recap.Crown) recap.Crown) error {
	r, err := crowns.At(serverID).Open(t)
	if err != nil {
		return err
	}
	r.Data = recordCrown(change(r.Data.crown()))
	if r.Exists() || r.Data.Role != 0 {
		r.Save(t, store.Stamp{})
	}
	if r.Data.Next == 0 {
		t.Drop(crownJob(serverID))
	} else {
		t.Queue(crownJob(serverID), r.Data.Next.Time())
	}
	return nil
}

// setChampion has the last season's winners get role now, and lose any other. Zero is none.
func setChampion(t *store.Txn, action Action, role uint64) error {
	return changeCrown(t, action.Server, func(crown recap.Crown) recap.Crown {
		if role != crown.Role {
			crown = crown.Pass(role, nil)
		}
		crown.Barred, crown.Stuck, crown.Judged, crown.Next = false, 0, time.Time{}, action.At
		return crown
	})
}

// replanCrown has a server's crown looked at, since its clock has changed or a member has been hidden
// or put back. Its winners are looked up again if mayPass says so of those who hold it.
func replanCrown(t *store.Txn, action Action, mayPass func(holders []uint64) bool) error {
	return changeCrown(t, action.Server, func(crown recap.Crown) recap.Crown {
		if mayPass(crown.Holders) {
			crown.Judged = time.Time{}
		}
		if !crown.Next.IsZero() && !action.At.IsZero() {
			crown.Next = action.At
		}
		return crown
	})
}

// DueCrowns returns some of the servers whose champion's role needs a look. Call it again after claiming those.
func (s *Store) DueCrowns(ctx context.Context, now time.Time) ([]uint64, error) {
	if err := s.begin(ctx, checkTime(now)); err != nil {
		return nil, err
	}
	due, err := s.db.Due(ctx, now, jobCrown)
	return mapped(due, func(job store.Job) uint64 { return job.Owner }), err
}

// ClaimRoleChange names the winners of a season that has closed, and returns the next change
// that the caller is to make, if any. Unless [Store.FinishRoleChange] follows, it is soon handed out again.
func (s *Store) ClaimRoleChange(ctx context.Context, serverID uint64, now time.Time) (change *RoleChange, err error) {
	if err := s.begin(ctx, need(serverID != 0, "a server"), checkTime(now)); err != nil {
		return nil, err
	}
	server, err := s.Server(ctx, serverID)
	if err != nil {
		return nil, err
	}
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		// It is read while the crown is watched, so that hiding a winner meanwhile starts this over.
		podium, err := s.podium(ctx, serverID, recap.LastSeason(now, server.Recap.Hour, server.Zone), now)
		if err != nil {
			return err
		}
		winners := slices.DeleteFunc(podium.Places, func(place recap.Place) bool { return place.Rank > 1 })
		return changeCrown(t, serverID, func(crown recap.Crown) recap.Crown {
			change = nil
			if crown.Next.IsZero() || now.Before(crown.Next) {
				return crown
			}
			if crown.Role != 0 && !now.Before(crown.Judges(server.Recap.Hour, server.Zone)) {
				crown = crown.Pass(crown.Role, mapped(winners, func(place recap.Place) uint64 { return place.Player }))
				crown.Judged = now
			}
			switch {
			case len(crown.Pending) > 0:
				change, crown.Next = &crown.Pending[0], now.Add(roleChangeWaits)
			case crown.Role != 0:
				crown.Next = crown.Judges(server.Recap.Hour, server.Zone)
			default:
				crown.Next = time.Time{}
			}
			return crown
		})
	}, crowns.At(serverID).Key)
	if err != nil {
		return nil, err
	}
	return change, nil
}

// roleChangeWaits is how long after a claim a change that has not been finished is tried again.
const roleChangeWaits = time.Minute

// FinishRoleChange notes that a change has been made, or that its member or role is gone. If
// it was barred, it waits for an admin to mend that.
func (s *Store) FinishRoleChange(ctx context.Context, serverID uint64, change RoleChange, barred bool, now time.Time) error {
	if err := s.begin(ctx, need(serverID != 0, "a server"), checkTime(now)); err != nil {
		return err
	}
	return s.db.Transact(ctx, func(t *store.Txn) error {
		return changeCrown(t, serverID, func(crown recap.Crown) recap.Crown {
			// A role that is no longer the champion's must not hold up the one that is.
			switch {
			case barred && change.Role == crown.Role:
				crown.Barred, crown.Next = true, time.Time{}
				return crown
			case barred:
				crown.Stuck = change.Role
			}
			crown.Next = now
			return crown.Without(change)
		})
	}, crowns.At(serverID).Key)
}
