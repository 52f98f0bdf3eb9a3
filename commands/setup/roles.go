package setup

import (
	"cmp"
	"context"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/view"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

// takePing gives setup the role that the ping option names, or says why the recap's channel does not
// let that be pinged. If the recap moves to such a channel, the role that it has is turned off.
func takePing(ctx context.Context, r *chat.Request, setup *setups.Setup, server servers.Server) (refusal string) {
	pingsAny := r.In.MayPingAnyRole(discord.ID(cmp.Or(setup.Channel, server.Recap.Channel)))
	switch role, given := r.In.Role("ping"); {
	case !given:
	case role.ID == r.In.GuildID:
		refusal = r.Say("roles.ping_everyone")
	case !role.Mentionable && !pingsAny:
		refusal = unmentionable(r, ids.Role(role.ID))
	default:
		setup.Ping = ids.Role(role.ID)
		return ""
	}
	moves := setup.Channel != 0 && setup.Channel != server.Recap.Channel
	if moves && server.Ping != 0 && !pingsAny && r.Members != nil {
		ctx, cancel := context.WithTimeout(ctx, chat.PostBudget)
		defer cancel()
		reach, err := r.Members.Reach(ctx, r.In.GuildID, discord.ID(r.Action.Player), discord.ID(server.Ping))
		if err == nil && !reach.Mentionable {
			setup.PingOff, refusal = true, cmp.Or(refusal, unmentionable(r, server.Ping))
		}
	}
	return refusal
}

func unmentionable(r *chat.Request, role ids.Role) string {
	return view.Sentences(r.Say("roles.unmentionable", "Role", view.Role(role)), r.Say("roles.mention_there"))
}

// takeChampion gives setup the role that the champion option names, or says why that cannot serve.
// It checks the admin too, also for turning the role off, since Discord checks only the bot.
func takeChampion(ctx context.Context, r *chat.Request, setup *setups.Setup) (refusal string) {
	role, given := r.In.Role("champion")
	named := view.Role(ids.Role(role.ID))
	switch {
	case (given || setup.ChampionOff) && !r.May(discordgo.PermissionManageRoles):
		setup.ChampionOff = false
		return r.Say("roles.admin_lacks")
	case !given:
		return ""
	case r.Members == nil:
		return r.Say("trouble.not_offered")
	case role.ID == r.In.GuildID || role.Managed:
		return r.Say("roles.managed")
	case role.Moderates():
		return r.Say("roles.moderates", "Role", named)
	}
	ctx, cancel := context.WithTimeout(ctx, chat.PostBudget)
	defer cancel()
	switch reach, err := r.Members.Reach(ctx, r.In.GuildID, discord.ID(r.Action.Player), role.ID); {
	case discord.Barred(err):
		return botMissing(r)
	case err != nil:
		return r.Say("roles.failed")
	case !reach.BelowMember:
		return r.Say("roles.above_admin", "Role", named)
	case !reach.BotManagesRoles:
		return r.Say("roles.bot_lacks", "Role", named)
	case !reach.BelowBot:
		return r.Say("roles.above_bot", "Role", named)
	}
	setup.Champion = ids.Role(role.ID)
	return ""
}

func pingLine(v view.View, server servers.Server) string {
	switch {
	case server.Ping == 0:
		return v.Say("roles.ping_off")
	case server.Recap.Channel == 0:
		return v.Say("roles.ping_waiting", "Role", view.Role(server.Ping))
	}
	return v.Say("roles.ping_on", "Role", view.Role(server.Ping))
}

func championLines(v view.View, crown recap.Crown) string {
	champion := v.Say("roles.champion_off")
	switch role := view.Role(crown.Role); {
	case crown.Barred:
		champion = view.Sentences(v.Say("roles.champion_barred", "Role", role), v.Say("roles.two_factor"))
	case crown.Role != 0:
		champion = v.Say("roles.champion_on", "Role", role)
	}
	return view.Lines(champion, view.When(crown.Stuck != 0, v.Say("roles.stuck", "Role", view.Role(crown.Stuck))))
}
