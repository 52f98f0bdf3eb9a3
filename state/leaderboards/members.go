package leaderboards

import (
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

// members are keyed by a scope and a player.
var members = store.Declare[player.Scope](&Schema, store.Kind[member]{Name: "member", Export: store.Never})

// vacancyKeptFor outlasts any derived write still under way, which could
// otherwise bring back rows that have been removed.
const vacancyKeptFor = time.Hour

// member is what has been derived from one player for one scope.
type member struct {
	From Source `json:"from"`
	Name string `json:"name,omitzero"`
	// Rows holds the player's score in each leaderboard, even while they are hidden.
	Rows map[string]int64 `json:"rows,omitempty"`
}

// Source is the revision of a player's record, and then how many of its closings had passed.
type Source [2]int64

// scoreOn returns a member's score of date, or zero if their rows hold none. A row of an earlier
// date with the same name would lapse before this date is over.
func (m member) scoreOn(puzzle wordle.Puzzle, date calendar.Date) int {
	score := m.Rows[nameOf(Scores(puzzle, date))]
	if score/bandSize <= (date-1).EndEverywhere().Unix()/60 {
		return 0
	}
	return placeIn(score)
}

func (m member) won(puzzle wordle.Puzzle, date calendar.Date) bool {
	score := m.scoreOn(puzzle, date)
	return score != 0 && score != wordle.Lost
}

// Entry is what a player has on the leaderboards of one scope.
type Entry struct {
	Scope  player.Scope
	Player ids.Player
	player.Standing
	From Source
	// Lost, if set, is a later revision that a failover has undone.
	Lost int64
}

// Keys returns what publishing the entry reads.
func (e Entry) Keys() []store.Key {
	return []store.Key{
		members.At(e.Scope, e.Player.Text()).Key, hiddenMarks.At(e.Scope, e.Player.Text()).Key,
		Days.At(e.Scope).Key, servers.Records.At(e.Scope).Key,
	}
}

// Publish makes a scope's leaderboards show an entry. It reports false if they show it, or a later one, already.
func (l Leaderboards) Publish(t *store.Txn, entry Entry, now time.Time) bool {
	t.Watch(entry.Keys()...)
	scope, id := entry.Scope, entry.Player.Text()
	r := members.At(scope, id).Open(t)
	// Format 1 had no freezes, seasons or roster, so its rows count as none.
	isNew, from := r.Version < 2, r.Data.From
	if !isNew && slices.Compare(from[:], entry.From[:]) >= 0 && (entry.Lost == 0 || entry.Lost != from[0]) {
		return false
	}
	derived := member{entry.From, entry.Name, make(map[string]int64, len(entry.Rows))}
	for _, row := range entry.Rows {
		derived.Rows[nameOf(row.Ranking)] = scoreOf(row)
	}
	if !hiddenMarks.At(scope, id).Open(t).Data.Hidden {
		replaceRows(t, scope, entry.Player, r.Data.Rows, derived.Rows)
		noteDays(t, scope, entry.Rows)
		l.outdateResults(t, scope, r.Data, derived, now)
	}
	if len(derived.Rows) == 0 {
		r.Keep = vacancyKeptFor
	}
	if _, inServer := derived.Rows[string(player.OnRoster)]; inServer && isNew {
		t.Ensure(store.JobOf(core.ServerReview, scope))
	}
	r.Replace(derived)
	r.Save(t, store.Stamp{})
	return true
}

// outdateResults has a server's posts edited where a member's rows, or their name, have changed.
func (l Leaderboards) outdateResults(t *store.Txn, id ids.Server, from, to member, now time.Time) {
	settings := servers.Records.At(id).Open(t).Data
	if settings.Results.Live() == 0 {
		return
	}
	server := l.ServerOf(&t.Reader, id, settings)
	for _, date := range player.DatesWithRows(now) {
		changed := slices.ContainsFunc(wordle.Puzzles(l.Languages()), func(puzzle wordle.Puzzle) bool {
			before, after := from.scoreOn(puzzle, date), to.scoreOn(puzzle, date)
			return before != after || after != 0 && from.Name != to.Name
		})
		if changed {
			l.OutdateResults(t, server, date, now)
		}
	}
}
