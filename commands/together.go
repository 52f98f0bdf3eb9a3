package commands

import (
	"context"
	"errors"
	"time"

	"tilebot/internal/game/together"
	"tilebot/state"
)

// What the handlers of co-op Wordle, races and memory parties have in common.

// game returns the game in this channel that a control's first argument names.
func (r *request) game() together.Ref { return r.gameNamed(r.args[0]) }

func (r *request) gameNamed(id uint64) together.Ref {
	return together.Ref{Channel: uint64(r.in.ChannelID), ID: id}
}

// fresh returns the start of the game that this request begins.
func (r *request) fresh(ctx context.Context) (together.Gathering, error) {
	visitor, err := r.visit(ctx)
	game := r.action.Gathering(uint64(r.in.ChannelID))
	game.Needs = visitor.Settings.Needs()
	return game, err
}

// afterwards returns the action for a change that follows this request's own in the same record.
func (r *request) afterwards() state.Action {
	action := r.action
	action.ID = 0
	return action
}

// whenPosted has a reply pass its message to note, if the bot could edit that later.
func (r *request) whenPosted(reply Reply, note func(ctx context.Context, post uint64) error) Reply {
	if r.in.ReachesPosts() {
		reply.Posted = func(ctx context.Context, post ID) error { return note(ctx, uint64(post)) }
	}
	return reply
}

var errSuited = errors.New("the board needs no change")

// suit has a game's board drawn so that whoever pressed can read it.
func (r *request) suit(ctx context.Context) error {
	p, err := r.store.Player(ctx, r.action.Player, r.action.At)
	if err != nil {
		return err
	}
	_, err = r.store.MoveGathering(ctx, r.action, r.game(), func(game together.Gathering) (together.Gathering, error) {
		needs := game.Needs.With(p.Settings.Needs())
		if needs == game.Needs || game.Expired(r.action.At) {
			return game, errSuited
		}
		game.Needs = needs
		return game, nil
	})
	if errors.Is(err, errSuited) {
		return nil
	}
	return err
}

// successor returns the live game that follows ended, and whether this request has begun it. Of
// those who ask at once one succeeds; the games of the others are never shown, and expire at once.
func successor[G interface{ Live(time.Time) bool }](
	ctx context.Context, r *request, ended together.Gathering, read func(context.Context, together.Ref) (G, error), begin func() (G, error),
) (next G, mine bool, err error) {
	if next, err = read(ctx, r.gameNamed(ended.Next)); err != nil || next.Live(r.action.At) {
		return next, ended.Next == r.action.ID, err
	}
	if next, err = begin(); err != nil {
		return next, false, err
	}
	followed, err := r.store.MoveGathering(ctx, r.action, ended.Ref, func(game together.Gathering) (together.Gathering, error) {
		return game.Follow(ended.Next, r.action.ID, r.action.At)
	})
	if errors.Is(err, together.ErrFollowed) {
		// Should this fail, the game only takes one of the player's places for a day.
		_, _ = r.store.MoveGathering(ctx, r.afterwards(), r.gameNamed(r.action.ID), func(game together.Gathering) (together.Gathering, error) {
			game.Touched = r.action.At.Add(-together.KeptFor)
			return game, nil
		})
		next, err = read(ctx, r.gameNamed(followed.Next))
	}
	return next, followed.Next == r.action.ID, err
}
