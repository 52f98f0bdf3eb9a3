package home

import (
	"context"
	"errors"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/view"
	"tilebot/state/forgetting"
)

func askErase(_ context.Context, r *chat.Request) (chat.Reply, error) {
	answers := chat.Confirm{
		Keep:    r.Button(discord.Grey, "button.keep_data", toShowSettings.ID()),
		Destroy: r.Button(discord.Red, "button.erase", toErase.ID()), Layout: chat.OverCancel,
	}
	return chat.Update(view.Embedded(discord.Embed{
		Title: r.Say("erase.title"), Color: view.Amber,
		Description: view.Paragraphs(r.Say("erase.what"), r.Say("erase.marks")),
	}, answers.Rows(r.View)...)), nil
}

func erase(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	switch err := r.Store.Erase(ctx, r.Action); {
	case errors.Is(err, forgetting.ErrBoardsPending):
		return r.Close("erase.pending"), nil
	case err != nil:
		return chat.Reply{}, err
	}
	return r.Close("erase.done"), nil
}
