package commands

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"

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
	// Folded says that it is a pick in a menu that stands for buttons. Discord shows the pick until that
	// menu's message is drawn again, and until then does not send it a second time.
	Folded bool

	queue   *chat.Queue
	request chat.Request
	run     chat.Handler
	traits  chat.Traits
	options []chat.Option
	// linked says that a control runs a command.
	linked bool
}

// Route matches an interaction that has just arrived to its handler.
func (h *Handler) Route(in *Interaction) *Call {
	c := &Call{Folded: in.Data.CustomID == route.Folded}
	in, hasty := plain(in)
	c.request = h.bot.Receive(in)
	path, options, linked := route.ReadLink(in.Data.CustomID)
	switch {
	case in.Type == discord.Autocomplete:
		c.Name, c.run, c.traits = "autocomplete", h.suggest, chat.Urgent
	case linked:
		c.take(h.commands[path])
		c.linked = true
		c.follow(options)
	case in.Data.Target != 0:
		if c.take(h.rightClicks[in.Data.Name]); c.run != nil {
			c.follow([]string{c.options[0].Name + "=" + in.Data.Target.String()})
		}
	case in.Type == discord.SlashCommand:
		c.take(h.commands[in.Path()])
	default:
		name, _ := route.Split(in.Data.CustomID)
		if control, known := h.controls[name]; known {
			c.Name, c.run, c.traits = control.Label, control.Match(in.Data.CustomID), control.Traits
		}
	}
	if c.run == nil {
		c.Name, c.run, c.traits = "unknown", unknown, chat.Anyone
	}
	if hasty {
		c.run, c.traits = ignore, chat.Anyone
	}
	c.Public = c.traits.Has(chat.Public) && !c.request.WantsPrivate()
	c.Urgent = c.traits.Has(chat.Urgent) || c.traits.Has(chat.OrBox) && c.request.Option(c.options[0].Name) == ""
	c.queue = h.queues[c.traits&(chat.FileWork|chat.AnalysisWork)]
	return c
}

func (c *Call) take(command chat.Command) {
	c.Name, c.run, c.traits, c.options = command.Path, command.Run, command.Traits, command.Options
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
	return c.guard(c.leadOn(c.request.WithNews(reply))), fault
}

// leadOn gives the way home to a reply that would be a dead end. A note in answer to a
// press is none, since the screen that was pressed is still there.
func (c *Call) leadOn(reply Reply) Reply {
	r := &c.request
	switch {
	case len(reply.Message.Rows) > 0:
	case reply.Type == discord.Update:
		reply.Message.Rows = append(reply.Message.Rows, view.Row(r.InPlace().HomeButton()))
	case reply.Type == discord.Send && reply.Message.Private && !r.Pressed():
		reply.Message.Rows = append(reply.Message.Rows, view.Row(r.HomeButton()))
	}
	return reply
}

func (c *Call) answer(ctx context.Context) (Reply, error) {
	r := &c.request
	if !c.traits.Has(chat.MovesFirst) || c.check() != nil {
		if err := cmp.Or(c.listen(ctx), c.check()); err != nil {
			return Reply{}, err
		}
	}
	// A command that others see has no guard of its own against a double click.
	if c.linked && c.traits.Has(chat.Company) && !c.Urgent {
		if first, err := r.Store.FirstClick(ctx, r.Action); err != nil || !first {
			return chat.Acknowledge().Refusing(), err
		}
	}
	if c.queue != nil {
		return c.queue.InTurn(ctx, r.Action.Player, func() (Reply, error) { return c.run(ctx, r) })
	}
	return c.run(ctx, r)
}

func (c *Call) listen(ctx context.Context) error {
	if !c.Urgent {
		return c.request.Listen(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, chat.BoxBudget)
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
		switch {
		case !given || slices.ContainsFunc(option.Offers(r.Languages), isValue):
		case c.linked:
			return r.Refuse("trouble.stale")
		default:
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
