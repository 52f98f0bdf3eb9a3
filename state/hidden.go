package state

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// MostHidden is how many members a server can hide.
const MostHidden = 1000

// ErrTooManyHidden refuses to hide a member past [MostHidden].
var ErrTooManyHidden = errors.New("the server hides as many members as it can")

// Hide takes a player off the leaderboards of the action's server, or puts them back,
// and reports whether they are now hidden. Past [MostHidden] it returns [ErrTooManyHidden].
func (s *Store) Hide(ctx context.Context, action Action, playerID uint64) (hidden bool, err error) {
	if err := s.begin(ctx, action.inServer(), need(playerID != 0, "a player to hide")); err != nil {
		return false, err
	}
	server := action.Server
	job := store.Job{Kind: jobDays, Owner: server, Detail: decimal(action.ID)}
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := hiddenMarks.At(server, decimal(playerID)).Open(t)
		if err != nil {
			return err
		}
		if hidden = r.Data.Hidden; r.Has(action.stamp()) {
			return nil
		}
		member, err := members.At(server, decimal(playerID)).Open(t)
		if err != nil {
			return err
		}
		hidden = !hidden
		if r.Data.Hidden = hidden; hidden {
			replaceRows(t, server, playerID, member.Data.Rows, nil)
		} else {
			replaceRows(t, server, playerID, nil, member.Data.Rows)
			r.Keep = store.RememberedFor
		}
		r.Save(t, action.stamp())
		t.Queue(job, action.At)
		mayPass := func(holders []uint64) bool { return !hidden || slices.Contains(holders, playerID) }
		if err := cmp.Or(s.outdateResults(t, server, member.Data, memberRecord{}, action.At), replanCrown(t, action, mayPass)); err != nil {
			return err
		}
		listed, err := relist(t, server, playerID, hidden)
		if hidden && listed > MostHidden {
			return ErrTooManyHidden
		}
		return err
	}, hiddenMarks.At(server, decimal(playerID)).Key, members.At(server, decimal(playerID)).Key, hiddenLists.At(server).Key)
	if err == nil && !action.At.IsZero() {
		s.promptly(ctx, func(ctx context.Context) error { return s.recountDays(ctx, job, action.At) })
	}
	return hidden && err == nil, err
}

// relist puts a player on a server's list of the hidden, or takes them off, and returns its length.
func relist(t *store.Txn, server, playerID uint64, hidden bool) (int, error) {
	list, err := hiddenLists.At(server).Open(t)
	if err != nil {
		return 0, err
	}
	if list.Data = slices.DeleteFunc(list.Data, func(listed id) bool { return listed == id(playerID) }); hidden {
		list.Data = append(list.Data, id(playerID))
	}
	list.Save(t, store.Stamp{})
	return len(list.Data), nil
}

func listHidden(t *store.Txn, r *store.Record[hiddenRecord]) error {
	playerID, err := strconv.ParseUint(r.Key.Detail(), 10, 64)
	if err == nil && r.Data.Hidden {
		_, err = relist(t, r.Key.Owner(), playerID, true)
	}
	return err
}

// Hidden returns the members that a server hides, in the order in which they were hidden.
// Only Player and Name are set, and a member with no results here has no name.
func (s *Store) Hidden(ctx context.Context, server uint64) ([]Line, error) {
	list, err := hiddenLists.At(server).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	lines := mapped(list.Data, func(listed id) Line { return Line{Player: uint64(listed)} })
	return lines, s.name(ctx, server, lines)
}

// recountDays makes a server's record of its days agree with who is on its leaderboards,
// for each date whose results those still hold.
func (s *Store) recountDays(ctx context.Context, job store.Job, now time.Time) error {
	return s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := days.At(job.Owner).Open(t)
		if err != nil {
			return err
		}
		counted := daysRecord{}
		// Those of a language that has been removed stay as they are.
		maps.Copy(counted, r.Data)
		for _, puzzle := range wordle.Puzzles(s.languages) {
			delete(counted, puzzle)
			dates := r.Data[puzzle]
			for _, date := range player.DatesWithRows(now) {
				groups, err := s.groups(ctx, job.Owner, player.Ranking{Measure: player.ByToday, Puzzle: puzzle, Date: date}, now)
				if err != nil {
					return err
				}
				dates.Played, dates.Won = dates.Played.marked(date, len(groups) > 0), dates.Won.marked(date, recap.AnyWon(groups))
			}
			if len(dates.Played)+len(dates.Won) > 0 {
				counted[puzzle] = dates
			}
		}
		if r.Data = counted; r.Exists() || len(counted) > 0 {
			r.Save(t, store.Stamp{})
		}
		t.Drop(job)
		return nil
	}, days.At(job.Owner).Key)
}
