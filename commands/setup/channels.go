package setup

import (
	"context"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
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
	return apply(ctx, r, setups.Setup{Channel: server.Recap.Channel}, "")
}

// withoutRefusedChannels returns setup less the channels that the bot cannot use, and says why not.
func withoutRefusedChannels(
	ctx context.Context, r *chat.Request, setup setups.Setup,
) (_ setups.Setup, refusals string, err error) {
	if setup.Channel == 0 && setup.Results == 0 {
		return setup, "", nil
	}
	if owner, err := r.Store.Owner(ctx); err != nil || owner != 0 && owner != ids.App(r.In.ApplicationID) {
		setup.Channel, setup.Results = 0, 0
		return setup, r.Say("setup.other_app"), err
	}
	if setup.Channel != 0 {
		if refusals, err = tryChannel(ctx, r, setup); refusals != "" {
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
	return setup, refusals, err
}

func botMissing(r *chat.Request) string {
	return r.Say("setup.bot_missing", "Link", discord.InviteLink(r.In.ApplicationID))
}

// tryChannel announces the recap in setup's channel, or says why it cannot go there.
func tryChannel(ctx context.Context, r *chat.Request, setup setups.Setup) (refusal string, err error) {
	welcome, err := recapWelcome(ctx, r, setup)
	if err != nil {
		return "", err
	}
	channel := discord.ID(setup.Channel)
	switch err := r.Announce(ctx, setup.Channel, uint64(r.Action.Press), welcome); {
	case discord.Barred(err) && r.In.LacksBot(channel):
		return botMissing(r), nil
	case discord.Barred(err) && r.In.Data.Resolved.Channels[channel].IsThread():
		return r.Say("setup.thread_refused", "Channel", view.Channel(setup.Channel)), nil
	case discord.Barred(err):
		return r.Say("setup.channel_refused", "Channel", view.Channel(setup.Channel)), nil
	case err != nil:
		return r.Say("setup.post_failed"), nil
	}
	return "", nil
}

// recapWelcome returns the post that announces the recap as setup will leave it.
func recapWelcome(ctx context.Context, r *chat.Request, setup setups.Setup) (discord.Message, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err == nil && setup.Zone != "" {
		server.Zone, err = calendar.LoadZone(setup.Zone)
	}
	if err != nil {
		return discord.Message{}, err
	}
	if setup.DefaultZone {
		server.Zone = r.Store.DefaultZone()
	}
	if setup.Hour != nil {
		server.Recap.Hour = *setup.Hour
	}
	v := r.Public
	return view.PublicEmbed(discord.Embed{
		Title: v.Say("recap.welcome_title"), Color: view.Green,
		Description: v.Say(
			"recap.welcome", "Time", view.ClockTime(server.Recap.Hour), "Zone", view.ZoneName(server.Zone),
		),
	}, view.Row(v.PlayButton(""))), nil
}
