package players

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// marksKeptFor is how long a player's marks are remembered after their last.
const marksKeptFor = 30 * 24 * time.Hour

// marks say which results and leaderboards a player has posted and where, and which game they have just started.
var marks = store.Declare[ids.Player](&Schema, store.Kind[once.Marks]{Name: "marks", Keep: marksKeptFor, Personal: true})

// Once reports whether it falls to this action to do what key stands for. Of a player's
// actions with the same key, only the first does.
func (s Players) Once(ctx context.Context, action core.Action, key once.Key) (first bool, err error) {
	return s.mark(ctx, action, once.Mark{Key: key})
}

// FirstClick reports whether a press is not the second half of a double click.
func (s Players) FirstClick(ctx context.Context, action core.Action) (bool, error) {
	return s.mark(ctx, action, once.Click(action.Press, action.At))
}

func (s Players) mark(ctx context.Context, action core.Action, mark once.Mark) (first bool, err error) {
	mark.By = action.ID
	if err := cmp.Or(action.ByPlayer(), action.Identified()); err != nil {
		return false, err
	}
	_, err = marks.At(action.Player).Update(ctx, s.DB, store.Stamp{}, func(_ *store.Txn, r *store.Record[once.Marks]) error {
		if first = r.Data.Add(mark, action.At); !first {
			return store.ErrUnchanged
		}
		return nil
	})
	return first, err
}

// share is how format 2 marks a board as shared in a channel.
type share struct {
	Mode    player.Mode   `json:"mode"`
	Puzzle  wordle.Puzzle `json:"puzzle"`
	Server  ids.Server    `json:"server"`
	Date    calendar.Date `json:"date"`
	ID      ids.Action    `json:"id"`
	Channel ids.Channel   `json:"channel"`
	By      ids.Action    `json:"by"`
}

var _ = store.Declare[ids.Player](&Schema, store.Kind[[]share]{
	Name: "shares", Upgrades: map[int]func(*store.Txn, *store.Record[[]share]){2: upgradeShares},
})

func upgradeShares(t *store.Txn, r *store.Record[[]share]) {
	marks.At(ids.Player(r.Key.Owner())).Change(t, func(marks *once.Marks) {
		for _, s := range r.Data {
			ref := player.Ref{Mode: s.Mode, Series: player.Series{Puzzle: s.Puzzle, Server: s.Server}, Date: s.Date, ID: s.ID}
			marks.Add(once.Mark{Key: ref.SharedIn(s.Channel), By: s.By}, time.Time{})
		}
	})
	t.Delete(r.Key)
}
