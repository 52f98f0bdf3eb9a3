package fakediscord

import (
	"slices"
	"strings"
	"time"
)

// Message flags.
const (
	// FlagEphemeral marks a message that only one user sees.
	FlagEphemeral = 1 << 6
	// FlagLoading marks the "thinking" placeholder of a deferred reply.
	FlagLoading = 1 << 7

	flagSuppressEmbeds        = 1 << 2
	flagSuppressNotifications = 1 << 12
)

// Message is one version of a message. It is shared, so it must not be
// modified. Its JSON has Discord's shape.
type Message struct {
	ID          string       `json:"id"`
	ChannelID   string       `json:"channel_id"`
	Author      User         `json:"author"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Components  []Component  `json:"components"`
	Attachments []Attachment `json:"attachments"`
	Flags       int          `json:"flags"`
	Timestamp   time.Time    `json:"timestamp"`
	Edited      *time.Time   `json:"edited_timestamp"`
	// Origin is the interaction that made the message; nil for a channel post.
	Origin *Origin `json:"interaction_metadata,omitempty"`

	// Viewer is the ID of the only user who sees it, or empty if it is public.
	Viewer string `json:"-"`
	// Pinged is whom this version's content mentions to any effect.
	Pinged Pings `json:"-"`
	// Version counts from 1.
	Version int `json:"-"`
	// Deleted is set on the last version of a deleted message.
	Deleted bool `json:"-"`

	post *post
}

// Origin describes the interaction that made a message.
type Origin struct {
	ID   string          `json:"id"`
	Type InteractionType `json:"type"`
	// Name is the command with its subcommands, if it was one.
	Name   string            `json:"name,omitempty"`
	User   User              `json:"user"`
	Owners map[string]string `json:"authorizing_integration_owners"`
	// Target is the member on whom a user command was run.
	Target *User `json:"target_user,omitempty"`
}

// Embed is a rich embed.
type Embed struct {
	Type        string       `json:"type,omitempty"`
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Timestamp   string       `json:"timestamp,omitempty"`
	Color       int          `json:"color,omitempty"`
	Author      EmbedAuthor  `json:"author,omitzero"`
	Fields      []EmbedField `json:"fields,omitempty"`
	Image       EmbedImage   `json:"image,omitzero"`
	Thumbnail   EmbedImage   `json:"thumbnail,omitzero"`
	Footer      EmbedFooter  `json:"footer,omitzero"`
}

// EmbedAuthor is the line above an embed's title.
type EmbedAuthor struct {
	Name    string `json:"name"`
	URL     string `json:"url,omitempty"`
	IconURL string `json:"icon_url,omitempty"`
}

// EmbedField is a titled block in an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// EmbedImage is an embed's image or thumbnail.
type EmbedImage struct {
	URL string `json:"url"`
}

// EmbedFooter is an embed's last line.
type EmbedFooter struct {
	Text    string `json:"text"`
	IconURL string `json:"icon_url,omitempty"`
}

// ComponentType is Discord's number for a kind of component.
type ComponentType int

// The kinds of component that the stand-in accepts.
const (
	ActionRow ComponentType = iota + 1
	Button
	StringSelect
	TextInput
	UserSelect
	RoleSelect
	ChannelSelect ComponentType = 8
	// TextDisplay is Markdown in a modal.
	TextDisplay ComponentType = 10
	// Label holds one input of a modal. A row may too, if that is a text input.
	Label      ComponentType = 18
	FileUpload ComponentType = 19
)

// Component is any part of a message or a modal; Type says which fields apply.
type Component struct {
	Type          ComponentType  `json:"type"`
	ID            int            `json:"id,omitempty"`
	Components    []Component    `json:"components,omitempty"`
	Component     *Component     `json:"component,omitempty"`
	CustomID      string         `json:"custom_id,omitempty"`
	Style         int            `json:"style,omitempty"`
	Label         string         `json:"label,omitempty"`
	Emoji         *Emoji         `json:"emoji,omitempty"`
	URL           string         `json:"url,omitempty"`
	Disabled      bool           `json:"disabled,omitempty"`
	Options       []SelectOption `json:"options,omitempty"`
	Placeholder   string         `json:"placeholder,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     *int           `json:"max_values,omitempty"`
	Value         string         `json:"value,omitempty"`
	Required      *bool          `json:"required,omitempty"`
	MinLength     *int           `json:"min_length,omitempty"`
	MaxLength     *int           `json:"max_length,omitempty"`
	Content       string         `json:"content,omitempty"`
	Description   *string        `json:"description,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
	ChannelTypes  []ChannelType  `json:"channel_types,omitempty"`
}

// EmojiName is the component's Unicode emoji or the name of its custom one,
// and empty if it has none.
func (c Component) EmojiName() string {
	if c.Emoji == nil {
		return ""
	}
	return c.Emoji.Name
}

// SelectOption is one entry of a select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Attachment is an uploaded file, which the server offers at URL.
type Attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
	ProxyURL    string `json:"proxy_url"`
	Data        []byte `json:"-"`
}

// Ephemeral reports whether only one user sees the message.
func (m *Message) Ephemeral() bool { return m.Flags&FlagEphemeral != 0 }

// VisibleTo reports whether u, looking at the channel, sees the message.
func (m *Message) VisibleTo(u User) bool { return m.Viewer == "" || m.Viewer == u.ID }

// Text is the content and the text of all embeds in reading order, one part to
// a line. It leaves out components.
func (m *Message) Text() string {
	parts := []string{m.Content}
	for _, e := range m.Embeds {
		parts = append(parts, e.texts()...)
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n")
}

func (e Embed) texts() []string {
	parts := []string{e.Author.Name, e.Title, e.Description}
	for _, f := range e.Fields {
		parts = append(parts, f.Name, f.Value)
	}
	return append(parts, e.Footer.Text)
}

// Buttons lists the message's buttons row by row.
func (m *Message) Buttons() []Component { return ofType(m.Components, Button) }

// Selects lists the message's selects of every kind in order.
func (m *Message) Selects() []Component { return ofType(m.Components, selectTypes...) }

// Button finds the first button with exactly this label.
func (m *Message) Button(label string) (Component, bool) {
	return findComponent(m.Components, func(c *Component) bool { return c.Type == Button && c.Label == label })
}

func findComponent(rows []Component, match func(*Component) bool) (Component, bool) {
	for _, row := range rows {
		for i := range row.Components {
			if match(&row.Components[i]) {
				return row.Components[i], true
			}
		}
	}
	return Component{}, false
}

func ofType(rows []Component, types ...ComponentType) []Component {
	var found []Component
	for _, row := range rows {
		for _, c := range row.Components {
			if slices.Contains(types, c.Type) {
				found = append(found, c)
			}
		}
	}
	return found
}
