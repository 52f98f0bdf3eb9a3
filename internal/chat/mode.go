package chat

import (
	"context"
	"errors"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/view"
	"tilebot/state"
	"tilebot/state/shared"
)

// Mode is a kind of game, G, that several players share in one public message.
type Mode[G any] struct {
	// Games keeps them. The zero game stands for one that does not exist.
	Games *shared.Mode[G]
	// Common returns what a game has in common with those of other modes.
	Common func(*G) *together.SharedGame
	Draw   func(v view.View, game G, now time.Time) discord.Message
	// Changes, if set, returns when the message must be drawn again although nobody has moved, or zero.
	Changes func(game G, now time.Time) time.Time
	// Refused answers a press that failed. redraw gives the reply that shows the game as it is.
	Refused func(r *Request, game G, err error, redraw func() Reply) (Reply, error)
	// Posted, if set, notes in a game which message shows it, so that the bot can edit that unasked.
	Posted func(G, ids.Message) G
}

// Read returns the game in this channel that has that ID.
func (m Mode[G]) Read(ctx context.Context, r *Request, id ids.Action) (G, error) {
	return m.Games.Game(ctx, r.Store.Games, m.Games.Ref(r.Here(), id))
}

// Fresh returns the start of the game that this request begins.
func (r *Request) Fresh(ctx context.Context) (together.SharedGame, error) {
	visitor, err := r.Visit(ctx)
	return together.SharedGame{
		Ref: together.Ref{Channel: r.Here(), ID: r.Action.ID}, Server: r.Action.Server,
		Touched: r.Action.At, Needs: visitor.Settings.Needs(),
	}, err
}

// Begin stores a new game, which start makes from what all games have.
func (m Mode[G]) Begin(ctx context.Context, r *Request, start func(together.SharedGame) G) (none G, _ error) {
	fresh, err := r.Fresh(ctx)
	if err != nil {
		return none, err
	}
	return m.Play(ctx, r, fresh.ID, func(G) (G, error) { return start(fresh), nil })
}

// Play makes a move. The game comes back as stored, also when the move is refused.
func (m Mode[G]) Play(ctx context.Context, r *Request, id ids.Action, move func(G) (G, error)) (G, error) {
	return m.Games.Move(ctx, r.Store.Games, r.Action, m.Games.Ref(r.Here(), id), move)
}

// Press makes a move in the game whose button was pressed, and answers it.
func (m Mode[G]) Press(ctx context.Context, r *Request, id ids.Action, move func(G) (G, error)) (Reply, error) {
	game, err := m.Play(ctx, r, id, move)
	return m.Answer(r, game, err)
}

// Answer answers a press by how the rules took it.
func (m Mode[G]) Answer(r *Request, game G, err error) (Reply, error) {
	if err != nil {
		return m.Refused(r, game, err, func() Reply { return m.Redraw(r, game) })
	}
	return m.Redraw(r, game), nil
}

// Redraw shows a game in the message whose button was pressed, and keeps that true.
func (m Mode[G]) Redraw(r *Request, game G) Reply {
	id := m.Common(&game).ID
	sight := func(game G) (Frame, func() discord.Message) {
		if m.Changes == nil {
			return Still(m.Draw(r.Public, game, r.Now()))
		}
		now := r.NowAfter(m.Common(&game).Touched)
		frame, draw := Still(m.Draw(r.Public, game, now))
		frame.Until = m.Changes(game, now)
		return frame, draw
	}
	return Paint(r, discord.Update, game, sight, func(ctx context.Context) (G, error) { return m.Read(ctx, r, id) })
}

// Show shows a game in a new message, and keeps that true.
func (m Mode[G]) Show(r *Request, game G) Reply {
	reply := m.Redraw(r, game)
	reply.Type = discord.Send
	if m.Posted != nil && r.In.ReachesPosts() {
		reply.Posted = func(ctx context.Context, post discord.ID) error {
			note := func(game G) (G, error) { return m.Posted(game, ids.Message(post)), nil }
			_, err := m.Games.Move(ctx, r.Store.Games, r.Action.Again(), m.Common(&game).Ref, note)
			return err
		}
	}
	return reply
}

// change changes what the game with that ID has in common with those of other modes.
func (m Mode[G]) change(
	ctx context.Context, r *Request, action state.Action, id ids.Action, change func(*together.SharedGame) error,
) (G, error) {
	return m.Games.Move(ctx, r.Store.Games, action, m.Games.Ref(r.Here(), id), func(game G) (G, error) {
		err := change(m.Common(&game))
		return game, err
	})
}

var errReadable = errors.New("the board needs no change")

// Refresh redraws a game, in tiles that whoever pressed can read.
func (m Mode[G]) Refresh(ctx context.Context, r *Request, id ids.Action) (Reply, error) {
	p, err := r.Player(ctx)
	if err != nil {
		return Reply{}, err
	}
	game, err := m.change(ctx, r, r.Action, id, func(game *together.SharedGame) error {
		before := game.Needs
		game.Allow(p.Settings.Needs())
		if game.Needs == before || game.Expired(r.Action.At) {
			return errReadable
		}
		return nil
	})
	if err != nil && !errors.Is(err, errReadable) {
		return Reply{}, err
	}
	return m.Redraw(r, game), nil
}

// Next returns the live game that follows the one with that ID, and whether this request has begun it. Of
// those who ask at once one succeeds; the games of the others are never shown, and expire at once.
func (m Mode[G]) Next(
	ctx context.Context, r *Request, id ids.Action, begin func(ended G) (G, error),
) (next G, mine bool, err error) {
	previous, err := m.Read(ctx, r, id)
	if err != nil {
		return next, false, err
	}
	ended := *m.Common(&previous)
	if ended.Expired(r.Action.At) {
		return next, false, together.ErrExpired
	}
	next, err = m.Read(ctx, r, ended.Next)
	if err != nil || m.Common(&next).Live(r.Action.At) {
		return next, ended.Next == r.Action.ID, err
	}
	if next, err = begin(previous); err != nil {
		return next, false, err
	}
	previous, err = m.change(ctx, r, r.Action, id, func(game *together.SharedGame) (err error) {
		*game, err = game.Follow(ended.Next, r.Action.ID, r.Action.At)
		return err
	})
	follows := m.Common(&previous).Next
	if errors.Is(err, together.ErrFollowed) {
		// Should this fail, the game only takes one of the player's places for a day.
		_, _ = m.change(ctx, r, r.Action.Again(), r.Action.ID, func(game *together.SharedGame) error {
			game.Touched = r.Action.At.Add(-together.KeptFor)
			return nil
		})
		next, err = m.Read(ctx, r, follows)
	}
	return next, follows == r.Action.ID, err
}

func hostingFull(v view.View, full player.HostingFullError) string {
	if full.Room.IsZero() {
		return v.Say("together.under_way", "Most", v.Number(full.Limit))
	}
	return v.Say("together.today", "Most", v.Number(full.Limit), "When", view.Moment(full.Room))
}
