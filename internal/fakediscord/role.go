package fakediscord

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Role is a role of a guild. @everyone has the guild's ID.
type Role struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Position grows with rank. Of two roles in one position, the older is higher.
	Position    int         `json:"position"`
	Permissions Permissions `json:"permissions,string"`
	// Managed roles belong to a bot or an integration, and the bot cannot give or take them.
	Managed     bool `json:"managed"`
	Mentionable bool `json:"mentionable"`
}

// AddRole adds r and returns it with an ID, unless it has one. Position defaults
// to 1, as on Discord, which puts it below the roles made before it.
func (s *Server) AddRole(g Guild, r Role) Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.ID, r.Position = cmp.Or(r.ID, s.world.nextID(idRole)), cmp.Or(r.Position, 1)
	s.world.guild(g).roles[r.ID] = r
	s.changed.fire()
	return r
}

// UpdateRole replaces the role that has r's ID.
func (s *Server) UpdateRole(g Guild, r Role) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.guildWith(g, r).roles[r.ID] = r
	s.changed.fire()
}

// DeleteRole deletes a role, other than @everyone or the bot's own, and takes it from its holders.
func (s *Server) DeleteRole(g Guild, r Role) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.world.guildWith(g, r)
	if r.ID == g.ID || r.ID == state.botRole {
		panic("fakediscord: @everyone and the bot's role cannot be deleted")
	}
	delete(state.roles, r.ID)
	for user := range state.members {
		state.setRole(user, r.ID, false)
	}
	s.changed.fire()
}

// Roles lists a guild's roles from the highest down to @everyone.
func (s *Server) Roles(g Guild) []Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.world.guild(g)
	return slices.SortedFunc(maps.Values(state.roles), state.highestFirst)
}

// RolesOf lists a member's roles from the highest down, without @everyone.
func (s *Server) RolesOf(g Guild, u User) []Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.world.guild(g).rolesOf(u.ID)
}

// SetRole gives a member or the bot a role or takes it away, as the owner can.
func (s *Server) SetRole(g Guild, u User, r Role, held bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.world.guildWith(g, r)
	if r.ID == g.ID || state.members[u.ID].left {
		panic("fakediscord: SetRole needs a member, and a role other than @everyone")
	}
	state.setRole(u.ID, r.ID, held)
	s.changed.fire()
}

// BotRole is the managed role that came with the bot. It starts in position 1 with
// DefaultBotPermissions.
func (s *Server) BotRole(g Guild) Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.world.guild(g)
	return state.roles[state.botRole]
}

// SetBotManagesRoles adds ManageRoles to the bot's own role, or removes it.
func (s *Server) SetBotManagesRoles(g Guild, allowed bool) {
	own := s.BotRole(g)
	if own.Permissions &^= ManageRoles; allowed {
		own.Permissions |= ManageRoles
	}
	s.UpdateRole(g, own)
}

// SetNeeds2FA has a guild require two-factor authentication, which the bot's owner lacks.
// Giving or taking a role then fails with CodeTwoFactorRequired.
func (s *Server) SetNeeds2FA(g Guild, needed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.guild(g).needs2FA = needed
}

// guildWith panics unless the guild has r, which is a mistake in the caller's set-up.
func (w *world) guildWith(g Guild, r Role) *guildState {
	state := w.guild(g)
	if !state.hasRole(r.ID) {
		panic("fakediscord: role " + strconv.Quote(r.ID) + " is deleted, or is not this guild's")
	}
	return state
}

func (g *guildState) hasRole(id string) bool {
	_, ok := g.roles[id]
	return ok
}

func (g *guildState) setRole(user, role string, held bool) {
	m := g.members[user]
	if m.roles = slices.DeleteFunc(m.roles, func(id string) bool { return id == role }); held {
		m.roles = append(m.roles, role)
	}
	g.members[user] = m
}

func (g *guildState) rolesOf(user string) (held []Role) {
	for _, id := range g.members[user].roles {
		held = append(held, g.roles[id])
	}
	slices.SortFunc(held, g.highestFirst)
	return held
}

func (g *guildState) highestFirst(a, b Role) int {
	position := func(r Role) int {
		if r.ID == g.ID {
			return -1
		}
		return r.Position
	}
	return cmp.Or(cmp.Compare(position(b), position(a)), cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
}
