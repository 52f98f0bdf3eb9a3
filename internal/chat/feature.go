// Package chat has what the features in tilebot/commands share: how they declare their commands and
// controls, the request that a handler gets, and the reply that it returns.
//
// A handler holds no sentence, socket or Redis client, so the gateway and the HTTP endpoint share all of it.
package chat

import (
	"context"
	"maps"
	"time"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/view"
	"tilebot/state"
	"tilebot/state/posts"
)

// Feature is a part of the conversation.
type Feature struct {
	Commands []Command
	Controls []Control
	Refusals []Refusal
	// Posts draws the messages that the worker keeps true.
	Posts map[posts.Kind]DrawPost
}

// DrawPost returns what a post is to show at now, or nil if it needs no edit.
type DrawPost func(
	ctx context.Context, s *state.Store, v view.View, edit *posts.Edit, now time.Time,
) (*discord.Message, error)

// Join makes one feature of several. Their commands are registered in this order.
func Join(parts ...Feature) Feature {
	whole := Feature{Posts: map[posts.Kind]DrawPost{}}
	for _, part := range parts {
		whole.Commands = append(whole.Commands, part.Commands...)
		whole.Controls = append(whole.Controls, part.Controls...)
		whole.Refusals = append(whole.Refusals, part.Refusals...)
		maps.Copy(whole.Posts, part.Posts)
	}
	return whole
}

// ForAdmins joins features whose controls only a server's admins can use.
func ForAdmins(parts ...Feature) Feature {
	whole := Join(parts...)
	for i := range whole.Controls {
		whole.Controls[i].Traits |= Admin
	}
	return whole
}

// Handler answers a request. Its error is put into words for the player.
type Handler func(context.Context, *Request) (Reply, error)

// Traits says who can use a command or control, and how it is run.
type Traits int

// The traits, which can be combined.
const (
	Anyone Traits = 0
	// Company needs a channel that others can see.
	Company Traits = 1 << iota
	InServer
	// Admin is checked on every use, since a server can open a command to anyone
	// and a panel outlives its owner's role.
	Admin
	// Public marks a command whose reply is for everyone, unless it is asked for in private.
	Public
	// Urgent marks a text box or a suggestion, which cannot be deferred. It does without the store if it must.
	Urgent
	// OrBox marks a command that opens a text box, and so is Urgent, if its first option is left out.
	OrBox
	// MovesFirst marks a handler whose move reads the audience too, which spares a round trip.
	// It calls [Request.Moved] before it says anything.
	MovesFirst
	// Guards marks a handler whose reply has a last row that the second half of a double click must not press.
	Guards
	// FileWork and AnalysisWork are costly, and each has a [Queue].
	FileWork
	AnalysisWork
)

// Has reports whether any of those traits is among t.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

// Command is a slash command or a subcommand. A control runs it by a [route.Link].
type Command struct {
	// Path is as it is typed, less the slash. Description names a message.
	Path, Description string
	Run               Handler
	Traits            Traits
	Options           []Option
	// RightClick, if set, is its name in the menu of a member, who is then its first option. Its Value is fixed for good.
	RightClick Choice
}

// Slash declares a command.
func Slash(path, description string, run Handler, traits Traits, options ...Option) Command {
	return Command{Path: path, Description: description, Run: run, Traits: traits, Options: options}
}

// Screen declares a command that is no subcommand on Discord's list. Links lead to it, and so does a
// slash command of that name.
func Screen(path string, run Handler, traits Traits, options ...Option) Command {
	return Slash(path, "", run, traits, options...)
}

// OnMembers returns the command with a name in the menu of a member, and the message that translates that.
func (c Command) OnMembers(name, message string) Command {
	c.RightClick = Named(name, message)
	return c
}

// Control is what answers a button, a select or a text box.
type Control struct {
	// Label is its name in logs and metrics.
	Route, Label string
	Traits       Traits
	// Match returns the handler of a custom ID, or nil unless that has the route's arguments.
	Match func(id string) Handler
}

// On declares the handler of a route.
func On[A any](
	to route.With[A], label string, run func(context.Context, *Request, A) (Reply, error), traits ...Traits,
) Control {
	var all Traits
	for _, trait := range traits {
		all |= trait
	}
	return Control{string(to), label, all, func(id string) Handler {
		args, ok := to.Read(id)
		if !ok {
			return nil
		}
		return func(ctx context.Context, r *Request) (Reply, error) { return run(ctx, r, args) }
	}}
}

// OnPlain declares the handler of a route that has no arguments.
func OnPlain(to route.Plain, label string, run Handler, traits ...Traits) Control {
	handle := func(ctx context.Context, r *Request, _ struct{}) (Reply, error) { return run(ctx, r) }
	return On(route.With[struct{}](to), label, handle, traits...)
}
