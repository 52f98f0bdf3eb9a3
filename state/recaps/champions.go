package recaps

import (
	"context"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/store"
	"tilebot/state/core"
)

var (
	// CrownJob names a season's winners, and gives or takes their role.
	CrownJob = store.DeclareJob(&Schema, store.JobKind{Name: "crown", Queue: store.Calls})

	crowns = store.Declare[ids.Server](&Schema, store.Kind[recap.Crown]{
		Name: "crown", Review: core.ServerReview,
		Jobs: func(r *store.Record[recap.Crown]) store.Jobs {
			return store.JobOf(CrownJob, r.Key.Owner()).At(r.Data.Next)
		},
	})
)

// roleChangeWaits is how long after a claim a change that has not been made is tried again.
const roleChangeWaits = time.Minute

// Champion returns how a server's role for its champion stands.
func (s Recaps) Champion(ctx context.Context, server ids.Server) (recap.Crown, error) {
	r, err := crowns.At(server).Fetch(ctx, s.DB)
	return r.Data, err
}

// SetChampion has the last season's winners get role now, and lose any other. Zero is none.
func SetChampion(t *store.Txn, action core.Action, role ids.Role) {
	crowns.At(action.Server).Change(t, func(crown *recap.Crown) {
		if role != crown.Role {
			*crown = crown.Pass(role, nil)
		}
		crown.Barred, crown.Stuck, crown.Judged = false, 0, time.Time{}
		if role != 0 || len(crown.Pending) > 0 {
			crown.Next = action.At
		}
	})
}

// ReplanCrown has a server's crown looked at, since its clock has changed or a member has been hidden
// or put back. Its winners are looked up again if mayPass says so of those who hold it.
func ReplanCrown(t *store.Txn, action core.Action, mayPass func(holders []ids.Player) bool) {
	crowns.At(action.Server).Change(t, func(crown *recap.Crown) {
		if mayPass(crown.Holders) {
			crown.Judged = time.Time{}
		}
		if !crown.Next.IsZero() {
			crown.Next = action.At
		}
	})
}

// RoleChange is one that the caller has claimed.
type RoleChange struct {
	Server ids.Server
	recap.RoleChange
}

// RoleChanges is the duty of giving and taking champions' roles. Doing either twice is
// harmless, so a change that fails is simply handed out again. One that is barred waits for an admin.
func (s Recaps) RoleChanges() core.Duty[RoleChange] {
	return core.Duty[RoleChange]{Kind: CrownJob, Claim: s.claimRoleChange, Settle: s.settleRoleChange}
}

// claimRoleChange names the winners of a season that has closed, and returns the next change, if any.
func (s Recaps) claimRoleChange(ctx context.Context, job store.Job, now time.Time) (change *RoleChange, err error) {
	id := ids.Server(job.Owner)
	_, err = crowns.At(id).Update(ctx, s.DB, store.Stamp{}, func(t *store.Txn, r *store.Record[recap.Crown]) error {
		change = nil
		r.Requeue(t, job)
		crown := &r.Data
		if crown.Next.IsZero() || now.Before(crown.Next) {
			return nil
		}
		server := s.ReadServer(&t.Reader, id)
		hour := server.Recap.Hour
		if crown.Role != 0 && !now.Before(crown.Judges(hour, server.Zone)) {
			var winners []ids.Player
			season := recap.LastSeason(now, hour, server.Zone)
			// It is read while the crown is watched, so that hiding a winner meanwhile starts this over.
			for _, place := range s.podium(&t.Reader, server, season, now).Places {
				if place.Rank == 1 {
					winners = append(winners, place.Player)
				}
			}
			*crown = crown.Pass(crown.Role, winners)
			crown.Judged = now
		}
		switch {
		case len(crown.Pending) > 0:
			change, crown.Next = &RoleChange{id, crown.Pending[0]}, now.Add(roleChangeWaits)
		case crown.Role != 0:
			crown.Next = crown.Judges(hour, server.Zone)
		default:
			crown.Next = time.Time{}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return change, nil
}

func (s Recaps) settleRoleChange(ctx context.Context, change *RoleChange, outcome core.Outcome) (core.Result, error) {
	barred := outcome.Result == core.Barred
	if !barred && outcome.Result != core.Done {
		return core.Retry, nil
	}
	ref := crowns.At(change.Server)
	_, err := ref.Update(ctx, s.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[recap.Crown]) error {
		crown := &r.Data
		switch {
		case !r.Exists():
			return store.ErrUnchanged
		case barred && change.Role == crown.Role:
			crown.Barred, crown.Next = true, time.Time{}
			return nil
		case barred:
			// A role that is no longer the champion's must not hold up the one that is.
			crown.Stuck = change.Role
		}
		*crown = crown.Without(change.RoleChange)
		crown.Next = outcome.Ended
		return nil
	})
	return outcome.Result, err
}
