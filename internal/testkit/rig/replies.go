package rig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
)

// Shape is what a reply does, whatever its words.
type Shape struct {
	Type             discord.CallbackType
	Private, Refused bool
}

// The usual shapes.
var (
	ToAll         = Shape{Type: discord.Send}
	ToPlayer      = Shape{Type: discord.Send, Private: true}
	Refusal       = Shape{Type: discord.Send, Private: true, Refused: true}
	Redrawn       = Shape{Type: discord.Update}
	RefusedRedraw = Shape{Type: discord.Update, Refused: true}
	Ignored       = Shape{Type: discord.Acknowledge, Refused: true}
	TextBox       = Shape{Type: discord.OpenModal}
)

// ShapeOf returns what a reply does.
func ShapeOf(reply commands.Reply) Shape {
	// An update cannot change who sees a message.
	return Shape{reply.Type, reply.Type == discord.Send && reply.Message.Private, reply.Refused}
}

// Want returns an interaction's reply, which must have that shape and come with no fault.
func (s *Server) Want(want Shape, in *discord.Interaction) commands.Reply {
	s.T.Helper()
	in.Locale = cmp.Or(in.Locale, s.Locale)
	reply, fault := s.Handler.Route(in).Run(s.T.Context())
	if got := ShapeOf(reply); got != want || fault != nil {
		s.T.Fatalf("the reply is %+v, want %+v; fault: %v\n%+v", got, want, fault, reply.Message)
	}
	return reply
}

// Controls returns the custom IDs in a message that lead to route.
func Controls(m discord.Message, route control.Route) (ids []string) {
	for _, component := range slices.Concat(m.Rows...) {
		if leadsTo, _ := control.Parse(component.CustomID); leadsTo == route {
			ids = append(ids, component.CustomID)
		}
	}
	return ids
}

// Button returns the custom ID of the first control that leads to route.
func (s *Server) Button(m discord.Message, route control.Route) string {
	s.T.Helper()
	ids := Controls(m, route)
	if len(ids) == 0 {
		s.T.Fatalf("no control %q in %+v", route, m)
	}
	return ids[0]
}

// WantSecret fails if a message holds word anywhere.
func (s *Server) WantSecret(word string, m discord.Message) {
	s.T.Helper()
	if shown := strings.ToLower(fmt.Sprint(m)); strings.Contains(shown, word) {
		s.T.Errorf("%q is given away in %s", word, shown)
	}
}

// TextOf returns all the text of a message.
func TextOf(m discord.Message) string {
	text := m.Content
	for _, embed := range m.Embeds {
		text += "\n" + embed.Title + "\n" + embed.Description + "\n" + embed.Footer.Text
	}
	return text
}

// WantText fails unless a message has each part.
func (s *Server) WantText(m discord.Message, parts ...string) {
	s.T.Helper()
	for _, part := range parts {
		if !strings.Contains(TextOf(m), part) {
			s.T.Fatalf("no %q in:\n%s", part, TextOf(m))
		}
	}
}

// WantNoText fails if a message has any part.
func (s *Server) WantNoText(m discord.Message, parts ...string) {
	s.T.Helper()
	for _, part := range parts {
		if strings.Contains(TextOf(m), part) {
			s.T.Fatalf("%q is in:\n%s", part, TextOf(m))
		}
	}
}

// Labelled returns the custom ID of the first button whose label holds text, also if it is folded into a menu.
func (s *Server) Labelled(m discord.Message, text string) string {
	s.T.Helper()
	for _, component := range slices.Concat(m.Rows...) {
		if strings.Contains(component.Label, text) {
			return component.CustomID
		}
		for _, option := range component.Options {
			if component.CustomID == control.Folded && strings.Contains(option.Label, text) {
				return option.Value
			}
		}
	}
	s.T.Fatalf("no button %q in %+v", text, m)
	return ""
}
