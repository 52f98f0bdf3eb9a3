package chat

import (
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
)

// Confirm is the answers to a question that comes before something is destroyed.
//
// The first button has the keyboard's focus, so it is always Keep. The second half of a double click lands
// on the screen that the first has drawn, so Destroy must not be where the button that led to the question
// was. Each question picks the layout that sees to that.
type Confirm struct {
	Keep, Destroy discord.Component
	// Other is a harmless third button. Where one is needed, the default is Cancel.
	Other  discord.Component
	Layout Layout
	// Asked is how often the question has been put before. Destroy changes places with Other each time.
	Asked uint64
}

// Layout is where the answers to a question go.
type Layout int

const (
	// KeepFirst has them in one row. In a new message the last row lands on the
	// button that was pressed, which Keep is wide enough to cover.
	KeepFirst Layout = iota
	// OverCancel gives the third a last row of its own, for a button that Keep could not cover.
	OverCancel
)

// Rows lays out the answers.
func (c Confirm) Rows(v view.View) [][]discord.Component {
	again, second, third := c.Asked%2 == 1, c.Destroy, c.Other
	if third.Type == 0 {
		if c.Layout == KeepFirst && !again {
			return [][]discord.Component{{c.Keep, second}}
		}
		third = v.Button(discord.Grey, "button.cancel", route.Dismiss.ID())
	}
	if again {
		second, third = third, second
	}
	if c.Layout == OverCancel {
		return [][]discord.Component{{c.Keep, second}, {third}}
	}
	return [][]discord.Component{{c.Keep, second, third}}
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
