package chat

import (
	"context"

	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state/players"
)

// Player returns the record of whoever acted.
func (r *Request) Player(ctx context.Context) (*player.Player, error) {
	return r.Store.Player(ctx, r.Action.Player, r.Action.At)
}

// Visit makes the player a member of the server, and picks up their news.
func (r *Request) Visit(ctx context.Context) (players.Visitor, error) {
	visitor, err := r.Store.Visit(ctx, r.Action, nil)
	if visitor.Losses != nil {
		r.Losses = visitor.Losses
	}
	return visitor, err
}

// WithNews adds the news to a private reply, and has it follow any other, since it names words.
func (r *Request) WithNews(reply Reply) Reply {
	switch {
	case len(r.Losses) == 0:
	case reply.Message.Private:
		reply.Message.Content = r.View.Losses(r.Losses, reply.Message.Content)
	case reply.FollowUp != nil && reply.FollowUp.Private:
		reply.FollowUp.Content = r.View.Losses(r.Losses, reply.FollowUp.Content)
	default:
		reply.FollowUp = new(view.Notice(r.View.Losses(r.Losses, "")))
	}
	return reply
}
