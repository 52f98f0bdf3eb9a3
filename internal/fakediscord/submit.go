package fakediscord

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// submitted is a part of a modal, or the field within one, as the bot gets it back.
type submitted struct {
	Type     ComponentType `json:"type"`
	ID       int           `json:"id"`
	InRow    []submitted   `json:"components,omitempty"`
	InLabel  *submitted    `json:"component,omitempty"`
	CustomID string        `json:"custom_id,omitempty"`
	Value    *string       `json:"value,omitempty"`
	Values   []string      `json:"values,omitzero"`
}

type modalData struct {
	CustomID string      `json:"custom_id"`
	Parts    []submitted `json:"components"`
	Resolved resolved    `json:"resolved,omitzero"`
}

// Submit fills in a modal and sends it. typed is for its text inputs, and chosen has [Picked] for
// its selects and [File] for its uploads, all by custom_id. A field left out keeps what the bot put there.
func (c *Client) Submit(modal *Modal, typed map[string]string, chosen ...Arg) *Interaction {
	if modal == nil || modal.opener.User.ID != c.User.ID || modal.opener.Channel.ID != c.Channel.ID {
		return c.refuse(errors.New("no such modal is open for this user here"))
	}
	if err := modal.hasFields(typed, chosen); err != nil {
		return c.refuse(err)
	}
	data := modalData{CustomID: modal.CustomID}
	for _, part := range modal.Components {
		entry := submitted{Type: part.Type, ID: part.ID}
		if part.Type != TextDisplay {
			filled, err := c.fill(part.field(), typed, chosen, &data.Resolved)
			switch {
			case err != nil:
				return c.refuse(err)
			case part.Type == Label:
				entry.InLabel = &filled
			default:
				entry.InRow = []submitted{filled}
			}
		}
		data.Parts = append(data.Parts, entry)
	}
	submit := action{kind: ModalInteraction, data: data}
	if source := modal.opener.source; source != nil {
		submit.message = source.Latest()
	}
	return c.mint(submit)
}

func (m *Modal) hasFields(typed map[string]string, chosen []Arg) error {
	types := map[string]ComponentType{}
	for _, field := range m.Fields() {
		types[field.CustomID] = field.Type
	}
	for id := range typed {
		if types[id] != TextInput {
			return fmt.Errorf("the modal has no input %q", id)
		}
	}
	for _, arg := range chosen {
		switch t := types[arg.name]; {
		case len(arg.data) > maxFileSize:
			return errFileTooLarge
		case arg.kind == AttachmentOption && t == FileUpload, arg.kind == 0 && slices.Contains(selectTypes, t):
		default:
			return fmt.Errorf("the modal has no such select or upload: %q", arg.name)
		}
	}
	return nil
}

func (c *Client) fill(field Component, typed map[string]string, chosen []Arg, into *resolved) (submitted, error) {
	filled := submitted{Type: field.Type, ID: field.ID, CustomID: field.CustomID}
	if field.Type == TextInput {
		value, changed := typed[field.CustomID]
		if !changed {
			value = field.Value
		}
		filled.Value = &value
		return filled, checkTyped(field, value)
	}
	values := field.Defaults()
	c.server.mu.Lock()
	for _, arg := range chosen {
		if arg.name == field.CustomID && field.Type == FileUpload {
			values = append(values, c.upload(arg, into))
		} else if arg.name == field.CustomID {
			values = arg.picked
		}
	}
	c.server.mu.Unlock()
	filled.Values = orEmpty(values)
	if len(values) == 0 && !valueOr(field.Required, true) {
		return filled, nil
	}
	if err := field.takes(len(values)); err != nil || field.Type == FileUpload {
		return filled, err
	}
	return filled, c.pick(field, values, into)
}

func checkTyped(input Component, value string) error {
	least, most := valueOr(input.MinLength, 0), valueOr(input.MaxLength, maxInputLength)
	switch n := length(value); {
	case value == "" && valueOr(input.Required, true):
		return fmt.Errorf("input %q is required", input.CustomID)
	case value != "" && (n < least || n > most):
		return fmt.Errorf("input %q takes %d to %d characters, not %d", input.CustomID, least, most, n)
	case input.Style == inputShort && strings.Contains(value, "\n"):
		return fmt.Errorf("input %q takes one line", input.CustomID)
	}
	return nil
}
