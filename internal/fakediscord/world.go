package fakediscord

import (
	"cmp"
	"strconv"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the stand-in acts on or that bots commonly test.
const (
	Administrator         Permissions = 1 << 3
	ManageGuild           Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	MentionEveryone       Permissions = 1 << 17
	UseExternalEmojis     Permissions = 1 << 18
	ManageRoles           Permissions = 1 << 28
	UseCommands           Permissions = 1 << 31
	SendMessagesInThreads Permissions = 1 << 38
	UseExternalApps       Permissions = 1 << 50

	// DefaultBotPermissions is what the bot may do in a new channel.
	DefaultBotPermissions = ViewChannel | SendMessages | EmbedLinks
	// DefaultThreadPermissions is what the bot may do in a new thread.
	DefaultThreadPermissions = ViewChannel | SendMessagesInThreads | EmbedLinks

	replyPermissions  = EmbedLinks | AttachFiles | MentionEveryone
	memberPermissions = ViewChannel | SendMessages | SendMessagesInThreads | EmbedLinks | AttachFiles | UseExternalEmojis | UseCommands | UseExternalApps
	allPermissions    = Permissions(1<<53 - 1)
)

func (p Permissions) has(want Permissions) bool { return p&Administrator != 0 || p&want == want }

// Guild is a server.
type Guild struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// BotAbsent means that the app is not installed, so only a user install works.
	BotAbsent bool `json:"-"`
	// CommandsOnly means that the app is installed without its bot user.
	CommandsOnly bool `json:"-"`
}

// Shard is the shard, out of count, that gets the guild's events. The zero
// Guild, like a DM, is on shard 0.
func (g Guild) Shard(count int) int {
	id, _ := strconv.ParseUint(g.ID, 10, 64)
	return int(id >> timeShift % uint64(count))
}

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The kinds of channel that the stand-in has.
const (
	TextChannel  ChannelType = 0
	DMChannel    ChannelType = 1
	GroupDM      ChannelType = 3
	PublicThread ChannelType = 11
)

// Channel is a guild's text channel, a thread in one, or a DM.
type Channel struct {
	ID      string      `json:"id"`
	Type    ChannelType `json:"type"`
	GuildID string      `json:"guild_id,omitempty"`
	Name    string      `json:"name,omitempty"`
}

// User is an account. Every user is a member of every guild, until RemoveMember.
type User struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name,omitempty"`
	Bot        bool   `json:"bot,omitempty"`
	// Locale is the language of the user's client. Default en-US.
	Locale string `json:"-"`
}

// Context says where an interaction took place.
type Context int

// Discord's interaction contexts.
const (
	InGuild Context = iota
	InBotDM
	InOtherDM
)

type world struct {
	guilds map[string]*guildState
	rooms  map[string]*room
	botDMs map[string]*room
	users  map[string]User
	made   map[idKind]int
}

type guildState struct {
	Guild
	members    map[string]membership
	overridden map[string]bool
	// roles has @everyone under the guild's own ID.
	roles map[string]Role
	// owner and bot are users' IDs.
	owner, bot  string
	botRole     string
	roleChanges rateWindow
	needs2FA    bool
}

// room is a channel with what is in it. guild is nil in a DM, and parent outside a thread.
type room struct {
	Channel
	guild            *guildState
	parent           *room
	locked, archived bool
	inboxClosed      bool
	context          Context
	bot              Permissions
	posts            []*post
	nonces           map[string]*post
	edits, oldEdits  editLog
}

func newWorld() world {
	return world{
		guilds: map[string]*guildState{},
		rooms:  map[string]*room{},
		botDMs: map[string]*room{},
		users:  map[string]User{},
		made:   map[idKind]int{},
	}
}

func (w *world) nextID(kind idKind) string {
	w.made[kind]++
	return fixedID(kind, w.made[kind]-1)
}

func (w *world) addRoom(r *room) Channel {
	r.ID = w.nextID(idChannel)
	r.nonces = map[string]*post{}
	w.rooms[r.ID] = r
	return r.Channel
}

// guild panics on a guild from elsewhere, which is a mistake in the caller's set-up.
func (w *world) guild(g Guild) *guildState {
	state := w.guilds[g.ID]
	if state == nil {
		panic("fakediscord: guild " + strconv.Quote(g.ID) + " did not come from AddGuild")
	}
	return state
}

func (r *room) installed() bool {
	return r.context == InBotDM || r.guild != nil && !r.guild.BotAbsent
}

func (r *room) botPresent() bool { return r.installed() && (r.guild == nil || !r.guild.CommandsOnly) }

func (r *room) appPermissions() Permissions {
	switch {
	case r.context == InOtherDM:
		return replyPermissions
	case r.context == InBotDM || !r.botPresent():
		return replyPermissions | UseExternalEmojis
	}
	return r.botPermissions()
}

// botPermissions leaves what ordinary members may do to the channel, as if it had
// an overwrite for each, and takes the rest from the bot's roles too.
func (r *room) botPermissions() Permissions {
	if r.guild == nil {
		return r.bot
	}
	granted := r.guild.permissions(r.guild.bot)
	if granted.has(Administrator) {
		return granted
	}
	return r.bot | granted&^memberPermissions
}

// AddGuild adds g and returns it with an ID, unless it has one. Guilds made
// one after another fall on shards 0, 1, 2 and so on.
func (s *Server) AddGuild(g Guild) Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g.ID = cmp.Or(g.ID, s.world.nextID(idGuild))
	own := Role{ID: s.world.nextID(idRole), Name: s.bot.Username, Position: 1, Permissions: DefaultBotPermissions, Managed: true}
	s.world.guilds[g.ID] = &guildState{
		Guild: g, owner: s.world.nextID(idOwner), bot: s.bot.ID, botRole: own.ID,
		members: map[string]membership{s.bot.ID: {roles: []string{own.ID}}}, overridden: map[string]bool{},
		roles: map[string]Role{g.ID: {ID: g.ID, Name: "@everyone", Permissions: memberPermissions}, own.ID: own},
	}
	return g
}

// SetBotAbsent removes the bot from a guild, or invites it back.
func (s *Server) SetBotAbsent(g Guild, absent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.guild(g).BotAbsent = absent
}

// SetCommandsOnly kicks the bot user from a guild that keeps the app's commands, or invites it back.
func (s *Server) SetCommandsOnly(g Guild, only bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.guild(g).CommandsOnly = only
}

// AddUser returns u with an ID, unless it has one. User selects offer the user as last added.
// To act under another name, change the value and make a new Client.
func (s *Server) AddUser(u User) User {
	s.mu.Lock()
	defer s.mu.Unlock()
	u.ID = cmp.Or(u.ID, s.world.nextID(idUser))
	s.world.users[u.ID] = u
	return u
}

// OpenCommand lets everyone in a guild use a top-level command whatever its
// default_member_permissions, as an admin can in the guild's settings.
func (s *Server) OpenCommand(g Guild, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.world.guild(g).overridden[name] = true
}

// AddChannel adds a text channel in which the bot has DefaultBotPermissions.
func (s *Server) AddChannel(g Guild, name string) Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.world.addRoom(&room{
		Channel: Channel{Type: TextChannel, GuildID: g.ID, Name: name},
		guild:   s.world.guild(g),
		bot:     DefaultBotPermissions,
	})
}

// AddGroupDM adds a DM among users, where only a user install works.
func (s *Server) AddGroupDM(name string) Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.world.addRoom(&room{Channel: Channel{Type: GroupDM, Name: name}, context: InOtherDM})
}

// SetBotPermissions sets what the bot may do in a channel, if it still exists.
// Its roles add to that whatever ordinary members may not do.
func (s *Server) SetBotPermissions(c Channel, p Permissions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.world.rooms[c.ID]; r != nil {
		r.bot = p
	}
	s.changed.fire()
}

// BotMayPost reports whether a channel takes the bot's own posts.
func (s *Server) BotMayPost(c Channel) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.rooms[c.ID]
	return r != nil && r.botPresent() && r.botPermissions().has(ViewChannel) && r.checkBotMayPost() == nil
}

// DeleteChannel deletes a channel with its messages and threads.
func (s *Server) DeleteChannel(c Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, r := range s.world.rooms {
		if id != c.ID && (r.parent == nil || r.parent.ID != c.ID) {
			continue
		}
		for _, p := range r.posts {
			p.remove()
		}
		delete(s.world.rooms, id)
	}
}
