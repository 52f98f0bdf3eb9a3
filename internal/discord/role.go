package discord

import (
	"context"
	"net/http"
	"slices"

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

// Reach says how a role stands to the bot and to one member. Whatever it says,
// nobody can give @everyone or a managed role.
type Reach struct {
	// BotManagesRoles is set if the bot has Manage Roles in the guild.
	BotManagesRoles bool
	// BelowBot and BelowMember are set if the role is lower than their highest.
	// Every role is below the guild's owner, but not below an administrator.
	BelowBot, BelowMember bool
	// Mentionable is set if anyone may ping the role.
	Mentionable bool
}

// Reach looks up how a role stands now. [Barred] is true of its error if the guild
// lacks the bot, [RoleGone] if it lacks the role and [MemberGone] if the member.
func (c *Client) Reach(ctx context.Context, guild, member, role ID) (Reach, error) {
	ranks, err := get[hierarchy](ctx, c, guildPath(guild))
	if err != nil {
		return Reach{}, err
	}
	at := slices.IndexFunc(ranks.Roles, func(r Role) bool { return r.ID == role })
	if at < 0 {
		return Reach{}, &Error{Status: http.StatusNotFound, Code: discordgo.ErrCodeUnknownRole, Detail: "Unknown Role"}
	}
	bot, err := c.ownMembership(ctx, guild)
	if err != nil {
		return Reach{}, err
	}
	person, err := get[membership](ctx, c, memberPath(guild, member))
	if err != nil {
		return Reach{}, err
	}
	return Reach{
		BotManagesRoles: ranks.grants(bot, Role.managesRoles),
		BelowBot:        ranks.outranks(bot, ranks.Roles[at]),
		BelowMember:     ranks.outranks(person, ranks.Roles[at]),
		Mentionable:     ranks.Roles[at].Mentionable,
	}, nil
}

func (c *Client) ownMembership(ctx context.Context, guild ID) (membership, error) {
	if c.self.Load() == 0 {
		self, err := get[User](ctx, c, "/users/@me")
		if err != nil {
			return membership{}, err
		}
		c.self.Store(uint64(self.ID))
	}
	bot, err := get[membership](ctx, c, memberPath(guild, ID(c.self.Load())))
	if MemberGone(err) {
		// The caller would take this to be about the member that it named.
		err = &Error{Status: http.StatusNotFound, Code: discordgo.ErrCodeUnknownGuild, Detail: "the bot is not a member"}
	}
	return bot, err
}

// hierarchy is the part of a guild that ranks its members.
type hierarchy struct {
	// Everyone is the guild's ID, and so that of @everyone, which no member lists.
	Everyone ID     `json:"id"`
	Owner    ID     `json:"owner_id"`
	Roles    []Role `json:"roles"`
}

type membership struct {
	User  User `json:"user"`
	Roles []ID `json:"roles"`
}

// grants reports whether m owns the guild, or holds a role that passes test.
func (h hierarchy) grants(m membership, test func(Role) bool) bool {
	return m.User.ID == h.Owner || slices.ContainsFunc(h.Roles, func(r Role) bool {
		return (r.ID == h.Everyone || slices.Contains(m.Roles, r.ID)) && test(r)
	})
}

func (r Role) managesRoles() bool {
	return r.Permissions&(Administrator|discordgo.PermissionManageRoles) != 0
}

// outranks puts the older of two roles in one position higher, as Discord does.
// @everyone, though the oldest, is always the lowest.
func (h hierarchy) outranks(m membership, role Role) bool {
	return h.grants(m, func(r Role) bool {
		return r.ID != h.Everyone &&
			(role.ID == h.Everyone || r.Position > role.Position || r.Position == role.Position && r.ID < role.ID)
	})
}
