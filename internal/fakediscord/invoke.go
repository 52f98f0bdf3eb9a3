package fakediscord

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Arg is the value that a user gives to one option of a command, or to a select or an upload in a modal.
type Arg struct {
	name    string
	kind    OptionType
	text    string
	number  float64
	user    User
	channel Channel
	data    []byte
	picked  []string
	focused bool
}

// String fills a string option.
func String(name, value string) Arg { return Arg{name: name, kind: StringOption, text: value} }

// Int fills an integer option.
func Int(name string, value int) Arg {
	return Arg{name: name, kind: IntegerOption, text: strconv.Itoa(value), number: float64(value)}
}

// Number fills a number option.
func Number(name string, value float64) Arg {
	return Arg{name: name, kind: NumberOption, text: strconv.FormatFloat(value, 'g', -1, 64), number: value}
}

// Bool fills a boolean option.
func Bool(name string, value bool) Arg {
	return Arg{name: name, kind: BooleanOption, text: strconv.FormatBool(value)}
}

// UserArg fills a user option.
func UserArg(name string, u User) Arg { return Arg{name: name, kind: UserOption, text: u.ID, user: u} }

// ChannelArg fills a channel option.
func ChannelArg(name string, c Channel) Arg {
	return Arg{name: name, kind: ChannelOption, text: c.ID, channel: c}
}

// RoleArg fills a role option. The bot is sent the role as it is by then.
func RoleArg(name string, r Role) Arg { return Arg{name: name, kind: RoleOption, text: r.ID} }

// File fills an attachment option, or adds to a modal's upload. The server then offers it for download.
func File(name, filename string, data []byte) Arg {
	return Arg{name: name, kind: AttachmentOption, text: filename, data: data}
}

// Picked fills a select in a modal, with values as for [Client.Select].
func Picked(customID string, values ...string) Arg { return Arg{name: customID, picked: values} }

type commandData struct {
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Type     int          `json:"type"`
	Options  []optionData `json:"options,omitempty"`
	TargetID string       `json:"target_id,omitempty"`
	Resolved resolved     `json:"resolved,omitzero"`
}

type optionData struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Focused bool            `json:"focused,omitempty"`
	Options []optionData    `json:"options,omitzero"`
}

// Command runs a registered slash command, named with its subcommands and
// without the slash: "dice roll".
func (c *Client) Command(path string, args ...Arg) *Interaction {
	return c.invoke(CommandInteraction, path, args)
}

// Autocomplete asks for suggestions while the user has typed so much into
// option. The other options may be incomplete.
func (c *Client) Autocomplete(path, option, typed string, others ...Arg) *Interaction {
	return c.invoke(AutocompleteInteraction, path, append(slices.Clip(others), Arg{name: option, text: typed, focused: true}))
}

// UserCommand runs a user command, by its default name, from target's menu.
func (c *Client) UserCommand(name string, target User) *Interaction {
	a, err := c.compose(UserCommand, name, func(_ Command, r *room, data *commandData) error {
		data.TargetID = target.ID
		return c.resolve(r, UserArg("", target), &data.Resolved)
	})
	if err != nil {
		return c.refuse(fmt.Errorf("%s: %w", name, err))
	}
	a.kind, a.name, a.target = CommandInteraction, name, &target
	return c.mint(a)
}

// Commands lists the commands that this user is offered in this channel.
func (c *Client) Commands() []Command {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.rooms[c.Channel.ID]
	return slices.DeleteFunc(append([]Command{}, s.commands...), func(cmd Command) bool {
		return r == nil || cmd.usable(r, c.User) != nil
	})
}

func (c *Client) invoke(kind InteractionType, path string, args []Arg) *Interaction {
	names := strings.Split(path, " ")
	a, err := c.compose(SlashCommand, names[0], func(cmd Command, r *room, data *commandData) error {
		declared, given := cmd.Options, &data.Options
		for _, name := range names[1:] {
			sub, ok := findOption(declared, name)
			if !ok || !sub.nests() {
				return fmt.Errorf("no subcommand %q", name)
			}
			*given = []optionData{{Name: name, Type: sub.Type, Options: []optionData{}}}
			declared, given = sub.Options, &(*given)[0].Options
		}
		if err := checkArgs(declared, args, kind == AutocompleteInteraction); err != nil {
			return err
		}
		for _, arg := range args {
			if arg.kind == AttachmentOption {
				arg.text = c.upload(arg, &data.Resolved)
			} else if err := c.resolve(r, arg, &data.Resolved); err != nil {
				return fmt.Errorf("option %q: %w", arg.name, err)
			}
			option, _ := findOption(declared, arg.name)
			*given = append(*given, optionData{Name: arg.name, Type: option.Type, Value: arg.value(), Focused: arg.focused})
		}
		return nil
	})
	if err != nil {
		return c.refuse(fmt.Errorf("/%s: %w", path, err))
	}
	a.kind, a.name = kind, path
	return c.mint(a)
}

// compose finds a command that the user may run here, and has fill complete its data under the server's lock.
func (c *Client) compose(commandType int, name string, fill func(Command, *room, *commandData) error) (action, error) {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.rooms[c.Channel.ID]
	if r == nil {
		return action{}, errNoChannel
	}
	at := slices.IndexFunc(s.commands, func(cmd Command) bool { return cmd.Type == commandType && cmd.Name == name })
	if at < 0 {
		return action{}, errors.New("no such command is registered")
	}
	cmd := s.commands[at]
	if err := cmd.usable(r, c.User); err != nil {
		return action{}, err
	}
	data := commandData{ID: cmd.ID, Name: cmd.Name, Type: cmd.Type}
	err := fill(cmd, r, &data)
	return action{data: data, userOnly: !slices.Contains(cmd.IntegrationTypes, GuildInstall)}, err
}

func (cmd Command) usable(r *room, u User) error {
	installed := slices.Contains(cmd.IntegrationTypes, UserInstall) ||
		slices.Contains(cmd.IntegrationTypes, GuildInstall) && r.installed()
	switch {
	case !slices.Contains(cmd.Contexts, r.context):
		return fmt.Errorf("the command is not offered in context %d", r.context)
	case !installed:
		return errors.New("the command's integration types do not reach here")
	case r.guild == nil:
		return nil
	}
	held := r.guild.permissions(u.ID)
	needed := UseCommands
	if cmd.DefaultMemberPermissions != nil && !r.guild.overridden[cmd.Name] {
		needed |= cmd.permissions()
	}
	if !held.has(needed) {
		return errors.New("the user lacks the permissions for the command")
	}
	return nil
}

func checkArgs(declared []Option, args []Arg, partial bool) error {
	given := map[string]bool{}
	for _, arg := range args {
		option, ok := findOption(declared, arg.name)
		if !ok || given[arg.name] {
			return fmt.Errorf("option %q is unknown or given twice", arg.name)
		}
		given[arg.name] = true
		if err := option.accepts(arg); err != nil {
			return fmt.Errorf("option %q: %w", arg.name, err)
		}
	}
	for _, option := range declared {
		switch {
		case option.nests():
			return errors.New("a subcommand is needed")
		case option.Required && !partial && !given[option.Name]:
			return fmt.Errorf("option %q is required", option.Name)
		}
	}
	return nil
}

func (o Option) accepts(arg Arg) error {
	if arg.focused {
		if !o.Autocomplete {
			return errors.New("it has no autocomplete")
		}
		return nil
	}
	least, most := max(valueOr(o.MinLength, 1), 1), valueOr(o.MaxLength, maxOptionLength)
	switch n := length(arg.text); {
	case arg.kind != o.Type:
		return fmt.Errorf("it has type %d, not %d", o.Type, arg.kind)
	case len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Text() == arg.text }):
		return fmt.Errorf("%q is not among its choices", arg.text)
	case o.Type == StringOption && (n < least || n > most):
		return fmt.Errorf("it takes %d to %d characters, not %d", least, most, n)
	case arg.number < valueOr(o.MinValue, -maxSafeNumber) || arg.number > valueOr(o.MaxValue, maxSafeNumber):
		return fmt.Errorf("%s is out of range", arg.text)
	case len(o.ChannelTypes) > 0 && !slices.Contains(o.ChannelTypes, arg.channel.Type):
		return fmt.Errorf("it takes no channel of type %d", arg.channel.Type)
	case len(arg.data) > maxFileSize:
		return errFileTooLarge
	}
	return nil
}

func (arg Arg) value() json.RawMessage {
	if arg.kind == IntegerOption || arg.kind == NumberOption || arg.kind == BooleanOption {
		return json.RawMessage(arg.text)
	}
	quoted, _ := json.Marshal(arg.text) // A string always encodes.
	return quoted
}
