package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// Role is a role of a guild.
type Role struct {
	ID   ID     `json:"id"`
	Name string `json:"name"`
	// Position grows with rank, and is not unique.
	Position    int    `json:"position"`
	Permissions uint64 `json:"permissions,string"`
	// Managed roles belong to a bot or an integration, and nobody can give or take them.
	Managed     bool `json:"managed"`
	Mentionable bool `json:"mentionable"`
}

const (
	viewMonetizationAnalytics = 1 << 41
	pinMessages               = 1 << 51

	moderation = Administrator | ManageServer | discordgo.PermissionManageChannels |
		discordgo.PermissionManageRoles | discordgo.PermissionManageWebhooks | discordgo.PermissionManageEmojis |
		discordgo.PermissionManageEvents | discordgo.PermissionManageThreads | discordgo.PermissionManageNicknames |
		discordgo.PermissionManageMessages | pinMessages |
		discordgo.PermissionKickMembers | discordgo.PermissionBanMembers | discordgo.PermissionModerateMembers |
		discordgo.PermissionVoiceMuteMembers | discordgo.PermissionVoiceDeafenMembers |
		discordgo.PermissionVoiceMoveMembers | discordgo.PermissionMentionEveryone |
		discordgo.PermissionViewAuditLogs | discordgo.PermissionViewGuildInsights | viewMonetizationAnalytics
)

// Moderates reports whether the role lets its holders manage or moderate anything,
// see the guild's logs or figures, or mention everyone. A channel's overwrites can
// grant more, and are not looked at.
func (r Role) Moderates() bool { return r.Permissions&moderation != 0 }

func guildPath(guild ID) string { return "/guilds/" + guild.String() }

func memberPath(guild, user ID) string { return guildPath(guild) + "/members/" + user.String() }

// Role returns a role as it is now.
func (c *Client) Role(ctx context.Context, guild, role ID) (Role, error) {
	return get[Role](ctx, c, guildPath(guild)+"/roles/"+role.String())
}

// SetRole gives a member a role or takes it away, and succeeds if that is so already.
// [Barred] is true of its error if the role is out of the bot's [Reach].
func (c *Client) SetRole(ctx context.Context, guild, user, role ID, held bool) error {
	method := http.MethodDelete
	if held {
		method = http.MethodPut
	}
	return c.do(ctx, asBot(method, memberPath(guild, user)+"/roles/"+role.String()))
}
