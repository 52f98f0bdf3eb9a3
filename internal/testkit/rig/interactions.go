package rig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"tilebot/commands"
	"tilebot/internal/discord"
)

// Act returns an interaction that is made a moment from now, which it waits for.
func Act(user discord.ID, kind discord.InteractionType) *discord.Interaction {
	time.Sleep(time.Millisecond)
	id := discord.ID(time.Since(discord.ID(0).Time()).Milliseconds()) << 22
	in := &discord.Interaction{ID: id, Type: kind, GuildID: Guild, ChannelID: Channel, BotPermissions: MayPost}
	in.Member.User = discord.User{ID: user, Username: fmt.Sprint("user", user)}
	if user == Admin {
		in.Member.Permissions = discord.ManageServer | discordgo.PermissionManageRoles
	}
	return in
}

// Command takes options as Discord sends them, such as `word="crane"` or `hard=true`.
func Command(user discord.ID, path string, options ...string) *discord.Interaction {
	in := Act(user, discord.SlashCommand)
	var subcommand discord.OptionValue
	in.Data.Name, subcommand.Name, _ = strings.Cut(path, " ")
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		subcommand.Options = append(subcommand.Options, discord.OptionValue{Name: name, Value: json.RawMessage(value)})
	}
	if subcommand.Name != "" {
		in.Data.Options = []discord.OptionValue{subcommand}
	}
	return in
}

// Guess returns a guess by command.
func Guess(user discord.ID, word string) *discord.Interaction {
	return Command(user, "wordle guess", fmt.Sprintf("word=%q", word))
}

// Press returns a press of the control with that ID, on a private message.
func Press(user discord.ID, customID string) *discord.Interaction {
	in := Act(user, discord.ComponentUse)
	in.Message.ID, in.Message.Flags, in.Data.CustomID = 300, int(discordgo.MessageFlagsEphemeral), customID
	return in
}

// Use returns a press of a message's control, or a pick of those values in it. A member, role or channel
// comes with its details, which let the bot use it.
func Use(user discord.ID, m discord.Message, c discord.Component, values ...string) *discord.Interaction {
	in := Press(user, c.CustomID)
	if in.Data.Values = values; !m.Private {
		in.Message.Flags = 0
	}
	var id discord.ID
	_ = id.UnmarshalText([]byte(strings.Join(values, "")))
	switch resolved := &in.Data.Resolved; c.Type {
	case discord.UserSelect:
		resolved.Users = map[discord.ID]discord.User{id: {ID: id, Username: fmt.Sprint("user", id)}}
	case discord.RoleSelect:
		resolved.Roles = map[discord.ID]discord.Role{id: {ID: id, Mentionable: true}}
	case discord.ChannelSelect:
		resolved.Channels = map[discord.ID]discord.Channel{id: {BotPermissions: new(fmt.Sprint(MayPost))}}
	}
	return in
}

// Submit returns the submission of a box, with a text for each of its first inputs. An upload takes a file's name.
func (s *Server) Submit(user discord.ID, box discord.Modal, typed ...string) *discord.Interaction {
	in := Press(user, box.CustomID)
	in.Type = discord.ModalSubmit
	var parts []string
	if box.Text != "" {
		parts = append(parts, `{"type":10}`)
	}
	for i, text := range typed {
		id, value := "0", fmt.Sprintf(`"value":%q`, text)
		if i < len(box.Inputs) {
			switch id = box.Inputs[i].CustomID; box.Inputs[i].Type {
			case discord.Upload:
				value, in.Data.Resolved.Attachments = `"values":["7"]`, map[discord.ID]discord.Attachment{7: {Filename: text}}
			case discord.UserSelect:
				value, in.Data.Resolved = fmt.Sprintf(`"values":[%q]`, text), Use(user, discord.Message{}, box.Inputs[i], text).Data.Resolved
			}
		}
		parts = append(parts, fmt.Sprintf(`{"component":{"custom_id":%q,%s}}`, id, value))
	}
	s.Must(json.Unmarshal([]byte(`{"components":[`+strings.Join(parts, ",")+`]}`), &in.Data))
	return in
}

// Do returns an interaction's reply, which must come with no fault.
func (s *Server) Do(in *discord.Interaction) commands.Reply {
	s.T.Helper()
	in.Locale = cmp.Or(in.Locale, s.Locale)
	reply, fault := s.Handler.Route(in).Run(s.T.Context())
	s.Must(fault)
	return reply
}

// Say runs a command, and returns its reply's message.
func (s *Server) Say(user discord.ID, path string, options ...string) discord.Message {
	s.T.Helper()
	return s.Do(Command(user, path, options...)).Message
}

// lookAt finds a button as [Server.Labelled] does, and takes a second if it is guarded against a double click.
func (s *Server) lookAt(m discord.Message, label string) string {
	s.T.Helper()
	id := s.Labelled(m, label)
	if strings.Contains(id, "#") {
		time.Sleep(time.Second)
	}
	return id
}

// Click presses a button, and returns its reply's message.
func (s *Server) Click(user discord.ID, m discord.Message, label string) discord.Message {
	s.T.Helper()
	return s.Do(Use(user, m, discord.Component{CustomID: s.lookAt(m, label)})).Message
}

// Fill presses a button, and submits the text box that it opens.
func (s *Server) Fill(user discord.ID, m discord.Message, label string, typed ...string) discord.Message {
	s.T.Helper()
	return s.Do(s.Submit(user, s.Want(TextBox, Press(user, s.lookAt(m, label))).Modal, typed...)).Message
}

// Pick chooses the first option of a message's selects whose label holds text.
func (s *Server) Pick(user discord.ID, m discord.Message, text string) discord.Message {
	s.T.Helper()
	for _, list := range slices.Concat(m.Rows...) {
		if i := slices.IndexFunc(list.Options, func(o discord.SelectOption) bool { return strings.Contains(o.Label, text) }); i >= 0 {
			return s.Do(Use(user, m, list, list.Options[i].Value)).Message
		}
	}
	s.T.Fatalf("no option %q in %+v", text, m)
	return discord.Message{}
}
