package commands

import (
	"cmp"
	"context"

	"github.com/bwmarrin/discordgo"

	"tilebot/internal/discord"
	"tilebot/internal/view"
	"tilebot/state"
)

// withChampion returns setup with the role that the champion option names, or says why that cannot serve.
func (r *request) withChampion(ctx context.Context, setup state.Setup) (_ state.Setup, refusal string) {
	if role, given := r.in.Role("champion"); given {
		if refusal = r.refuseChampion(ctx, role); refusal == "" {
			setup.Champion = uint64(role.ID)
		}
	}
	return setup, refusal
}

// withPing returns setup with the role that the ping option names, or says why the recap's channel does not
// let that be pinged. If the recap moves to such a channel, the role that it has is turned off.
func (r *request) withPing(ctx context.Context, setup state.Setup) (_ state.Setup, refusal string, _ error) {
	server, err := r.store.Server(ctx, r.action.Server)
	if err != nil {
		return setup, "", err
	}
	pingsAny := r.in.MayPingAnyRole(discord.ID(cmp.Or(setup.Channel, server.Recap.Channel)))
	switch role, given := r.in.Role("ping"); {
	case !given:
	case role.ID == r.in.GuildID:
		refusal = r.view.Say("roles.ping_everyone")
	case !role.Mentionable && !pingsAny:
		refusal = r.unmentionable(uint64(role.ID))
	default:
		setup.Ping = uint64(role.ID)
		return setup, "", nil
	}
	if moves := setup.Channel != 0 && setup.Channel != server.Recap.Channel; moves && server.Ping != 0 && !pingsAny && r.members != nil {
		ctx, cancel := context.WithTimeout(ctx, postBudget)
		defer cancel()
		if reach, err := r.members.Reach(ctx, r.in.GuildID, discord.ID(r.action.Player), discord.ID(server.Ping)); err == nil && !reach.Mentionable {
			setup.PingOff, refusal = true, cmp.Or(refusal, r.unmentionable(server.Ping))
		}
	}
	return setup, refusal, nil
}

func (r *request) unmentionable(role uint64) string {
	return view.Sentences(r.view.Say("roles.unmentionable", "Role", view.Role(role)), r.view.Say("roles.mention_there"))
}

func (r *request) adminMay(permission uint64) bool {
	return r.in.Member.Permissions&(permission|discord.Administrator) != 0
}

// refuseChampion checks the admin too, since Discord checks only the bot.
func (r *request) refuseChampion(ctx context.Context, role discord.Role) string {
	named := view.Role(uint64(role.ID))
	switch {
	case r.members == nil:
		return r.view.Say("trouble.not_offered")
	case !r.adminMay(discordgo.PermissionManageRoles):
		return r.view.Say("roles.admin_lacks")
	case role.ID == r.in.GuildID || role.Managed:
		return r.view.Say("roles.managed")
	case role.Moderates():
		return r.view.Say("roles.moderates", "Role", named)
	}
	ctx, cancel := context.WithTimeout(ctx, postBudget)
	defer cancel()
	switch reach, err := r.members.Reach(ctx, r.in.GuildID, discord.ID(r.action.Player), role.ID); {
	case discord.Barred(err):
		return r.botMissing()
	case err != nil:
		return r.view.Say("roles.failed")
	case !reach.BelowMember:
		return r.view.Say("roles.above_admin", "Role", named)
	case !reach.BotManagesRoles:
		return r.view.Say("roles.bot_lacks", "Role", named)
	case !reach.BelowBot:
		return r.view.Say("roles.above_bot", "Role", named)
	}
	return ""
}

func turnPingOff(ctx context.Context, r *request) (Reply, error) {
	return r.apply(ctx, state.Setup{PingOff: true}, "")
}

func turnChampionOff(ctx context.Context, r *request) (Reply, error) {
	if !r.adminMay(discordgo.PermissionManageRoles) {
		return Reply{}, r.mistake("roles.admin_lacks")
	}
	return r.apply(ctx, state.Setup{ChampionOff: true}, "")
}
