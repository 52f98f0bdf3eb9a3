package chat

import (
	"context"
	"slices"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state"
)

// Confirm is the two answers to a question that comes before something is destroyed.
//
// The second half of a double click lands on the screen that the first has drawn, so Destroy must
// not be where the button that led to the question was. Each question picks the layout that sees to that.
type Confirm struct {
	Keep, Destroy discord.Component
	Layout        Layout
	// Asked is how often the question has been put before. Destroy moves each time.
	Asked uint64
}

// Layout is where the answers to a question go.
type Layout int

const (
	// KeepFirst has them in one row. In a new message the last row lands on the
	// button that was pressed, which Keep is wide enough to cover.
	KeepFirst Layout = iota
	// OverCancel adds a last row with only Cancel, for a button that Keep could not cover.
	OverCancel
	// DestroyFirst has them in one row, the other way round.
	DestroyFirst
	// Stacked gives Destroy a row above Keep's.
	Stacked
)

// Rows lays out the answers.
func (c Confirm) Rows(v view.View) [][]discord.Component {
	again, answers := c.Asked%2 == 1, view.Row(c.Keep, c.Destroy)
	switch {
	case c.Layout == OverCancel:
		return [][]discord.Component{answers, view.Row(v.Button(discord.Grey, "button.cancel", route.Dismiss.ID()))}
	case c.Layout == Stacked && !again:
		return [][]discord.Component{view.Row(c.Destroy), view.Row(c.Keep)}
	case c.Layout == DestroyFirst && !again, c.Layout == KeepFirst && again:
		slices.Reverse(answers)
	}
	return [][]discord.Component{answers}
}

// AskToGiveUp asks, in a new private message, whether a game may end. keep and destroy are
// custom IDs, and label names the message on the second.
func (r *Request) AskToGiveUp(text string, layout Layout, keep, label, destroy string) Reply {
	answers := Confirm{
		Keep:    r.Button(discord.Blurple, "button.keep_playing", keep),
		Destroy: r.Button(discord.Red, label, destroy), Layout: layout,
	}
	return Send(view.Notice(text, answers.Rows(r.View)...))
}

// Dismiss closes a question that has been answered with no.
func Dismiss(_ context.Context, r *Request) (Reply, error) { return r.Close("question.dismissed"), nil }

// Common has the controls and refusals that are no one feature's.
var Common = Feature{
	Controls: []Control{OnPlain(route.Dismiss, "dismiss", Dismiss, Anyone)},
	Refusals: []Refusal{
		As(func(_ view.View, worded Mistake) string { return string(worded) }),
		As(view.View.Refusal),
		As(hostingFull),
		Is(ErrUnknown, "trouble.unknown"),
		Is(errQueueFull, "trouble.queue_full"),
		Is(state.ErrNoServer, "puzzle.needs_server"),
		Is(player.ErrLanguageGone, "language.gone"),
		Is(player.ErrErasedSince, "trouble.erased_since"),
	},
}
