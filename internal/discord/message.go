package discord

// Message is a whole message: sent as an edit, it replaces all that was there.
type Message struct {
	Content string
	Embeds  []Embed
	// Rows holds up to five rows, each of up to five buttons or of one select.
	Rows  [][]Component
	Files []File
	// Private shows a new message to the acting user alone.
	Private bool
	// Ping is the one user whom the message may notify, if any.
	Ping ID
	// PingRole is the one role that the message may notify, if any.
	PingRole ID
}

// Embed is a box of Markdown with a title.
type Embed struct {
	Title       string `json:"title,omitzero"`
	Description string `json:"description,omitzero"`
	Color       int    `json:"color,omitzero"`
	Footer      Footer `json:"footer,omitzero"`
}

// Footer is plain text under an embed.
type Footer struct {
	Text string `json:"text"`
}

// File is an upload.
type File struct {
	Name, Description string
	Data              []byte
}

// ComponentType tells the kinds of [Component] apart.
type ComponentType int

// The types of component.
const (
	actionRow ComponentType = iota + 1
	Button
	Select
	TextInput
	UserSelect
	RoleSelect
	ChannelSelect ComponentType = 8
	textDisplay   ComponentType = 10
	label         ComponentType = 18
	Upload        ComponentType = 19
)

// Style is a button's colour or a text input's size.
type Style int

// The styles of a button, then those of a text input.
const (
	Blurple Style = 1
	Grey    Style = 2
	Green   Style = 3
	Red     Style = 4

	OneLine   Style = 1
	Paragraph Style = 2
)

// Component is a button, a select, or an input of a box.
type Component struct {
	Type     ComponentType `json:"type"`
	CustomID string        `json:"custom_id"`
	Style    Style         `json:"style,omitzero"`
	Label    string        `json:"label,omitzero"`
	Emoji    Emoji         `json:"emoji,omitzero"`
	Disabled bool          `json:"disabled,omitzero"`

	Placeholder string         `json:"placeholder,omitzero"`
	Options     []SelectOption `json:"options,omitzero"`
	Value       string         `json:"value,omitzero"`
	MaxLength   int            `json:"max_length,omitzero"`
	// Most is how many of a select's options can be picked, if more than one.
	Most int `json:"max_values,omitzero"`
	// Required defaults to true.
	Required *bool `json:"required,omitzero"`
	// About goes under the label of a box's input.
	About string `json:"-"`

	// These are for the selects that Discord fills.
	Least        *int          `json:"min_values,omitzero"`
	Picked       []Picked      `json:"default_values,omitzero"`
	ChannelTypes []ChannelType `json:"channel_types,omitzero"`
}

// Picked is the role or channel that a select shows.
type Picked struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

// Listing returns the select as one of the members, roles or channels that an option takes. One of
// roles or channels can be emptied, and shows the ID current unless that is empty or zero.
func (c Component) Listing(o CommandOption, current string) Component {
	picked := Picked{current, "role"}
	switch o.Type {
	case UserOption:
		c.Type = UserSelect
		return c
	case ChannelOption:
		c.Type, c.ChannelTypes, picked.Type = ChannelSelect, o.ChannelTypes, "channel"
	default:
		c.Type = RoleSelect
	}
	if c.Least = new(0); current != "" && current != "0" {
		c.Picked = []Picked{picked}
	}
	return c
}

// Emoji is a Unicode emoji in Name, or an uploaded one with its ID.
type Emoji struct {
	ID   ID     `json:"id,omitzero"`
	Name string `json:"name"`
}

// SelectOption is an entry of a select.
type SelectOption struct {
	Label   string `json:"label"`
	Value   string `json:"value"`
	Default bool   `json:"default,omitzero"`
}

// Modal is a box to fill in.
type Modal struct {
	CustomID, Title string
	// Text is Markdown to show above the inputs. The box must work without it.
	Text   string
	Inputs []Component
}

// CallbackType says how an interaction is answered.
type CallbackType int

// The types of callback.
const (
	// Pong answers a [Ping].
	Pong CallbackType = 1
	// Send answers with a new message, and DeferSend promises one.
	Send      CallbackType = 4
	DeferSend CallbackType = 5
	// Acknowledge leaves the component's message as it is, and Update replaces it.
	Acknowledge CallbackType = 6
	Update      CallbackType = 7
	Suggest     CallbackType = 8
	OpenModal   CallbackType = 9
	// Redraw is an [Update] with no data. The message stays as it is, but its menus forget their picks.
	Redraw CallbackType = -Update
)

// Callback is the answer to an interaction. Its Type says which field counts.
type Callback struct {
	Type    CallbackType
	Message Message
	Choices []Choice
	Modal   Modal
}

const ephemeral = 1 << 6

// row is an action row with its Components, a label with its one Component, or a text display.
type row struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components,omitzero"`
	Label      string        `json:"label,omitzero"`
	Component  *Component    `json:"component,omitzero"`
	About      string        `json:"description,omitzero"`
	Content    string        `json:"content,omitzero"`
}

// messageBody always has its lists, since leaving one out of an edit keeps the
// old one, and always forbids mentions, since Discord's default is to ping.
type messageBody struct {
	Content     string           `json:"content"`
	Embeds      []Embed          `json:"embeds"`
	Components  []row            `json:"components"`
	Attachments []attachmentBody `json:"attachments"`
	Mentions    mentionsBody     `json:"allowed_mentions"`
	Flags       int              `json:"flags,omitzero"`

	Nonce        string `json:"nonce,omitzero"`
	EnforceNonce bool   `json:"enforce_nonce,omitzero"`
}

type attachmentBody struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitzero"`
}

type mentionsBody struct {
	Parse [0]string `json:"parse"`
	Users []ID      `json:"users,omitzero"`
	Roles []ID      `json:"roles,omitzero"`
}

// editBody is a message's body without what only a new message may say.
func (m Message) editBody() *messageBody {
	body := &messageBody{
		Content: m.Content, Embeds: append([]Embed{}, m.Embeds...),
		Components: make([]row, len(m.Rows)), Attachments: make([]attachmentBody, len(m.Files)),
	}
	for i, components := range m.Rows {
		body.Components[i] = row{Type: actionRow, Components: components}
	}
	for i, file := range m.Files {
		body.Attachments[i] = attachmentBody{ID(i), file.Name, file.Description}
	}
	if m.Ping != 0 {
		body.Mentions.Users = []ID{m.Ping}
	}
	if m.PingRole != 0 {
		body.Mentions.Roles = []ID{m.PingRole}
	}
	return body
}

func (m Message) newBody() *messageBody {
	body := m.editBody()
	if m.Private {
		body.Flags = ephemeral
	}
	return body
}

type callbackBody struct {
	Type CallbackType  `json:"type"`
	Data *callbackData `json:"data,omitzero"`
}

type callbackData struct {
	*messageBody
	// These shadow the message's fields, for the callbacks that have no message.
	Flags      int      `json:"flags,omitzero"`
	Components []row    `json:"components,omitzero"`
	Choices    []Choice `json:"choices,omitzero"`
	CustomID   string   `json:"custom_id,omitzero"`
	Title      string   `json:"title,omitzero"`
}

func (c Callback) body() callbackBody {
	data := &callbackData{}
	switch c.Type {
	case Send, Update:
		data.messageBody = c.Message.editBody()
		data.Components = data.messageBody.Components
	case DeferSend:
	case Suggest:
		data.Choices = append([]Choice{}, c.Choices...)
	case OpenModal:
		data.CustomID, data.Title = c.Modal.CustomID, c.Modal.Title
		if c.Modal.Text != "" {
			data.Components = []row{{Type: textDisplay, Content: c.Modal.Text}}
		}
		for _, input := range c.Modal.Inputs {
			part := row{Type: label, Label: input.Label, About: input.About, Component: &input}
			data.Components = append(data.Components, part)
			input.Label = ""
		}
	case Redraw:
		return callbackBody{Type: Update}
	default:
		return callbackBody{Type: c.Type}
	}
	if c.Message.Private && c.Type != Update {
		data.Flags = ephemeral
	}
	return callbackBody{c.Type, data}
}

func (c Callback) encode() []byte {
	return encodeFitting(c.Message, func(m Message) callbackBody {
		c.Message = m
		return c.body()
	})
}

// Payload returns the callback as Discord takes it. With Files it is the form's payload_json.
func (c Callback) Payload() ([]byte, error) { return c.encode(), nil }

// Payload returns a new message as Discord takes it. With Files it is the form's payload_json.
func (m Message) Payload() ([]byte, error) { return encodeFitting(m, Message.newBody), nil }
