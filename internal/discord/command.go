package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// CommandType says how a command is reached.
type CommandType = discordgo.ApplicationCommandType

// The types of command: one that is typed, and one in the menu of a member.
const (
	Typed      = discordgo.ChatApplicationCommand
	RightClick = discordgo.UserApplicationCommand
)

// Command is a command as it is registered.
type Command struct {
	Type         CommandType     `json:"type"`
	Name         string          `json:"name"`
	Names        Translations    `json:"name_localizations,omitempty"`
	Description  string          `json:"description,omitzero"`
	Descriptions Translations    `json:"description_localizations,omitempty"`
	Options      []CommandOption `json:"options,omitempty"`
	// Permissions hides the command from members who lack these, unless the
	// server says otherwise.
	Permissions uint64    `json:"default_member_permissions,omitzero"`
	Contexts    []Context `json:"contexts"`
	Installs    []Install `json:"integration_types"`
}

// Install is a way to install the app.
type Install int

// The ways to install the app.
const (
	GuildInstall Install = iota
	UserInstall
)

// OptionType is the type of a [CommandOption].
type OptionType int

// The types of option.
const (
	Subcommand       OptionType = 1
	StringOption     OptionType = 3
	IntegerOption    OptionType = 4
	BooleanOption    OptionType = 5
	UserOption       OptionType = 6
	ChannelOption    OptionType = 7
	RoleOption       OptionType = 8
	AttachmentOption OptionType = 11
)

// ChannelType is a kind of channel.
type ChannelType int

// The kinds of channel that take ordinary posts.
const (
	TextChannel         ChannelType = 0
	AnnouncementChannel ChannelType = 5
	AnnouncementThread  ChannelType = 10
	PublicThread        ChannelType = 11
	PrivateThread       ChannelType = 12
)

// CommandOption is a subcommand or one of its options.
type CommandOption struct {
	Type         OptionType      `json:"type"`
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	Descriptions Translations    `json:"description_localizations,omitempty"`
	Required     bool            `json:"required,omitzero"`
	Autocomplete bool            `json:"autocomplete,omitzero"`
	Choices      []Choice        `json:"choices,omitempty"`
	Min          *int            `json:"min_value,omitzero"`
	Max          *int            `json:"max_value,omitzero"`
	MaxLength    int             `json:"max_length,omitzero"`
	ChannelTypes []ChannelType   `json:"channel_types,omitempty"`
	Options      []CommandOption `json:"options,omitempty"`
}

// MaxChoices is the most choices that an option or an autocomplete may offer.
const MaxChoices = 25

// Choice is a value offered for a string option.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Names is a pointer to keep a Choice comparable.
	Names *Translations `json:"name_localizations,omitempty"`
}

// Translations holds a text by locale.
type Translations map[string]string

// Locales returns those that Discord's apps can be set to.
func Locales() (locales []string) {
	for locale := range discordgo.Locales {
		if locale != discordgo.Unknown {
			locales = append(locales, string(locale))
		}
	}
	// discordgo lacks Indonesian.
	return append(locales, "id")
}

// Register makes commands the app's global commands of those names and types, and leaves
// its other commands as they are. It writes only if something differs, since that
// route's limit can mean a wait of minutes. It returns the IDs of all the app's slash
// commands, by name.
func (c *Client) Register(ctx context.Context, app ID, commands []Command) (map[string]ID, error) {
	path := appPath(app) + "/commands"
	listed, err := get[[]json.RawMessage](ctx, c, path+"?with_localizations=true")
	if err != nil {
		return nil, err
	}
	var all []json.RawMessage
	for _, command := range commands {
		all = append(all, mustJSON(command))
	}
	current := 0
	for _, raw := range listed {
		found, whole := readCommand(raw)
		switch i := slices.IndexFunc(commands, found.isVersionOf); {
		case i < 0:
			// The write replaces the whole list, and is refused if it drops an Entry Point.
			all = append(all, raw)
		case whole && bytes.Equal(mustJSON(found.Command), all[i]):
			current++
		}
	}
	if current < len(commands) {
		listed, err = decode[[]json.RawMessage](c.call(ctx, asBot(http.MethodPut, path).with(mustJSON(all))))
	}
	ids := map[string]ID{}
	for _, raw := range listed {
		if found, _ := readCommand(raw); found.Type == Typed {
			ids[found.Name] = found.ID
		}
	}
	return ids, err
}

// listedCommand is a command of any type, as Discord lists it.
type listedCommand struct {
	Command
	ID ID
	// Discord takes a number here, and gives back a string.
	Permissions uint64 `json:"default_member_permissions,string"`
}

// readCommand skips a field that does not fit, and then the command is not whole.
func readCommand(raw json.RawMessage) (listed listedCommand, whole bool) {
	err := json.Unmarshal(raw, &listed)
	listed.Command.Permissions = listed.Permissions
	return listed, err == nil
}

func (l listedCommand) isVersionOf(command Command) bool {
	return l.Type == command.Type && l.Name == command.Name
}
