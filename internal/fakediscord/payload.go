package fakediscord

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
)

var errNoChannel = errors.New("the channel does not exist")

// Keys of authorizing_integration_owners.
const (
	guildOwner = "0"
	userOwner  = "1"
)

// action is what a user did, before it has an ID.
type action struct {
	kind     InteractionType
	name     string
	target   *User
	message  *Message
	userOnly bool
	data     any // Encoded as the interaction's data.
}

// The wire types carry the fields that Discord sends and no bot here needs, so
// that a payload costs as much to read as a real one.
type (
	null = *struct{}

	wireInteraction struct {
		ID                  string            `json:"id"`
		ApplicationID       string            `json:"application_id"`
		Type                InteractionType   `json:"type"`
		Token               string            `json:"token"`
		Version             int               `json:"version"`
		Data                any               `json:"data"`
		Message             *wireMessage      `json:"message,omitempty"`
		Member              *wireMember       `json:"member,omitempty"`
		User                *wireUser         `json:"user,omitempty"`
		Channel             wireChannel       `json:"channel"`
		ChannelID           string            `json:"channel_id"`
		Guild               *wireGuild        `json:"guild,omitempty"`
		GuildID             string            `json:"guild_id,omitempty"`
		GuildLocale         string            `json:"guild_locale,omitempty"`
		Locale              string            `json:"locale"`
		Context             Context           `json:"context"`
		Owners              map[string]string `json:"authorizing_integration_owners"`
		AppPermissions      Permissions       `json:"app_permissions,string"`
		AttachmentSizeLimit int               `json:"attachment_size_limit"`
		Entitlements        [0]string         `json:"entitlements"`
		EntitlementSKUs     [0]string         `json:"entitlement_sku_ids"`
	}

	wireUser struct {
		ID            string  `json:"id"`
		Username      string  `json:"username"`
		GlobalName    *string `json:"global_name"`
		Bot           bool    `json:"bot,omitempty"`
		Discriminator string  `json:"discriminator"`
		Avatar        string  `json:"avatar"`
		PublicFlags   int     `json:"public_flags"`
		Decoration    null    `json:"avatar_decoration_data"`
		Collectibles  null    `json:"collectibles"`
		NameStyles    null    `json:"display_name_styles"`
		Clan          null    `json:"clan"`
		PrimaryGuild  null    `json:"primary_guild"`
	}

	wireMember struct {
		User         *wireUser   `json:"user,omitempty"`
		Nick         *string     `json:"nick"`
		Permissions  Permissions `json:"permissions,string"`
		Roles        []string    `json:"roles"`
		JoinedAt     string      `json:"joined_at"`
		Flags        int         `json:"flags"`
		Deaf         bool        `json:"deaf"`
		Mute         bool        `json:"mute"`
		Pending      bool        `json:"pending"`
		Avatar       null        `json:"avatar"`
		Banner       null        `json:"banner"`
		PremiumSince null        `json:"premium_since"`
		TimedOut     null        `json:"communication_disabled_until"`
		UnusualDMs   null        `json:"unusual_dm_activity_until"`
	}

	wireChannel struct {
		Channel
		Permissions    Permissions  `json:"permissions,string,omitempty"`
		AppPermissions *Permissions `json:"app_permissions,string,omitempty"`
		Flags          int          `json:"flags"`
		Position       int          `json:"position"`
		SlowMode       int          `json:"rate_limit_per_user"`
		NSFW           bool         `json:"nsfw"`
		LastMessageID  null         `json:"last_message_id"`
		ParentID       *string      `json:"parent_id"`
		Topic          null         `json:"topic"`
		Thread         *wireThread  `json:"thread_metadata,omitempty"`
	}

	wireThread struct {
		Archived bool `json:"archived"`
		Locked   bool `json:"locked"`
	}

	wireGuild struct {
		ID       string    `json:"id"`
		Locale   string    `json:"locale"`
		Features [0]string `json:"features"`
	}

	wireMessage struct {
		*Message
		Type            int         `json:"type"`
		Author          wireUser    `json:"author"`
		Metadata        *wireOrigin `json:"interaction_metadata,omitempty"`
		Interaction     *wireOrigin `json:"interaction,omitempty"`
		ApplicationID   string      `json:"application_id,omitempty"`
		WebhookID       string      `json:"webhook_id,omitempty"`
		Mentions        []wireUser  `json:"mentions"`
		MentionRoles    []string    `json:"mention_roles"`
		MentionEveryone bool        `json:"mention_everyone"`
		Pinned          bool        `json:"pinned"`
		TTS             bool        `json:"tts"`
		Position        int         `json:"position"`
	}

	wireOrigin struct {
		*Origin
		User wireUser `json:"user"`
	}
)

func nullable(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

func (u User) wire() wireUser {
	return wireUser{
		ID: u.ID, Username: u.Username, GlobalName: nullable(u.GlobalName), Bot: u.Bot,
		Discriminator: "0", Avatar: "0123456789abcdef0123456789abcdef",
	}
}

func (g *guildState) wireMember(user string) wireMember {
	m := g.members[user]
	return wireMember{
		Nick: nullable(m.Nick), Permissions: g.permissions(user), Roles: append([]string{}, m.roles...),
		JoinedAt: "2023-01-01T12:00:00.000000+00:00",
	}
}

func (r *room) wire(viewer User) wireChannel {
	channel := wireChannel{Channel: r.Channel}
	if r.guild != nil {
		channel.Permissions = r.guild.permissions(viewer.ID)
	}
	if r.parent != nil {
		channel.ParentID, channel.Thread = &r.parent.ID, &wireThread{Archived: r.locked, Locked: r.locked}
	}
	return channel
}

func (m *Message) wire() *wireMessage {
	const commandReply = 20
	w := &wireMessage{
		Message: m, Author: m.Author.wire(), Mentions: []wireUser{},
		MentionRoles: append([]string{}, m.Pinged.Roles...), MentionEveryone: m.Pinged.Everyone,
	}
	for _, id := range m.Pinged.Users {
		w.Mentions = append(w.Mentions, User{ID: id}.wire())
	}
	if m.Origin != nil {
		w.ApplicationID, w.WebhookID = m.Author.ID, m.Author.ID
		w.Metadata = &wireOrigin{m.Origin, m.Origin.User.wire()}
		if m.Origin.Type == CommandInteraction {
			w.Type, w.Interaction = commandReply, w.Metadata
		}
	}
	return w
}

// mint gives an action its ID, its token and its payload.
func (c *Client) mint(a action) *Interaction {
	s := c.server
	id := s.clock.snowflake()
	ix := &Interaction{
		ID: id, Token: newToken(id), Type: a.kind, User: c.User, Channel: c.Channel,
		server: s, source: a.message, name: a.name, target: a.target,
	}
	w := wireInteraction{
		ID: id, ApplicationID: s.bot.ID, Type: a.kind, Token: ix.Token, Version: 1, Data: a.data,
		ChannelID: c.Channel.ID, Locale: cmp.Or(c.User.Locale, "en-US"), AttachmentSizeLimit: maxFileSize,
	}
	if a.message != nil {
		w.Message = a.message.wire()
	}
	if err := ix.locate(&w, a.userOnly); err != nil {
		return c.refuse(err)
	}
	payload, err := json.Marshal(&w)
	if err != nil {
		return c.refuse(fmt.Errorf("encode the interaction: %w", err))
	}
	ix.payload = payload
	return ix
}

// locate fills in what depends on where the interaction takes place.
func (ix *Interaction) locate(w *wireInteraction, userOnly bool) error {
	s := ix.server
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.rooms[ix.Channel.ID]
	if r == nil {
		return errNoChannel
	}
	if r.locked {
		return errThreadLocked
	}
	ix.room, ix.userOnly = r, userOnly || !r.installed()
	if ix.userOnly {
		ix.owners = map[string]string{userOwner: ix.User.ID}
	} else {
		ix.owners = map[string]string{guildOwner: cmp.Or(r.GuildID, "0")}
	}
	w.Channel, w.Context, w.Owners, w.AppPermissions = r.wire(ix.User), r.context, ix.owners, r.appPermissions()
	if r.guild == nil {
		w.User = new(ix.User.wire())
		return nil
	}
	if r.guild.members[ix.User.ID].left {
		return errNotMember
	}
	w.Member = new(r.guild.wireMember(ix.User.ID))
	w.Member.User = new(ix.User.wire())
	w.GuildID, w.GuildLocale = r.GuildID, "en-US"
	w.Guild = &wireGuild{ID: r.GuildID, Locale: w.GuildLocale}
	ix.forcePrivate = ix.userOnly && !w.Member.Permissions.has(UseExternalApps|r.sendPermission())
	return nil
}

// newToken has the form and length, about 214 characters, of Discord's tokens.
func newToken(id string) string {
	var secret [128]byte
	_, _ = rand.Read(secret[:]) // It never fails.
	return base64.RawURLEncoding.EncodeToString(append([]byte("interaction:"+id+":"), secret[:]...))
}
