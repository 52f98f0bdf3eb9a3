package fakediscord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// ErrNotAllowed marks an action that Discord's own client would not let a user take.
var ErrNotAllowed = errors.New("not allowed by Discord's client")

// Client is one user looking at one channel. Its actions mint an Interaction
// and do not deliver it.
type Client struct {
	User    User
	Channel Channel

	server *Server
}

// Client returns u's view of c. It holds no resources.
func (s *Server) Client(u User, c Channel) *Client {
	return &Client{User: u, Channel: c, server: s}
}

type componentData struct {
	ID       int           `json:"id,omitempty"`
	CustomID string        `json:"custom_id"`
	Type     ComponentType `json:"component_type"`
	Values   []string      `json:"values,omitzero"`
	Resolved resolved      `json:"resolved,omitzero"`
}

// Press presses a button as it stands in m, which may be an outdated version.
func (c *Client) Press(m *Message, customID string) *Interaction {
	button, err := c.reach(m, customID, Button)
	if err != nil {
		return c.refuse(err)
	}
	return c.mint(action{kind: ComponentInteraction, message: m, data: componentData{ID: button.ID, CustomID: customID, Type: Button}})
}

// Select picks values in a select as it stands in m. For users, roles and channels they are IDs.
func (c *Client) Select(m *Message, customID string, values ...string) *Interaction {
	menu, err := c.reach(m, customID, selectTypes...)
	if err != nil {
		return c.refuse(err)
	}
	data := componentData{ID: menu.ID, CustomID: customID, Type: menu.Type, Values: orEmpty(values)}
	if err := cmp.Or(menu.takes(len(values)), c.pick(menu, values, &data.Resolved)); err != nil {
		return c.refuse(err)
	}
	return c.mint(action{kind: ComponentInteraction, message: m, data: data})
}

func (c *Client) reach(m *Message, customID string, types ...ComponentType) (Component, error) {
	switch {
	case m == nil:
		return Component{}, errors.New("there is no message")
	case m.ChannelID != c.Channel.ID:
		return Component{}, errors.New("the message is in another channel")
	case !m.VisibleTo(c.User):
		return Component{}, errors.New("the message is private to someone else")
	case m.Latest().Deleted:
		return Component{}, errors.New("the message is deleted")
	}
	found, ok := findComponent(m.Components, func(c *Component) bool { return slices.Contains(types, c.Type) && c.CustomID == customID })
	switch {
	case !ok || customID == "":
		return Component{}, fmt.Errorf("the message has no such component: %q", customID)
	case found.Disabled:
		return Component{}, fmt.Errorf("component %q is disabled", customID)
	}
	return found, nil
}

// Forge presses a button with any custom_id on m, whether or not it is there,
// enabled, or visible to this user.
func (c *Client) Forge(m *Message, customID string) *Interaction {
	return c.mint(action{kind: ComponentInteraction, message: m, data: componentData{CustomID: customID, Type: Button}})
}

// Raw mints an interaction whose data is this JSON, unchecked, within an
// otherwise ordinary payload. m may be nil.
func (c *Client) Raw(t InteractionType, m *Message, data string) *Interaction {
	return c.mint(action{kind: t, message: m, data: json.RawMessage(data)})
}

func (c *Client) refuse(cause error) *Interaction {
	return &Interaction{User: c.User, Channel: c.Channel, server: c.server, err: fmt.Errorf("%w: %w", ErrNotAllowed, cause)}
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
