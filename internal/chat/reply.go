package chat

import (
	"context"
	"strconv"
	"strings"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
)

// Reply is what to send for an interaction.
type Reply struct {
	discord.Callback
	// Refused says that what was asked for was not done.
	Refused bool

	// The rest is for after the callback has landed, and only for the process
	// whose callback Discord took.

	// FollowUp is a further message to send.
	FollowUp *discord.Message
	// Posted, if set, is to be called with the ID of the reply's new message, before Live is used.
	Posted func(context.Context, discord.ID) error
	// Live, if set, keeps a message true to the store.
	Live *Live
}

// Refusing returns the reply marked as a refusal.
func (r Reply) Refusing() Reply {
	r.Refused = true
	return r
}

// Send answers with a new message.
func Send(message discord.Message) Reply {
	return Reply{Callback: discord.Callback{Type: discord.Send, Message: message}}
}

// Update replaces the message whose control was used.
func Update(message discord.Message) Reply {
	return Reply{Callback: discord.Callback{Type: discord.Update, Message: message}}
}

// Acknowledge answers a press without changing anything.
func Acknowledge() Reply { return Reply{Callback: discord.Callback{Type: discord.Acknowledge}} }

// Show answers a command with a new message, and a control in its own message.
func (r *Request) Show(message discord.Message) Reply {
	if r.In.Message.ID == 0 {
		return Send(message)
	}
	return Update(message)
}

// Picked returns the number that was picked in a menu, or zero.
func (r *Request) Picked() uint64 {
	value, _ := strconv.ParseUint(strings.Join(r.In.Data.Values, ""), 10, 64)
	return value
}

// Ask opens a text box.
func (r *Request) Ask(modal discord.Modal) Reply {
	modal.CustomID = route.Opening(modal.CustomID, r.Action.ID)
	return Reply{Callback: discord.Callback{Type: discord.OpenModal, Modal: modal}}
}

// PressedPost returns the message whose button was pressed, or zero if the bot could not edit it later.
func (r *Request) PressedPost() ids.Message {
	if !r.In.ReachesPosts() {
		return 0
	}
	return ids.Message(r.In.Message.ID)
}

// WithNotice has a private line follow the reply.
func (r Reply) WithNotice(text string) Reply {
	r.FollowUp = new(view.Notice(text))
	return r
}

// Tell answers with a message of the catalogue, in private.
func (r *Request) Tell(id string, values ...string) Reply {
	return Send(view.Notice(r.Say(id, values...)))
}

// Close replaces a private question with a message of the catalogue.
func (r *Request) Close(id string, values ...string) Reply {
	return Update(view.Notice(r.Say(id, values...)))
}
