package chat

import (
	"cmp"
	"context"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/view"
)

// Share posts a result in the server's channel for results, or else here. That happens once for
// the key that sharedIn gives the channel.
func (r *Request) Share(
	ctx context.Context, result discord.Message, sharedIn func(ids.Channel) once.Key,
) (Reply, error) {
	// The result comes with each notice, to be copied in case its post is not there.
	toCopy := func(notice string) Reply { return Send(view.Notice(view.Paragraphs(notice, result.Content))) }
	if r.In.ForcedPrivate() {
		return toCopy(r.Say("board.shared_unseen")), nil
	}
	here, channel := r.Here(), r.Here()
	if r.Action.Server != 0 {
		server, err := r.Store.Server(ctx, r.Action.Server)
		if err != nil {
			return Reply{}, err
		}
		channel = cmp.Or(server.Results.Live(), here)
	}
	switch first, err := r.Store.Once(ctx, r.Action, sharedIn(channel)); {
	case err != nil:
		return Reply{}, err
	case !first && channel == here:
		return toCopy(r.Say("board.shared")).Refusing(), nil
	case !first:
		return toCopy(r.Say("board.shared_once")).Refusing(), nil
	case channel == here:
		return Send(result), nil
	}
	switch err := r.Announce(ctx, channel, uint64(r.Action.ID), result); {
	case err == nil:
		return r.Tell("board.shared_there", "Channel", view.Channel(channel)), nil
	case discord.Failure(err).MayHaveLanded():
		return toCopy(r.Say("board.shared_unsure", "Channel", view.Channel(channel))), nil
	}
	// A result that the channel will not take is still worth posting.
	return Send(result), nil
}
