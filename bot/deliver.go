package bot

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/view"
)

const (
	// answerWithin is Discord's deadline for the first reply.
	answerWithin = 3 * time.Second
	// deferAfter leaves a second of it for the network, both ways.
	deferAfter = 2 * time.Second
	// workBudget bounds a handler, and each later call to the store or to Discord.
	workBudget = 10 * time.Second
)

// replier is the part of [discord.Client] by which replies are delivered.
type replier interface {
	Banned() time.Duration
	Respond(ctx context.Context, in *discord.Interaction, callback discord.Callback) error
	FollowUp(ctx context.Context, in *discord.Interaction, message discord.Message) (discord.ID, error)
	EditReply(ctx context.Context, in *discord.Interaction, reply discord.ID, message discord.Message) error
	OriginalID(ctx context.Context, in *discord.Interaction) (discord.ID, error)
	DeleteOriginal(ctx context.Context, in *discord.Interaction) error
	EditPost(ctx context.Context, channel, post discord.ID, message discord.Message) error
}

// errTaken means that another process got the same interaction and answered first.
var errTaken = errors.New("answered by another process")

// receive takes on an interaction without blocking. It calls acknowledged once
// Discord has had a first reply, or will get none.
func (b *bot) receive(in *discord.Interaction, acknowledged func()) {
	if in.ID == 0 || in.Token == "" || in.Invoker().User.ID == 0 {
		b.log.Warn("ignored an interaction with no ID, token or user")
		acknowledged()
		return
	}
	call := b.handler.Route(in)
	b.deliver(in, call, call.Run, acknowledged)
}

// handling gets an interaction's reply, as [commands.Call.Run] does.
type handling func(context.Context) (commands.Reply, error)

// deliver puts a call to the gate, and has it answered in the background.
func (b *bot) deliver(in *discord.Interaction, call *commands.Call, handle handling, acknowledged func()) {
	late := in.Replayed || b.clock.known() && b.clock.now().Sub(in.ID.Time()) > deferAfter
	if !late {
		b.clock.observe(in.ID.Time())
	}
	// During a ban no reply can be sent, and a move must not count unseen.
	verdict := dropped
	if b.replies.Banned() < deferAfter {
		verdict = b.gate.enter(in)
	}
	if verdict == dropped || verdict == repeated {
		b.metrics.interactions.WithLabelValues(call.Name, string(verdict)).Inc()
		acknowledged()
		return
	}
	d := &delivery{
		bot: b, in: in, call: call, handle: handle, received: time.Now(), acknowledged: acknowledged,
		inDoubt: !call.Urgent && (late || b.contact.failing(failureHolds)),
	}
	go d.step(func() { d.run(verdict) })
}

// delivery is one interaction, from its arrival to the last paint of its message.
type delivery struct {
	*bot
	in           *discord.Interaction
	call         *commands.Call
	handle       handling
	received     time.Time
	acknowledged func()
	// inDoubt says that Discord may take no answer, in which case the player is told that it failed.
	inDoubt bool
	// landed is the message that holds the reply. After a deferral it can be a
	// follow-up, and the original is then some other message or none.
	landed discord.ID
}

// step runs one stretch of the delivery, which the gate has counted.
func (d *delivery) step(work func()) {
	defer d.gate.unfinished.Done()
	defer d.logPanic()
	work()
}

// logPanic, when deferred, keeps a panic from ending the process.
func (d *delivery) logPanic() {
	if cause := recover(); cause != nil {
		d.log.Error("panic while replying", "command", d.call.Name, "cause", cause, "stack", string(debug.Stack()))
	}
}

func (d *delivery) run(v verdict) {
	reply, outcome, err := d.answer(v)
	switch {
	case errors.Is(err, errTaken):
		outcome = "duplicate"
	case err != nil && outcome == "":
		outcome = "dropped"
		d.warn("an interaction could not be answered, so it was not played", err)
	case err != nil:
		outcome = "undelivered"
		d.warn("a reply was not delivered", err)
	}
	d.metrics.interactions.WithLabelValues(d.call.Name, outcome).Inc()
	d.log.Debug("interaction", "command", d.call.Name, "outcome", outcome)
	if err != nil {
		return
	}
	if reply.FollowUp != nil {
		d.warn("a follow-up was not delivered", withBudget(func(ctx context.Context) error {
			_, err := d.replies.FollowUp(ctx, d.in, *reply.FollowUp)
			return err
		}))
	}
	if reply.Posted != nil {
		d.warn("a post can only be updated by its buttons", withBudget(func(ctx context.Context) (err error) {
			post := d.landed
			if post == discord.Original {
				if post, err = d.replies.OriginalID(ctx, d.in); err != nil {
					return err
				}
			}
			return reply.Posted(ctx, post)
		}))
	}
	if reply.Live != nil {
		d.painterOf(reply).keepTrue()
	}
}

func (d *delivery) warn(what string, err error) {
	if err != nil {
		d.log.Warn(what, "command", d.call.Name, "error", err)
	}
}

func within(ctx context.Context, budget time.Duration, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	return step(ctx)
}

// withBudget runs one step. Steps do not inherit the process's context: a stop
// lets them finish.
func withBudget(step func(context.Context) error) error {
	return within(context.Background(), workBudget, step)
}

// getWithBudget runs one step that has a result.
func getWithBudget[T any](step func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(context.Background(), workBudget)
	defer cancel()
	return step(ctx)
}

// answer gets the reply and sends it, deferring first if it is slow to come. One that is in doubt, or
// from a folded menu, is played only once Discord has taken its deferral, and otherwise has no outcome.
func (d *delivery) answer(v verdict) (reply commands.Reply, outcome string, err error) {
	defer func() { d.gate.replied(d.in, v, outcome == "ok") }()
	if v != admitted {
		why := "trouble.busy"
		if v == tooFast {
			why = "trouble.too_fast"
		}
		reply = d.call.Decline(d.call.Say(why))
		return reply, string(v), d.respond(reply.Callback)
	}

	growStack(0)
	if d.inDoubt || d.call.Folded {
		if err := d.respond(d.deferral()); err != nil {
			return reply, "", err
		}
		d.clock.observe(d.in.ID.Time())
		reply, outcome = d.play()
		return reply, outcome, d.complete(reply.Callback)
	}
	deferred := make(chan error, 1)
	timer := time.AfterFunc(time.Until(d.received.Add(deferAfter)), func() { deferred <- d.respond(d.deferral()) })
	if reply, outcome = d.play(); timer.Stop() {
		return reply, outcome, d.respond(reply.Callback)
	}
	if err := <-deferred; err != nil {
		return reply, outcome, err
	}
	return reply, outcome, d.complete(reply.Callback)
}

func (d *delivery) play() (reply commands.Reply, outcome string) {
	reply, fault := getWithBudget(d.handle)
	switch {
	case fault != nil:
		d.log.Error("a command failed", "command", d.call.Name, "error", fault)
		return reply, "error"
	case reply.Refused:
		return reply, "refused"
	}
	return reply, "ok"
}

// growStack has the goroutine's stack grow to the 32 KiB that a move needs, while it is nearly
// empty. Growing it on the way, with every frame to adjust, takes a twentieth of a move's CPU.
//
//go:noinline
func growStack(at int) byte {
	var frame [16 << 10]byte
	return frame[at]
}

// respond sends the one callback that an interaction takes.
func (d *delivery) respond(callback discord.Callback) error {
	defer d.acknowledged()
	// A callback that was in time may be answered late, so the wait runs past the
	// deadline; a retry after it only draws a 10062, which is final.
	ctx, cancel := context.WithTimeout(context.Background(), 2*answerWithin)
	defer cancel()
	sent := d.contact.sending()
	d.metrics.acknowledge.Observe(sent.Sub(d.received).Seconds())
	err := d.replies.Respond(ctx, d.in, callback)
	if callback.Modal.Text != "" && discord.Failure(err).Code == discord.InvalidBody {
		d.warn("Discord refused a box with text in it, so it opens without", err)
		callback.Modal.Text = ""
		err = d.replies.Respond(ctx, d.in, callback)
	}
	d.contact.replied(d.in, sent, err)
	if discord.Failure(err).Code == discord.AlreadyAcknowledged {
		return errTaken
	}
	return err
}

func (d *delivery) deferral() discord.Callback {
	switch {
	case d.in.Type == discord.Autocomplete:
		return discord.Callback{Type: discord.Suggest}
	case d.call.Folded:
		return discord.Callback{Type: discord.Redraw}
	case d.in.Message.ID != 0:
		return discord.Callback{Type: discord.Acknowledge}
	}
	return discord.Callback{Type: discord.DeferSend, Message: discord.Message{Private: !d.call.Public}}
}

// complete does after a deferral what callback would have done in its place.
func (d *delivery) complete(callback discord.Callback) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), workBudget)
	defer cancel()
	deferral, message := d.deferral(), callback.Message
	switch callback.Type {
	case discord.Acknowledge, discord.Suggest:
		return nil
	case discord.Update:
		return d.replies.EditReply(ctx, d.in, discord.Original, message)
	case discord.OpenModal:
		message = view.Notice(d.call.Say("trouble.slow_box"))
	}
	if deferral.Type == discord.DeferSend {
		if message.Private == deferral.Message.Private {
			return d.replies.EditReply(ctx, d.in, discord.Original, message)
		}
		// The placeholder's audience is fixed, and a follow-up would only fill it.
		if err := d.replies.DeleteOriginal(ctx, d.in); err != nil {
			return err
		}
	}
	d.landed, err = d.replies.FollowUp(ctx, d.in, message)
	return err
}
