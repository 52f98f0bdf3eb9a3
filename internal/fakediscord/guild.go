package fakediscord

import (
	"maps"
	"slices"
	"time"
)

// Discord does not publish its limit on giving and taking roles. This is the reported one.
const roleChangesPerGuild, roleChangesPeriod = 10, 10 * time.Second

// inGuild serves a route with the guild in its path, if the bot is a member.
func inGuild(handle func(*guildState, *call) (reply, *refusal)) func(*Server, *call) (reply, *refusal) {
	return func(s *Server, c *call) (reply, *refusal) {
		s.mu.Lock()
		defer s.mu.Unlock()
		g := s.world.guilds[c.http.PathValue("guild_id")]
		if g == nil || g.BotAbsent || g.CommandsOnly {
			return reply{}, refuse(CodeUnknownGuild)
		}
		defer s.changed.fire()
		return handle(g, c)
	}
}

type wireRole struct {
	Role
	Color  int `json:"color"`
	Colors struct {
		Primary   int  `json:"primary_color"`
		Secondary null `json:"secondary_color"`
		Tertiary  null `json:"tertiary_color"`
	} `json:"colors"`
	Hoist bool `json:"hoist"`
	Icon  null `json:"icon"`
	Emoji null `json:"unicode_emoji"`
	Flags int  `json:"flags"`
	Tags  struct {
		Bot string `json:"bot_id"`
	} `json:"tags,omitzero"`
}

func (g *guildState) wireRole(id string) wireRole {
	role := wireRole{Role: g.roles[id]}
	if id == g.botRole {
		role.Tags.Bot = g.bot
	}
	return role
}

// get lists the roles by ID, since Discord does not list them by rank.
func (g *guildState) get(*call) (reply, *refusal) {
	guild := struct {
		Guild
		Owner    string     `json:"owner_id"`
		Roles    []wireRole `json:"roles"`
		Locale   string     `json:"preferred_locale"`
		Features [0]string  `json:"features"`
		Emojis   [0]string  `json:"emojis"`
	}{Guild: g.Guild, Owner: g.owner, Locale: "en-US"}
	for _, id := range slices.Sorted(maps.Keys(g.roles)) {
		guild.Roles = append(guild.Roles, g.wireRole(id))
	}
	return replyJSON(guild)
}

func (g *guildState) getRole(c *call) (reply, *refusal) {
	id := c.http.PathValue("role_id")
	if !g.hasRole(id) {
		return reply{}, refuse(CodeUnknownRole)
	}
	return replyJSON(g.wireRole(id))
}

func (g *guildState) getMember(c *call) (reply, *refusal) {
	user := c.http.PathValue("user_id")
	if r := g.checkMember(user); r != nil {
		return reply{}, r
	}
	member := struct {
		wireMember
		// This hides the field that only an interaction has.
		Permissions null `json:"permissions,omitempty"`
	}{wireMember: g.wireMember(user)}
	member.User = new(User{ID: user, Bot: user == g.bot}.wire())
	return replyJSON(member)
}

func (g *guildState) checkMember(user string) *refusal {
	if r := checkSnowflake("user_id", user); r != nil {
		return r
	}
	if g.members[user].left {
		return refuse(CodeUnknownMember)
	}
	return nil
}

func (g *guildState) changeRole(c *call) (reply, *refusal) {
	if g.roleChanges.spend(roleChangesPeriod) > roleChangesPerGuild {
		return reply{}, g.roleChanges.refusal()
	}
	user := c.http.PathValue("user_id")
	if r := g.checkMember(user); r != nil {
		return reply{}, r
	}
	role, ok := g.roles[c.http.PathValue("role_id")]
	switch {
	case !ok:
		return reply{}, refuse(CodeUnknownRole)
	case role.ID == g.ID:
		return reply{}, refuse(CodeUnknownRole).asBug("@everyone cannot be given or taken")
	case g.needs2FA:
		return reply{}, refuse(CodeTwoFactorRequired)
	case role.Managed || !g.permissions(g.bot).has(ManageRoles) || !g.outranks(g.bot, role):
		return reply{}, refuse(CodeMissingPermissions)
	}
	g.setRole(user, role.ID, c.route.kind == KindGiveRole)
	return replyEmpty()
}

func (g *guildState) outranks(user string, role Role) bool {
	held := g.rolesOf(user)
	return user == g.owner || len(held) > 0 && g.highestFirst(held[0], role) < 0
}
