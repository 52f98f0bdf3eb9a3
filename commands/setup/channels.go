package setup

import (
	"cmp"
	"context"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

func channelOption(name, description string) chat.Option {
	o := chat.OptionOf(discord.ChannelOption, name, description)
	o.ChannelTypes = []discord.ChannelType{
		discord.TextChannel, discord.AnnouncementChannel, discord.AnnouncementThread, discord.PublicThread,
		discord.PrivateThread,
	}
	return o
}

func resumeRecap(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	return page(recapPage).apply(ctx, r, setups.Setup{Channel: server.Recap.Channel}, "")
}

// dropRefusedChannels takes out of setup the channels that the bot cannot use, and says why not.
func dropRefusedChannels(
	ctx context.Context, r *chat.Request, setup *setups.Setup, server servers.Server,
) (refusals string, err error) {
	if setup.Channel == 0 && setup.Results == 0 {
		return "", nil
	}
	if owner, err := r.Store.Owner(ctx); err != nil || owner != 0 && owner != ids.App(r.In.ApplicationID) {
		setup.Channel, setup.Results = 0, 0
		return r.Say("setup.other_app"), err
	}
	if setup.Channel != 0 {
		if refusals, err = tryChannel(ctx, r, *setup, server); refusals != "" {
			setup.Channel = 0
		}
	}
	// The day's post follows at once, so a test post would only be a second one.
	if results := discord.ID(setup.Results); results != 0 && !r.In.BotMayPost(results) {
		refusal := r.Say("setup.results_refused", "Channel", view.Channel(setup.Results))
		if r.In.LacksBot(results) {
			refusal = botMissing(r)
		}
		setup.Results, refusals = 0, view.Lines(slices.Compact([]string{refusals, refusal})...)
	}
	return refusals, err
}

func botMissing(r *chat.Request) string {
	return r.Say("setup.bot_missing", "Link", discord.InviteLink(r.In.ApplicationID))
}

// tryChannel announces the recap in setup's channel, as setup will leave it, or says why it cannot go there.
func tryChannel(ctx context.Context, r *chat.Request, setup setups.Setup, server servers.Server) (string, error) {
	server, dayOff, err := r.Store.Foresee(ctx, server, setup, r.Action.At)
	if err != nil {
		return "", err
	}
	v, hour := r.Public, view.ClockTime(server.Recap.Hour)
	welcome := view.PublicEmbed(discord.Embed{
		Title: v.Say("recap.welcome_title"), Color: view.Green,
		Description: view.Sentences(
			v.Say("recap.welcome", "Time", hour, "Zone", view.ZoneName(server.Zone)),
			cmp.Or(noWord(v, server.Puzzle, dayOff), v.Say("recap.waiting")),
		),
	}, view.Row(v.PlayButton(""), v.HomeButton()))
	channel := discord.ID(setup.Channel)
	switch err := r.Announce(ctx, setup.Channel, uint64(r.Action.Press), welcome); {
	case err == nil:
		return "", nil
	case !discord.Barred(err):
		return r.Say("setup.post_failed"), nil
	case r.In.LacksBot(channel):
		return botMissing(r), nil
	case r.In.Data.Resolved.Channels[channel].IsThread():
		return r.Say("setup.thread_refused", "Channel", view.Channel(setup.Channel)), nil
	}
	return r.Say("setup.channel_refused", "Channel", view.Channel(setup.Channel)), nil
}
