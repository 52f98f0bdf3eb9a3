package discord

import (
	"strings"
	"testing"
)

func TestAMessageOfAnySizeIsTaken(t *testing.T) {
	s := newStandIn(t)
	channel, text := s.AddChannel(s.guild, "general"), func(n int) string { return strings.Repeat("🦊", n) }
	message := Message{Content: text(2000), Embeds: []Embed{{Description: text(4000)}, {Description: text(2000)}}}
	for row := range 5 {
		menu := Component{Type: Select, CustomID: text(row + 1)}
		for option := range ID(25) {
			menu.Options = append(menu.Options, SelectOption{Label: text(100), Value: option.String()})
		}
		message.Rows = append(message.Rows, []Component{menu})
	}
	post, err := s.client.NewPost(t.Context(), idOf(channel.ID), "nonce", message)
	if err == nil {
		err = s.client.EditPost(t.Context(), idOf(channel.ID), post, message)
	}
	if payload, _ := (Callback{Type: Update, Message: message}).Payload(); err != nil || len(payload) >= 10_000 {
		t.Errorf("a reply has %d bytes; a post: %v", len(payload), err)
	}
	if message.Rows[0][0].Options[0].Label != text(100) || message.Embeds[0].Description != text(4000) {
		t.Error("the caller's message was changed")
	}
}
