package home

import (
	"context"
	"errors"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
	"tilebot/state/forgetting"
)

func showData(_ context.Context, r *chat.Request) (chat.Reply, error) {
	return r.Show(view.Embedded(
		discord.Embed{
			Title: r.Say("button.data"), Color: view.Blurple,
			Description: view.Paragraphs(r.Say("erase.kept"), privacyLink(r.View, r.PrivacyURL)),
		},
		// The button that leads here and the red answer that follows are both on the last line.
		view.Row(r.LinkButton("button.back", route.Settings), r.Button(discord.Red, "button.ask_erase", toAskErase.ID())),
		view.Row(r.HomeButton()),
	)), nil
}

// inLink encodes the characters that would end an address in Markdown.
var inLink = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", `"`, "%22", "`", "%60")

func privacyLink(v view.View, address string) string {
	if address == "" {
		return ""
	}
	return "[" + v.Say("settings.privacy") + "](<" + inLink.Replace(address) + ">)"
}

func askErase(_ context.Context, r *chat.Request) (chat.Reply, error) {
	answers := chat.Confirm{
		Keep:    r.Button(discord.Grey, "button.keep_data", toShowSettings.ID()),
		Destroy: r.Button(discord.Red, "button.erase", toErase.ID()),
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
