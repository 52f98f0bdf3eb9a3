// Package discord holds the parts of Discord's API that tilebot uses: payloads
// as they go over the wire, and a REST client on top of discordgo.
//
// The payload types are our own because discordgo v0.28.1 lacks fields that we
// need, sends nulls that Discord mishandles, and panics on unexpected options.
//
// discordgo builds and sends each request, and encodes uploads. Routes, retries, rate limits and bans are
// ours. Its session keeps a rate-limit bucket per interaction for ever and runs all edits under one lock,
// so each call gets a throwaway one. It retries 502s, which can post twice, and sleeps through 429s past
// the context, so its retries are off. Its errors and debug logs hold tokens, so errors are rebuilt
// without URLs and its logging is off. It speaks API v9, so the URLs are built here, for v10.
package discord

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// ID is a snowflake. Zero is none.
type ID uint64

// MarshalText writes the ID as Discord does, in a string.
func (i ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(i), 10), nil }

// UnmarshalText reads an ID.
func (i *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*i = ID(n)
	return err
}

func (i ID) String() string { return strconv.FormatUint(uint64(i), 10) }

// Time returns the moment at which Discord made the ID.
func (i ID) Time() time.Time {
	const epoch = 1420070400000
	return time.UnixMilli(int64(i>>22) + epoch)
}

// InteractionType says what someone did.
type InteractionType int

// The types of interaction.
const (
	Ping InteractionType = iota + 1
	SlashCommand
	ComponentUse
	Autocomplete
	ModalSubmit
)

// Context is the kind of channel in which a command is used.
type Context int

// The contexts.
const (
	InGuild Context = iota
	InBotDM
	InPrivateChannel
)

// Interaction is a command, a press or a submitted text box.
type Interaction struct {
	ID            ID              `json:"id"`
	ApplicationID ID              `json:"application_id"`
	Type          InteractionType `json:"type"`
	Token         string          `json:"token"`
	GuildID       ID              `json:"guild_id"`
	ChannelID     ID              `json:"channel_id"`
	Channel       Channel         `json:"channel"`
	Context       Context         `json:"context"`
	// Locale is the language of the user's app, such as pt-BR.
	Locale string `json:"locale"`
	// BotPermissions are the app's own in the channel.
	BotPermissions uint64 `json:"app_permissions,string"`
	// Member is set in a guild, and User elsewhere.
	Member Member `json:"member"`
	User   User   `json:"user"`
	// Owners says who installed the app; it is nil if Discord did not say.
	Owners *Owners `json:"authorizing_integration_owners"`
	// Message is the one that holds the component, if there is one.
	Message struct {
		ID    ID  `json:"id"`
		Flags int `json:"flags"`
	} `json:"message"`
	Data InteractionData `json:"data"`
	// Replayed is set if the gateway kept it while the bot was away, so that it may be too late to answer.
	Replayed bool `json:"-"`
}

// OnPrivate reports whether the component is on a message that only the user sees.
func (in *Interaction) OnPrivate() bool { return in.Message.Flags&ephemeral != 0 }

// Owners holds the guild that has installed the app, if one has.
type Owners struct {
	Guild ID `json:"0"`
}

// Channel is a channel in which someone acts, or that they name in an option.
type Channel struct {
	Type ChannelType `json:"type"`
	// BotPermissions is given for a named channel, unless its guild lacks the bot.
	BotPermissions *string `json:"app_permissions"`
	// Permissions are those of whoever named it.
	Permissions uint64 `json:"permissions,string"`
}

func (c Channel) botHolds() uint64 {
	held, _ := strconv.ParseUint(*cmp.Or(c.BotPermissions, new("")), 10, 64)
	return held
}

// IsThread reports whether the channel is a thread, which has its own permission to post.
func (c Channel) IsThread() bool {
	return (&discordgo.Channel{Type: discordgo.ChannelType(c.Type)}).IsThread()
}

func (c Channel) sendPermission() uint64 {
	if c.IsThread() {
		return discordgo.PermissionSendMessagesInThreads
	}
	return discordgo.PermissionSendMessages
}

// User is an account.
type User struct {
	ID         ID     `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

// Member is a user in one guild. Resolved members have no User.
type Member struct {
	User        User   `json:"user"`
	Nick        string `json:"nick"`
	Permissions uint64 `json:"permissions,string"`
}

// Permission bits.
const (
	Administrator = 1 << 3
	ManageServer  = 1 << 5

	useExternalApps = 1 << 50
)

// InteractionData holds the fields of every type of interaction.
type InteractionData struct {
	Name    string        `json:"name"`
	Options []OptionValue `json:"options"`
	// Target is the member on whom a right-click command was used.
	Target   ID `json:"target_id"`
	Resolved struct {
		Users       map[ID]User       `json:"users"`
		Members     map[ID]Member     `json:"members"`
		Channels    map[ID]Channel    `json:"channels"`
		Roles       map[ID]Role       `json:"roles"`
		Attachments map[ID]Attachment `json:"attachments"`
	} `json:"resolved"`

	CustomID string   `json:"custom_id"`
	Values   []string `json:"values"`
	Rows     []struct {
		Input struct {
			CustomID string   `json:"custom_id"`
			Value    string   `json:"value"`
			Values   []string `json:"values"`
		} `json:"component"`
	} `json:"components"`
}

// OptionValue is a subcommand, or what was given for an option.
type OptionValue struct {
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value"`
	Options []OptionValue   `json:"options"`
	// Focused marks the option that an autocomplete is for.
	Focused bool `json:"focused"`
}

// Attachment is a file that someone has uploaded.
type Attachment struct {
	URL      string `json:"url"`
	Filename string `json:"filename"`
	Size     int    `json:"size"`
}

// Invoker returns who acted.
func (in *Interaction) Invoker() Member {
	if in.Member.User.ID != 0 {
		return in.Member
	}
	return Member{User: in.User}
}

// Server returns the guild if it has the bot. It is zero in DMs, and where only
// the user has installed the app.
func (in *Interaction) Server() ID {
	if in.Owners != nil && in.Owners.Guild == 0 {
		return 0
	}
	return in.GuildID
}

// ForcedPrivate reports whether Discord will show every reply to the invoker alone,
// as it does where only they have installed the app and they may not post with it.
func (in *Interaction) ForcedPrivate() bool {
	needed := useExternalApps | in.Channel.sendPermission()
	return in.GuildID != 0 && in.Server() == 0 && in.Member.Permissions&needed != needed
}

// ReachesPosts reports whether the bot can edit its messages in this channel unasked, and keep their embeds.
func (in *Interaction) ReachesPosts() bool {
	const needed = discordgo.PermissionViewChannel | discordgo.PermissionEmbedLinks
	return in.Context == InBotDM || in.Server() != 0 && in.BotPermissions&needed == needed
}

// LacksBot reports whether a channel that an option or a menu names is in a guild that has
// installed the app's commands without its bot.
func (in *Interaction) LacksBot(channel ID) bool {
	named, found := in.Data.Resolved.Channels[channel]
	return found && named.BotPermissions == nil
}

// BotMayPost reports whether the bot has the permissions to post embeds in a channel that an option or a menu names.
func (in *Interaction) BotMayPost(channel ID) bool {
	named := in.Data.Resolved.Channels[channel]
	needed := discordgo.PermissionViewChannel | discordgo.PermissionEmbedLinks | named.sendPermission()
	return named.botHolds()&needed == needed
}

// MayPingAnyRole reports whether both the bot and the invoker have Mention Everyone in a channel. That
// is known only of the one in which they act, and of those that an option or a menu names.
func (in *Interaction) MayPingAnyRole(channel ID) bool {
	named := in.Data.Resolved.Channels[channel]
	bots, invokers := named.botHolds(), named.Permissions
	if channel == in.ChannelID {
		bots, invokers = in.BotPermissions, in.Member.Permissions
	}
	const enough = discordgo.PermissionMentionEveryone | Administrator
	return bots&enough != 0 && invokers&enough != 0
}

// Path returns a command's name with its subcommand, such as "wordle guess".
func (in *Interaction) Path() string {
	if len(in.Data.Options) == 0 {
		return in.Data.Name
	}
	return in.Data.Name + " " + in.Data.Options[0].Name
}

// Option returns the value of a subcommand's option, and whether one of that
// type was given.
func Option[T string | int | bool | ID](in *Interaction, name string) (value T, given bool) {
	for _, subcommand := range in.Data.Options {
		for _, option := range subcommand.Options {
			if option.Name == name {
				err := json.Unmarshal(option.Value, &value)
				return value, err == nil
			}
		}
	}
	return value, false
}

// Focused returns the name of the option that an autocomplete is for, and what has been typed in it.
func (in *Interaction) Focused() (name, typed string) {
	for _, subcommand := range in.Data.Options {
		for _, option := range subcommand.Options {
			if option.Focused {
				typed, _ = Option[string](in, option.Name)
				return option.Name, typed
			}
		}
	}
	return "", ""
}

// Person returns the member or user that a user option names.
func (in *Interaction) Person(option string) (Member, bool) {
	id, given := Option[ID](in, option)
	person := in.Data.Resolved.Members[id]
	person.User = in.Data.Resolved.Users[id]
	person.User.ID = id
	return person, given
}

// Role returns the role that a role option names. That may be @everyone, whose ID is the guild's.
func (in *Interaction) Role(option string) (Role, bool) {
	id, _ := Option[ID](in, option)
	role, found := in.Data.Resolved.Roles[id]
	return role, found
}

// Typed returns the text of a submitted box that has one input, which is its last part.
func (in *Interaction) Typed() string {
	if len(in.Data.Rows) == 0 {
		return ""
	}
	return in.Data.Rows[len(in.Data.Rows)-1].Input.Value
}

// Entered returns what a submitted box has in the input with that ID: its text, or the ID of its upload.
func (in *Interaction) Entered(input string) string {
	for _, part := range in.Data.Rows {
		if part.Input.CustomID == input {
			return part.Input.Value + strings.Join(part.Input.Values, " ")
		}
	}
	return ""
}
