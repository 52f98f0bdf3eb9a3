package chat

import (
	"context"
	"errors"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/view"
	"tilebot/state"
)

// Mode is a kind of game, G, that several players share in one public message.
type Mode[G any] struct {
	// Read and Move are the store's for such games. The zero game stands for one that does not exist.
	Read func(*state.Store, context.Context, together.Ref) (G, error)
	Move func(*state.Store, context.Context, state.Action, together.Ref, func(G) (G, error)) (G, error)
	// Common returns what a game has in common with those of other modes.
	Common func(G) together.Gathering
	// Draw says how a game looks now.
	Draw func(*Request, G) (Frame, func() discord.Message)
	// Refused answers a press that failed. redraw gives the reply that shows the game as it is.
	Refused func(r *Request, game G, err error, redraw func() Reply) (Reply, error)
	// Posted, if set, notes in a game which message shows it, so that the bot can edit that unasked.
	Posted func(G, ids.Message) G
}

// Game returns the game in this channel that has that ID.
func (r *Request) Game(id ids.Action) together.Ref { return together.Ref{Channel: r.Here(), ID: id} }

// Fresh returns the start of the game that this request begins.
func (r *Request) Fresh(ctx context.Context) (together.Gathering, error) {
	visitor, err := r.Visit(ctx)
	game := r.Action.Gathering(r.Here())
	game.Needs = visitor.Settings.Needs()
	return game, err
}

// Begin stores a new game, which start makes from what all games have.
func (m Mode[G]) Begin(ctx context.Context, r *Request, start func(together.Gathering) G) (none G, _ error) {
	fresh, err := r.Fresh(ctx)
	if err != nil {
		return none, err
	}
	return m.Play(ctx, r, fresh.Ref, func(G) (G, error) { return start(fresh), nil })
}

// Play makes a move. The game comes back as stored, also when the move is refused.
func (m Mode[G]) Play(ctx context.Context, r *Request, ref together.Ref, move func(G) (G, error)) (G, error) {
	return m.Move(r.Store, ctx, r.Action, ref, move)
}

// Press makes a move in the game whose button was pressed, and answers it.
func (m Mode[G]) Press(ctx context.Context, r *Request, id ids.Action, move func(G) (G, error)) (Reply, error) {
	game, err := m.Play(ctx, r, r.Game(id), move)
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
	ref := m.Common(game).Ref
	sight := func(game G) (Frame, func() discord.Message) { return m.Draw(r, game) }
	return Paint(r, discord.Update, game, sight, func(ctx context.Context) (G, error) {
		return m.Read(r.Store, ctx, ref)
	})
}

// Show shows a game in a new message, and keeps that true.
func (m Mode[G]) Show(r *Request, game G) Reply {
	reply := m.Redraw(r, game)
	reply.Type = discord.Send
	if m.Posted != nil && r.In.ReachesPosts() {
		reply.Posted = func(ctx context.Context, post discord.ID) error {
			note := func(game G) (G, error) { return m.Posted(game, ids.Message(post)), nil }
			_, err := m.Move(r.Store, ctx, r.secondChange(), m.Common(game).Ref, note)
			return err
		}
	}
	return reply
}

// secondChange returns the action for a change that follows this request's own in the same record.
func (r *Request) secondChange() state.Action {
	action := r.Action
	action.ID = 0
	return action
}

var errReadable = errors.New("the board needs no change")

// Refresh redraws a game, in tiles that whoever pressed can read.
func (m Mode[G]) Refresh(ctx context.Context, r *Request, id ids.Action) (Reply, error) {
	p, err := r.Player(ctx)
	if err != nil {
		return Reply{}, err
	}
	widen := func(game together.Gathering) (together.Gathering, error) {
		needs := game.Needs.With(p.Settings.Needs())
		if needs == game.Needs || game.Expired(r.Action.At) {
			return game, errReadable
		}
		game.Needs = needs
		return game, nil
	}
	_, err = r.Store.MoveGathering(ctx, r.Action, r.Game(id), widen)
	if err != nil && !errors.Is(err, errReadable) {
		return Reply{}, err
	}
	game, err := m.Read(r.Store, ctx, r.Game(id))
	if err != nil {
		return Reply{}, err
	}
	return m.Redraw(r, game), nil
}

// Next returns the live game that follows the one with that ID, and whether this request has begun it. Of
// those who ask at once one succeeds; the games of the others are never shown, and expire at once.
func (m Mode[G]) Next(
	ctx context.Context, r *Request, id ids.Action, begin func(ended G) (G, error),
) (next G, mine bool, err error) {
	previous, err := m.Read(r.Store, ctx, r.Game(id))
	if err != nil {
		return next, false, err
	}
	ended := m.Common(previous)
	if ended.Expired(r.Action.At) {
		return next, false, together.ErrExpired
	}
	next, err = m.Read(r.Store, ctx, r.Game(ended.Next))
	if err != nil || m.Common(next).Live(r.Action.At) {
		return next, ended.Next == r.Action.ID, err
	}
	if next, err = begin(previous); err != nil {
		return next, false, err
	}
	followed, err := r.Store.MoveGathering(ctx, r.Action, ended.Ref, func(game together.Gathering) (
		together.Gathering, error,
	) {
		return game.Follow(ended.Next, r.Action.ID, r.Action.At)
	})
	if errors.Is(err, together.ErrFollowed) {
		expire := func(game together.Gathering) (together.Gathering, error) {
			game.Touched = r.Action.At.Add(-together.KeptFor)
			return game, nil
		}
		// Should this fail, the game only takes one of the player's places for a day.
		_, _ = r.Store.MoveGathering(ctx, r.secondChange(), r.Game(r.Action.ID), expire)
		next, err = m.Read(r.Store, ctx, r.Game(followed.Next))
	}
	return next, followed.Next == r.Action.ID, err
}

// hostingFull says that a player has begun as many shared games as they can.
func hostingFull(v view.View, full player.HostingFullError) string {
	if full.Room.IsZero() {
		return v.Say("together.under_way", "Most", v.Number(full.Limit))
	}
	return v.Say("together.today", "Most", v.Number(full.Limit), "When", view.Moment(full.Room))
}
