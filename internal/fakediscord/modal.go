package fakediscord

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxInputLength = 4000
	inputShort     = 1
	inputParagraph = 2
)

// Modal is a form that the bot opened for one user.
type Modal struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []Component `json:"components"`

	opener *Interaction
}

// Fields lists the modal's text inputs, selects and uploads in order, each with its label.
func (m *Modal) Fields() []Component {
	var fields []Component
	for _, part := range m.Components {
		if part.Type != TextDisplay {
			fields = append(fields, part.field())
		}
	}
	return fields
}

// Inputs lists those of the Fields that are text inputs.
func (m *Modal) Inputs() []Component {
	return slices.DeleteFunc(m.Fields(), func(c Component) bool { return c.Type != TextInput })
}

// Text is the modal's text displays, one after another.
func (m *Modal) Text() string {
	var texts []string
	for _, part := range m.Components {
		if part.Type == TextDisplay {
			texts = append(texts, part.Content)
		}
	}
	return strings.Join(texts, "\n")
}

// field is what a label or a row of an accepted modal holds.
func (c Component) field() Component {
	if c.Type == ActionRow {
		return c.Components[0]
	}
	field := *c.Component
	field.Label = c.Label
	return field
}

func (s *Server) checkModal(m *Modal) *refusal {
	var seen customIDs
	for i, part := range m.Components {
		if r := s.checkPart(part, &seen); r != nil {
			return r.at("components", i)
		}
	}
	return cmp.Or(
		checkLength("title", m.Title, 1, 45),
		checkLength("custom_id", m.CustomID, 1, 100),
		checkCount("components", len(m.Components), 1, 5),
	)
}

func (s *Server) checkPart(part Component, seen *customIDs) *refusal {
	switch {
	case part.Type == TextDisplay:
		return checkLength("content", part.Content, 1, 4000)
	case part.Type == ActionRow && len(part.Components) == 1 && part.Components[0].Type == TextInput:
		input := part.field()
		return cmp.Or(checkLength("label", input.Label, 1, 45), s.checkField(&input, seen)).at("components", 0)
	case part.Type != Label || part.Component == nil:
		return invalid("type", "A modal takes text displays, labels with an input, and rows of one text input.")
	case part.Component.Label != "":
		return invalid("component.label", "An input inside a label takes no label of its own.")
	}
	return cmp.Or(
		checkLength("label", part.Label, 1, 45),
		checkLength("description", valueOr(part.Description, "none"), 1, 100),
		s.checkField(part.Component, seen).under("component"),
	)
}

func (s *Server) checkField(field *Component, seen *customIDs) *refusal {
	if r := cmp.Or(checkLength("custom_id", field.CustomID, 1, 100), seen.add(field.CustomID)); r != nil {
		return r
	}
	switch least, most := field.bounds(); {
	case field.Disabled:
		return invalid("disabled", "A modal cannot hold a disabled component.")
	case field.Type == TextInput:
		return checkInput(field)
	case least == 0 && valueOr(field.Required, true):
		return invalid("min_values", "Must be at least 1 unless required is false.")
	case field.Type == FileUpload:
		return cmp.Or(checkCount("max_values", most, 1, 10), checkCount("min_values", least, 0, most))
	case slices.Contains(selectTypes, field.Type):
		return s.checkSelect(field)
	}
	return invalid("type", "The stand-in has no input of type %d.", field.Type)
}

func checkInput(input *Component) *refusal {
	least, most := valueOr(input.MinLength, 0), valueOr(input.MaxLength, maxInputLength)
	if input.Value != "" && (length(input.Value) < least || length(input.Value) > most) {
		return invalid("value", "Must be between min_length and max_length.")
	}
	return cmp.Or(
		checkLength("placeholder", input.Placeholder, 0, 100),
		checkCount("style", input.Style, inputShort, inputParagraph),
		checkCount("max_length", most, 1, maxInputLength),
		checkCount("min_length", least, 0, most),
	)
}
