package chat

import (
	"slices"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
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
