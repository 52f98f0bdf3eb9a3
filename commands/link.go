package commands

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/view"
)

// follow gives the call the options of a link, as though they had been typed. If a button leaves
// some open, the call opens a box for them instead.
func (c *Call) follow(parts []string) {
	in := *c.request.In
	var open []chat.Option
	var typed []discord.OptionValue
	for _, part := range parts {
		name, value, filled := strings.Cut(part, "=")
		i := slices.IndexFunc(c.options, func(o chat.Option) bool { return o.Name == name })
		if i < 0 {
			c.run = nil
			return
		}
		option := c.options[i]
		switch {
		case filled:
		case in.Type == discord.ComponentUse && option.Label != "" && len(in.Data.Values) == 0:
			open = append(open, option)
			continue
		case in.Type == discord.ModalSubmit:
			if value = in.Entered(name); value == "" && !option.Required {
				continue
			}
		default:
			value = strings.Join(in.Data.Values, " ")
		}
		encoded, fits := encode(&in, option, value, !filled)
		if !fits {
			c.run = func(_ context.Context, r *chat.Request) (Reply, error) { return Reply{}, r.Refuse("trouble.stale") }
		}
		// The first of a name counts, and an open option comes last in its link.
		typed = slices.Insert(typed, 0, discord.OptionValue{Name: name, Value: encoded})
	}
	in.Data.Options = []discord.OptionValue{{Options: typed}}
	if c.request.In = &in; len(open) > 0 {
		c.traits = c.traits&^(chat.FileWork|chat.AnalysisWork) | chat.Urgent
		c.run = func(_ context.Context, r *chat.Request) (Reply, error) { return r.Ask(boxFor(r, open)), nil }
	}
}

// encode returns a value as Discord sends it for an option, and whether Discord would let it through. What
// was picked must come with its details. A menu of channels or roles that has been emptied gives ID 0.
func encode(in *Interaction, o chat.Option, value string, picked bool) (_ json.RawMessage, fits bool) {
	switch o.Type {
	case discord.IntegerOption:
		n, err := strconv.Atoi(value)
		return strconv.AppendInt(nil, int64(n), 10), err == nil && *o.Min <= n && n <= *o.Max
	case discord.BooleanOption:
		return json.RawMessage(value), value == "true" || value == "false"
	case discord.StringOption:
		quoted, _ := json.Marshal(value) // Any string can be.
		return quoted, value != "" && len([]rune(value)) <= cmp.Or(o.MaxLength, 100)
	}
	var id discord.ID
	err := id.UnmarshalText([]byte(cmp.Or(value, "0")))
	resolved := in.Data.Resolved
	switch o.Type {
	case discord.ChannelOption:
		channel, found := resolved.Channels[id]
		fits = value == "" || found && slices.Contains(o.ChannelTypes, channel.Type)
	case discord.RoleOption:
		_, fits = resolved.Roles[id]
		fits = fits || value == ""
	case discord.UserOption:
		_, fits = resolved.Users[id]
	default:
		_, fits = resolved.Attachments[id]
	}
	return json.RawMessage(`"` + id.String() + `"`), err == nil && (fits || !picked)
}

func boxFor(r *chat.Request, options []chat.Option) discord.Modal {
	box := view.TextBox(r.Say(options[0].Label), r.In.Data.CustomID)
	for i, o := range options {
		input := discord.Component{Type: discord.TextInput, Style: discord.OneLine, MaxLength: o.MaxLength}
		switch o.Type {
		case discord.AttachmentOption:
			input = discord.Component{Type: discord.Upload}
		case discord.UserOption:
			input = discord.Component{Type: discord.UserSelect}
		}
		input.CustomID, input.Label, input.About = o.Name, r.Say(o.Label), r.Say(o.Description)
		input.Required = new(i == 0)
		box.Inputs = append(box.Inputs, input)
	}
	return box
}
