package fakediscord

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// IntegrationType says how an app may be installed.
type IntegrationType int

// The ways to install an app.
const (
	GuildInstall IntegrationType = iota
	UserInstall
)

// OptionType is Discord's number for a kind of command option.
type OptionType int

// The kinds of option.
const (
	Subcommand OptionType = iota + 1
	SubcommandGroup
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
	MentionableOption
	NumberOption
	AttachmentOption
)

// The types of command that the stand-in has.
const (
	SlashCommand = 1
	// UserCommand is in the menu that a right click on a member opens.
	UserCommand       = 2
	entryPointCommand = 4
)

// Command is a registered command. It must not be modified.
type Command struct {
	ID            string `json:"id"`
	ApplicationID string `json:"application_id"`
	Version       string `json:"version"`
	Type          int    `json:"type"`
	Naming
	Options []Option `json:"options,omitempty"`
	// DefaultMemberPermissions is a bit set. It is taken both as a string, which
	// Discord's documentation asks for, and as an integer, which its OpenAPI
	// description does; it is always sent back as a string.
	DefaultMemberPermissions *json.Number      `json:"default_member_permissions,string"`
	DMPermission             *bool             `json:"dm_permission,omitempty"`
	Contexts                 []Context         `json:"contexts"`
	IntegrationTypes         []IntegrationType `json:"integration_types"`
	// Handler says who launches an Entry Point command's Activity.
	Handler int `json:"handler,omitempty"`
}

// Naming is the name and description of a command or an option.
type Naming struct {
	Name                     string            `json:"name"`
	Description              string            `json:"description"`
	NameLocalizations        map[string]string `json:"name_localizations,omitempty"`
	DescriptionLocalizations map[string]string `json:"description_localizations,omitempty"`
}

// Option is a parameter, a subcommand or a group of subcommands.
type Option struct {
	Type OptionType `json:"type"`
	Naming
	Required     bool          `json:"required,omitempty"`
	Choices      []Choice      `json:"choices,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	Options      []Option      `json:"options,omitempty"`
	ChannelTypes []ChannelType `json:"channel_types,omitempty"`
	MinValue     *float64      `json:"min_value,omitempty"`
	MaxValue     *float64      `json:"max_value,omitempty"`
	MinLength    *int          `json:"min_length,omitempty"`
	MaxLength    *int          `json:"max_length,omitempty"`
}

func (o Option) nests() bool { return o.Type == Subcommand || o.Type == SubcommandGroup }

func findOption(options []Option, name string) (Option, bool) {
	for _, o := range options {
		if o.Name == name {
			return o, true
		}
	}
	return Option{}, false
}

// Choice is a value offered for an option.
type Choice struct {
	Name              string            `json:"name"`
	NameLocalizations map[string]string `json:"name_localizations,omitempty"`
	// Value is a JSON string or number.
	Value json.RawMessage `json:"value"`
}

// Text is the choice's value as a user would type it.
func (c Choice) Text() string { return scalarText(c.Value) }

// scalarText is the text of a JSON string or number, and empty for null.
func scalarText(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

// permissions is what a member needs. Discord reads 0 as "admins only".
func (cmd Command) permissions() Permissions {
	bits, _ := strconv.ParseUint(cmd.DefaultMemberPermissions.String(), 10, 64) // Checked at registration.
	return cmp.Or(Permissions(bits), Administrator)
}

// Commands lists the registered commands.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]Command{}, s.commands...)
}

// WaitCommands returns the registered commands as soon as there are any.
func (s *Server) WaitCommands(ctx context.Context) ([]Command, error) {
	if err := s.WaitUntil(ctx, func() bool { return len(s.Commands()) > 0 }); err != nil {
		return nil, fmt.Errorf("the bot registered no commands (violations: %v): %w", s.Violations(), err)
	}
	return s.Commands(), nil
}

func (s *Server) getCommands(c *call) (reply, *refusal) {
	commands := s.Commands()
	if asked, _ := strconv.ParseBool(c.http.URL.Query().Get("with_localizations")); !asked {
		for i, cmd := range commands {
			commands[i] = cmd.In("")
		}
	}
	return replyJSON(commands)
}

func (s *Server) putCommands(c *call) (reply, *refusal) {
	var body []struct {
		Command
		// Without the string option, a json.Number takes both forms.
		Permissions *json.Number `json:"default_member_permissions"`
	}
	if r := c.decode(&body); r != nil {
		return reply{}, r
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	commands, perType := []Command{}, map[int]int{}
	for i, sent := range body {
		cmd := sent.withDefaults()
		cmd.DefaultMemberPermissions = sent.Permissions
		sameName := func(other Command) bool { return other.Type == cmd.Type && other.Name == cmd.Name }
		if slices.ContainsFunc(commands, sameName) {
			return reply{}, invalid("name", "Application command names must be unique.").at("", i)
		}
		perType[cmd.Type]++
		if r := cmp.Or(cmd.check(s.opts.UserInstall), checkCount("", perType[cmd.Type], 1, mostCommands[cmd.Type])); r != nil {
			return reply{}, r.at("", i)
		}
		cmd.ID, cmd.Version, cmd.ApplicationID = s.clock.snowflake(), s.clock.snowflake(), s.bot.ID
		if at := slices.IndexFunc(s.commands, sameName); at >= 0 {
			cmd.ID = s.commands[at].ID
		}
		commands = append(commands, cmd)
	}
	if slices.ContainsFunc(s.commands, Command.isEntryPoint) && !slices.ContainsFunc(commands, Command.isEntryPoint) {
		return reply{}, refuse(CodeEntryPointRemoved)
	}
	s.commands = commands
	s.changed.fire()
	return replyJSON(commands)
}

func (cmd Command) isEntryPoint() bool { return cmd.Type == entryPointCommand }

func (s *Server) entryPoint() Command {
	const launchedByDiscord = 2
	return Command{
		ID: s.clock.snowflake(), Version: s.clock.snowflake(), ApplicationID: s.bot.ID, Type: entryPointCommand,
		Naming: Naming{Name: "launch", Description: "Launch an activity"}, Handler: launchedByDiscord,
	}.withDefaults()
}

// SetCommands replaces the registered commands, as another program with the token could.
func (s *Server) SetCommands(commands ...Command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands = nil
	for _, cmd := range commands {
		cmd.ID, cmd.ApplicationID = cmp.Or(cmd.ID, s.clock.snowflake()), s.bot.ID
		s.commands = append(s.commands, cmd.withDefaults())
	}
}

func (cmd Command) withDefaults() Command {
	cmd.Type = cmp.Or(cmd.Type, SlashCommand)
	if cmd.IntegrationTypes == nil {
		cmd.IntegrationTypes = []IntegrationType{GuildInstall}
	}
	if cmd.Contexts == nil {
		cmd.Contexts = []Context{InGuild}
		if valueOr(cmd.DMPermission, true) {
			cmd.Contexts = append(cmd.Contexts, InBotDM)
		}
	}
	return cmd
}
