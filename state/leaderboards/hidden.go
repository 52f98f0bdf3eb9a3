package leaderboards

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// MostHidden is how many members a server can hide.
const MostHidden = 1000

// ErrTooManyHidden refuses to hide a member past [MostHidden].
var ErrTooManyHidden = errors.New("the server hides as many members as it can")

type hiddenMark struct {
	Hidden bool `json:"hidden"`
}

var (
	// hiddenMarks are keyed by a server and a player.
	hiddenMarks = store.Declare[ids.Server](&Schema, store.Kind[hiddenMark]{
		Name: "hidden", Review: core.ServerReview,
		Upgrades: map[int]func(*store.Txn, *store.Record[hiddenMark]){1: func(t *store.Txn, r *store.Record[hiddenMark]) {
			relist(t, ids.Server(r.Key.Owner()), ids.Parse[ids.Player](r.Key.Detail()), r.Data.Hidden)
		}},
	})
	// hiddenLists list whom those hide.
	hiddenLists = store.Declare[ids.Server](&Schema, store.Kind[[]ids.Player]{Name: "unlisted", Review: core.ServerReview})
)

// ChangeHidden takes a player off the leaderboards of the action's server or puts them back, as hide says,
// and reports whether they are now hidden. It lets along add to the transaction.
func (l Leaderboards) ChangeHidden(
	ctx context.Context, action core.Action, id ids.Player, hide func(was bool) bool,
	along func(t *store.Txn, hidden bool),
) (bool, error) {
	if err := cmp.Or(action.InServer(), core.Need(id != 0, "a player to hide")); err != nil {
		return false, err
	}
	server, job := action.Server, store.JobOf(daysJob, action.Server, action.ID.Text())
	listed := members.At(server, id.Text())
	r, err := hiddenMarks.At(server, id.Text()).Update(ctx, l.DB, action.Stamp(), func(t *store.Txn, r *store.Record[hiddenMark]) error {
		shown, hidden := listed.Open(t).Data, hide(r.Data.Hidden)
		if hidden == r.Data.Hidden {
			return store.ErrUnchanged
		}
		if hidden {
			replaceRows(t, server, id, shown.Rows, nil)
		} else {
			replaceRows(t, server, id, nil, shown.Rows)
			r.Keep = store.RememberedFor
		}
		r.Data.Hidden = hidden
		t.Queue(job, action.At)
		l.outdateResults(t, server, shown, member{}, action.At)
		along(t, hidden)
		if relist(t, server, id, hidden) > MostHidden && hidden {
			return ErrTooManyHidden
		}
		return nil
	}, listed.Key, hiddenLists.At(server).Key)
	if err == nil {
		l.DB.RunNow(ctx, func(ctx context.Context) error { return l.recountDays(ctx, job, action.At) })
	}
	return r.Data.Hidden && err == nil, err
}

// relist puts a player on a server's list of the hidden, or takes them off, and returns its length.
func relist(t *store.Txn, server ids.Server, id ids.Player, hidden bool) (length int) {
	hiddenLists.At(server).Change(t, func(list *[]ids.Player) {
		*list = slices.DeleteFunc(*list, func(listed ids.Player) bool { return listed == id })
		if hidden {
			*list = append(*list, id)
		}
		length = len(*list)
	})
	return length
}

// Hidden returns the members that a server hides, in the order in which they were hidden.
// Only Player and Name are set, and a member with no results here has no name.
func (l Leaderboards) Hidden(ctx context.Context, server ids.Server) (lines []player.Line, _ error) {
	r := l.DB.Reader(ctx)
	for _, id := range hiddenLists.At(server).Read(r).Data {
		lines = append(lines, player.Line{Player: id})
	}
	return named(r, server, lines), r.Err()
}

// EraseHidden deletes the marks of a server that is being deleted. A hidden member is on no
// leaderboard, so it puts them on the roster, by which the rest of the deletion finds its players.
func EraseHidden(t *store.Txn, server ids.Server) {
	for _, id := range hiddenLists.At(server).Open(t).Data {
		t.Delete(hiddenMarks.At(server, id.Text()).Key)
		t.Add(Roster(server), id.Text(), scoreOf(player.NeverPlayed))
	}
}
