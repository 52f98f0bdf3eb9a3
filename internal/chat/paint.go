package chat

import (
	"context"
	"hash/crc32"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
)

// Live describes a message that others may be painting at the same time. Paints
// land in any order, so after each one the painter calls Look, and paints again
// unless it finds the Frame that it painted. After painting a Frame that lasts
// only a while, it looks again when that has passed.
type Live struct {
	// Painted is the frame in the reply itself.
	Painted Frame
	// Look returns the frame that is true now, and a function that draws it.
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
