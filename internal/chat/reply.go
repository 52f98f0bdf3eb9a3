package chat

import (
	"context"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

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

// Show puts a private screen in place of the one whose control was used, or else in a new message.
func (r *Request) Show(message discord.Message) Reply {
	if !r.In.OnPrivate() {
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

// Live describes a message that others may be painting at the same time. Paints
// land in any order, so after each one the painter calls Look, and paints again
// unless it finds the Frame that it painted. After painting a Frame that lasts
// only a while, it looks again when that has passed.
type Live struct {
	// Painted is the frame in the reply itself.
	Painted Frame
	// Look returns the frame that is true now, and a function that draws it, or nil to leave the message alone.
	Look func(context.Context) (Frame, func() discord.Message, error)
	// Now tells the time by which a frame's Until is measured.
	Now func() time.Time
	// Channel and Message locate the message where it is not the interaction's own.
	Channel, Message discord.ID
}

// Frame identifies one way that a message can look.
type Frame struct {
	Version int64
	// Until is set when time alone will change the look.
	Until time.Time
}

// Same reports whether both frames look alike.
func (f Frame) Same(other Frame) bool {
	return f.Version == other.Version && f.Until.Equal(other.Until)
}

// Paint replies with a game as stored, and keeps the message true afterwards.
// sight says how a game looks now, and reread gets it from the store again.
func Paint[G any](
	r *Request, how discord.CallbackType, game G, sight func(G) (Frame, func() discord.Message),
	reread func(context.Context) (G, error),
) Reply {
	frame, draw := sight(game)
	return Reply{
		Callback: discord.Callback{Type: how, Message: draw()},
		Live: &Live{Painted: frame, Now: r.Now, Look: func(ctx context.Context) (Frame, func() discord.Message, error) {
			game, err := reread(ctx)
			frame, draw := sight(game)
			return frame, draw, err
		}},
	}
}

// Elsewhere returns what paints the reply's message into another post.
func (r Reply) Elsewhere(channel ids.Channel, post ids.Message) *Live {
	return &Live{Look: r.Live.Look, Now: r.Live.Now, Channel: discord.ID(channel), Message: discord.ID(post)}
}

// Still returns the frame of a message, which is told from others by what it shows.
func Still(message discord.Message) (Frame, func() discord.Message) {
	payload, _ := message.Payload() // A message holds nothing that JSON cannot.
	return Frame{Version: 1 + int64(crc32.ChecksumIEEE(payload))}, func() discord.Message { return message }
}

// Settle closes a private question with a message of the catalogue, and has the public board show
// the outcome: in its post if there is one that the bot can edit, else in a new message.
func (r *Request) Settle(note string, board Reply, post ids.Message) Reply {
	reply := r.Close(note)
	if post == 0 {
		reply.FollowUp = &board.Message
	} else {
		reply.Live = board.Elsewhere(r.Here(), post)
	}
	return reply
}
