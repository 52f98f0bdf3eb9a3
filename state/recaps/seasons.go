package recaps

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/servers"
)

// puzzleChange says that a puzzle stopped being a server's default on a date.
type puzzleChange struct {
	On   calendar.Date `json:"on"`
	From wordle.Puzzle `json:"from"`
}

var puzzleChanges = store.Declare[ids.Server](&Schema, store.Kind[[]puzzleChange]{
	Name: "seasons", Review: core.ServerReview,
})

// NotePuzzle remembers the default puzzle that a server has just replaced.
func NotePuzzle(t *store.Txn, server ids.Server, replaced wordle.Puzzle, today calendar.Date) {
	puzzleChanges.At(server).Change(t, func(changes *[]puzzleChange) {
		// Only a date's first change is kept, so a puzzle that comes and goes within it leaves no trace.
		if len(*changes) == 0 || (*changes)[len(*changes)-1].On < today {
			isOld := func(old puzzleChange) bool { return old.On.Month() < today.Month()-player.MonthsListed }
			*changes = append(slices.DeleteFunc(*changes, isOld), puzzleChange{today, replaced})
		}
	})
}

// defaultAfter returns the default puzzle as date ended. current is today's.
func defaultAfter(date calendar.Date, changes []puzzleChange, current wordle.Puzzle) wordle.Puzzle {
	if next := slices.IndexFunc(changes, func(change puzzleChange) bool { return change.On > date }); next >= 0 {
		return changes[next].From
	}
	return current
}

// SeasonPuzzle returns the puzzle that a month's season belongs to: the one that was played on the most dates
// while it was the default, or the later of two. No score counts, so hiding a winner does not move it.
func (s Recaps) SeasonPuzzle(ctx context.Context, server ids.Server, month calendar.Month) (wordle.Puzzle, error) {
	r := s.DB.Reader(ctx)
	return s.seasonPuzzle(r, s.ReadServer(r, server), month), r.Err()
}

func (s Recaps) seasonPuzzle(r *store.Reader, server servers.Server, month calendar.Month) wordle.Puzzle {
	changes, dates := puzzleChanges.At(server.ID).Read(r).Data, leaderboards.Days.At(server.ID).Read(r).Data
	season, played := server.Puzzle, map[wordle.Puzzle]int{}
	for date := (month - 1).Last() + 1; date <= month.Last(); date++ {
		first, last := defaultAfter(date-1, changes, server.Puzzle), defaultAfter(date, changes, server.Puzzle)
		for _, puzzle := range slices.Compact([]wordle.Puzzle{first, last}) {
			if dates[puzzle].Played.RunTo(date) > 0 {
				played[puzzle]++
			}
			if puzzle.Among(s.Languages()) && played[puzzle] >= played[season] {
				season = puzzle
			}
		}
	}
	return season
}

func (s Recaps) podium(r *store.Reader, server servers.Server, month calendar.Month, now time.Time) recap.Podium {
	puzzle := s.seasonPuzzle(r, server, month)
	words := libraries.SpanOf(r, player.SeriesOf(puzzle, server.ID))
	// Format 1 kept 34 results and 7 words, so it has only part of such a month.
	if words.Cut && (month-1).Last()+1 < words.Since-(34-7) {
		return recap.Podium{Month: month}
	}
	podium := recap.Podium{Month: month, Puzzle: puzzle, Early: now.Before(recap.SeasonEnds(month))}
	ranking := player.Ranking{Measure: player.ByPoints, Puzzle: puzzle, Date: month.Last()}
	page := leaderboards.ReadPage(r, leaderboards.PageRequest{Scope: server.ID, Ranking: ranking, At: now})
	for _, line := range page.Lines {
		if line.Rank <= 3 {
			place := recap.Place{Rank: line.Rank, Points: line.Figure, Player: line.Player, Name: line.Name}
			podium.Places = append(podium.Places, place)
		}
	}
	return podium
}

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
