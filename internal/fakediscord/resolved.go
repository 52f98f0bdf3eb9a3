package fakediscord

import "errors"

var errFileTooLarge = errors.New("the file is too large to upload")

// resolved has whatever the IDs in an interaction's data refer to.
type resolved struct {
	Users       map[string]wireUser    `json:"users,omitempty"`
	Members     map[string]wireMember  `json:"members,omitempty"`
	Channels    map[string]wireChannel `json:"channels,omitempty"`
	Roles       map[string]wireRole    `json:"roles,omitempty"`
	Attachments map[string]Attachment  `json:"attachments,omitempty"`
}

// resolve adds the user, role or channel that arg names, if any. The caller holds the server's lock.
func (c *Client) resolve(r *room, arg Arg, into *resolved) error {
	switch arg.kind {
	case UserOption:
		put(&into.Users, arg.text, arg.user.wire())
		if r.guild != nil && !r.guild.members[arg.text].left {
			put(&into.Members, arg.text, r.guild.wireMember(arg.text))
		}
	case RoleOption:
		if r.guild == nil || !r.guild.hasRole(arg.text) {
			return errors.New("no such role is here")
		}
		put(&into.Roles, arg.text, r.guild.wireRole(arg.text))
	case ChannelOption:
		target := c.server.world.rooms[arg.text]
		if target == nil || target.guild != r.guild {
			return errors.New("no such channel is here")
		}
		channel := target.wire(c.User)
		if target.botPresent() {
			channel.AppPermissions = new(target.botPermissions())
		}
		put(&into.Channels, arg.text, channel)
	}
	return nil
}

// upload offers a [File] for download, and returns its ID. The caller holds the server's lock.
func (c *Client) upload(arg Arg, into *resolved) string {
	file := c.server.newAttachment(c.Channel.ID, arg.text, arg.data)
	c.server.files[file.ID] = file
	put(&into.Attachments, file.ID, file)
	return file.ID
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
