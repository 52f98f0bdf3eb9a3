package fakediscord

import (
	"cmp"
	"fmt"
	"slices"
)

var (
	selectTypes = []ComponentType{StringSelect, UserSelect, RoleSelect, ChannelSelect}
	// defaultTypes has the type of each select's default values.
	defaultTypes = map[ComponentType]string{UserSelect: "user", RoleSelect: "role", ChannelSelect: "channel"}
	// channelTypes has all that Discord's description lists.
	channelTypes = []ChannelType{0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15}
)

// DefaultValue is a user, a role or a channel that a select starts with.
type DefaultValue struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

// Defaults lists the values that a select of any kind starts with.
func (c Component) Defaults() []string {
	var values []string
	for _, o := range c.Options {
		if o.Default {
			values = append(values, o.Value)
		}
	}
	for _, d := range c.DefaultValues {
		values = append(values, d.ID)
	}
	return values
}

func (s *Server) checkSelect(menu *Component) *refusal {
	for i, o := range menu.Options {
		r := cmp.Or(
			checkLength("label", o.Label, 1, 100),
			checkLength("value", o.Value, 1, 100),
			checkLength("description", o.Description, 0, 100),
			s.checkEmoji(o.Emoji),
		)
		if slices.ContainsFunc(menu.Options[:i], func(earlier SelectOption) bool { return earlier.Value == o.Value }) {
			r = invalid("value", "The specified option value is already used.")
		}
		if r != nil {
			return r.at("options", i)
		}
	}
	for i, d := range menu.DefaultValues {
		r := checkSnowflake("id", d.ID)
		if want, has := defaultTypes[menu.Type]; !has || d.Type != want {
			r = invalid("type", "A select of type %d has no default of type %q.", menu.Type, d.Type)
		}
		if r != nil {
			return r.at("default_values", i)
		}
	}
	for i, t := range menu.ChannelTypes {
		if menu.Type != ChannelSelect || !slices.Contains(channelTypes, t) || slices.Contains(menu.ChannelTypes[:i], t) {
			return invalid("channel_types", "Value %d is unknown, repeated or not for this select.", t)
		}
	}
	least, most := menu.bounds()
	offered, options := 25, checkCount("options", len(menu.Options), 0, 0)
	if menu.Type == StringSelect {
		offered, options = len(menu.Options), checkCount("options", len(menu.Options), 1, 25)
	}
	if n := len(menu.DefaultValues); n > 0 && n < least {
		return checkCount("default_values", n, least, most)
	}
	return cmp.Or(
		checkLength("custom_id", menu.CustomID, 1, 100),
		checkLength("placeholder", menu.Placeholder, 0, 150),
		options,
		checkCount("max_values", most, max(len(menu.Defaults()), 1), offered),
		checkCount("min_values", least, 0, most),
	)
}

// bounds is how many values a select or an upload takes.
func (c Component) bounds() (least, most int) {
	return valueOr(c.MinValues, 1), valueOr(c.MaxValues, 1)
}

func (c Component) takes(n int) error {
	if least, most := c.bounds(); n < least || n > most {
		return fmt.Errorf("%q takes %d to %d values, not %d", c.CustomID, least, most, n)
	}
	return nil
}

// pick checks that a select offers each of values, and resolves those that are IDs.
func (c *Client) pick(menu Component, values []string, into *resolved) error {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.world.rooms[c.Channel.ID]
	if r == nil {
		return errNoChannel
	}
	for i, v := range values {
		arg, offered := s.offer(menu, v)
		if !offered || slices.Contains(values[:i], v) || c.resolve(r, arg, into) != nil {
			return fmt.Errorf("select %q does not offer %q", menu.CustomID, v)
		}
	}
	return nil
}

// offer gives a select's value as the option that would resolve to the same.
func (s *Server) offer(menu Component, value string) (_ Arg, offered bool) {
	switch menu.Type {
	case UserSelect:
		if value == s.bot.ID {
			return UserArg("", s.bot), true
		}
		user, known := s.world.users[value]
		return UserArg("", user), known
	case RoleSelect:
		return RoleArg("", Role{ID: value}), true
	case ChannelSelect:
		r := s.world.rooms[value]
		return ChannelArg("", Channel{ID: value}), r != nil && (len(menu.ChannelTypes) == 0 || slices.Contains(menu.ChannelTypes, r.Type))
	}
	return Arg{}, slices.ContainsFunc(menu.Options, func(o SelectOption) bool { return o.Value == value })
}
