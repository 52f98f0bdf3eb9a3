package commands

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/view"
)

// Call is an interaction matched to its handler.
type Call struct {
	// Name is the command's path or the control's route, or "unknown": never text
	// of the user's choosing.
	Name string
	// Public says that a command's reply is meant for everyone. A reply that has to
	// be deferred is made public or private for good at that moment.
	Public bool
	// Urgent says that the reply cannot be deferred, and that the call plays no move.
	Urgent bool

	queue   *chat.Queue
	request chat.Request
	run     chat.Handler
	traits  chat.Traits
	options []chat.Option
}

// Route matches an interaction that has just arrived to its handler.
func (h *Handler) Route(in *Interaction) *Call {
	c := &Call{request: h.bot.Receive(in)}
	switch in.Type {
	case discord.Autocomplete:
		c.Name, c.run, c.traits = "autocomplete", h.suggest, chat.Urgent
	case discord.SlashCommand:
		command := h.commands[in.Path()]
		c.Name, c.run, c.traits, c.options = command.Path, command.Run, command.Traits, command.Options
		if c.traits.Has(chat.OrBox) {
			_, given := discord.Option[string](in, c.options[0].Name)
			c.Urgent = !given
		}
	default:
		name, _ := route.Split(in.Data.CustomID)
		if control, known := h.controls[name]; known {
			c.Name, c.run, c.traits = control.Label, control.Match(in.Data.CustomID), control.Traits
		}
	}
	if c.run == nil {
		c.Name, c.run, c.traits = "unknown", unknown, chat.Anyone
	}
	c.Public = c.traits.Has(chat.Public) && !c.request.WantsPrivate()
	c.Urgent = c.Urgent || c.traits.Has(chat.Urgent)
	c.queue = h.queues[c.traits&(chat.FileWork|chat.AnalysisWork)]
	return c
}

func unknown(context.Context, *chat.Request) (Reply, error) { return Reply{}, chat.ErrUnknown }

func (h *Handler) suggest(ctx context.Context, r *chat.Request) (Reply, error) {
	reply := Reply{Callback: discord.Callback{Type: discord.Suggest}}
	name, typed := r.In.Focused()
	for _, option := range h.commands[r.In.Path()].Options {
		if option.Name == name && option.Suggest != nil {
			choices := option.Suggest(ctx, r, typed)
			reply.Choices = choices[:min(len(choices), discord.MaxChoices)]
		}
	}
	return reply, nil
}

// Run returns the reply, whatever happens. An error beside it is a fault of ours
// or of the store, for the log; the reply has already put it in a player's words.
func (c *Call) Run(ctx context.Context) (reply Reply, fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			reply, fault = c.request.Explain(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	reply, err := c.answer(store.ForPlayer(ctx))
	if err != nil {
		reply, fault = c.request.Explain(err)
	}
	return c.request.WithNews(reply), fault
}

func (c *Call) answer(ctx context.Context) (Reply, error) {
	r := &c.request
	if !c.traits.Has(chat.MovesFirst) || c.check() != nil {
		if err := cmp.Or(c.listen(ctx), c.check()); err != nil {
			return Reply{}, err
		}
	}
	if c.queue != nil {
		return c.queue.InTurn(ctx, r.Action.Player, func() (Reply, error) { return c.run(ctx, r) })
	}
	return c.run(ctx, r)
}

// boxBudget is how long a reply that cannot be deferred waits to learn its language.
const boxBudget = 500 * time.Millisecond

func (c *Call) listen(ctx context.Context) error {
	if !c.Urgent {
		return c.request.Listen(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, boxBudget)
	defer cancel()
	_ = c.request.Listen(ctx) // The box opens in the language of their app.
	return nil
}

// check refuses a call that lacks the access which its traits ask for, or has a value that its
// option does not offer, such as a language that has been removed.
func (c *Call) check() error {
	r, traits := &c.request, c.traits
	switch {
	case traits.Has(chat.Company) && r.In.Context == discord.InBotDM:
		return r.Refuse("access.nobody_here")
	case traits.Has(chat.Company) && r.In.ForcedPrivate():
		return r.Refuse("access.no_audience", "Link", discord.InviteLink(r.In.ApplicationID))
	case traits.Has(chat.InServer|chat.Admin) && r.In.Server() == 0:
		return r.Refuse("access.no_server")
	case traits.Has(chat.Admin) && !r.May(discord.ManageServer):
		return r.Refuse("access.not_admin")
	}
	for _, option := range c.options {
		if option.Offers == nil {
			continue
		}
		value, given := discord.Option[string](r.In, option.Name)
		isValue := func(choice chat.Choice) bool { return choice.Value == value }
		if given && !slices.ContainsFunc(option.Offers(r.Languages), isValue) {
			return r.BadChoice(option.Name)
		}
	}
	return nil
}

// Say returns a message of the catalogue for whoever made the call. Until the call has run,
// it goes by the language of their app. It must not be called while the call runs.
func (c *Call) Say(id string) string {
	return cmp.Or(c.request.Language, language.English()).Say(id)
}

// Decline returns the reply for a call that will not be run.
func (c *Call) Decline(reason string) Reply {
	if c.request.In.Type == discord.Autocomplete {
		return Reply{Callback: discord.Callback{Type: discord.Suggest}, Refused: true}
	}
	return chat.Send(view.Notice(reason)).Refusing()
}
