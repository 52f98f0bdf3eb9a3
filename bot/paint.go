package bot

import (
	"context"
	"slices"
	"sync"
	"time"

	"tilebot/commands"
	"tilebot/internal/chat"
	"tilebot/internal/discord"
)

// painter is a paint that has landed, with the means to check and redo it; see
// [chat.Live].
type painter struct {
	*delivery
	live *chat.Live
	// message tells the painters of one message from all others.
	message discord.ID
	painted chat.Frame
	// awaited is the end of the frame that it has last set a timer for.
	awaited time.Time
}

func (d *delivery) painterOf(reply commands.Reply) *painter {
	p := &painter{delivery: d, live: reply.Live, message: d.in.ID, painted: reply.Live.Painted}
	if reply.Live.Message != 0 {
		p.message = reply.Live.Message
	} else if reply.Type == discord.Update {
		p.message = d.in.Message.ID
	}
	return p
}

// keepTrue sees to it that the message is repainted until it shows what is stored.
// It repaints only when the game has changed, so it ends soon after play does.
func (p *painter) keepTrue() {
	if !p.unchecked.add(p) {
		return
	}
	for landed := p.unchecked.take(p.message); len(landed) > 0; landed = p.unchecked.take(p.message) {
		if latest := landed[len(landed)-1]; latest.check(landed) {
			latest.lookAgain()
		}
	}
}

// lookAgain has the message checked when its frame runs out. Meanwhile only a timer is
// left, since a goroutine's stack is ten times the size, and only one for the message.
func (p *painter) lookAgain() {
	if p.unchecked.stopTimer(p.message) {
		p.gate.unfinished.Done()
	}
	until, look := p.painted.Until, func() { p.gate.repaints.run(func() { p.step(p.keepTrue) }) }
	switch wait := until.Sub(p.live.Now()); {
	case until.IsZero():
	case wait > workBudget:
		// A stop does not wait for a frame that lasts so long.
		time.AfterFunc(wait, func() {
			if p.gate.resume() {
				look()
			}
		})
	// A process that is stopping must not go on following a game that others keep playing.
	case p.awaited.IsZero() || p.awaited.Equal(until) || !p.gate.stopping():
		p.awaited = until
		p.gate.unfinished.Add(1)
		p.unchecked.setTimer(p.message, wait, look)
	}
}

// check reports whether mend succeeded. It outlasts a panic, which would leave the
// message with nobody to check it.
func (p *painter) check(landed []*painter) bool {
	defer p.logPanic()
	err := p.mend(landed)
	p.warn("a message may be out of date until its next press", err)
	return err == nil
}

// mend repaints unless all that landed are true, since any of them may be on top.
func (p *painter) mend(landed []*painter) error {
	ctx, cancel := context.WithTimeout(context.Background(), workBudget)
	defer cancel()
	frame, draw, err := p.live.Look(ctx)
	if err != nil || !slices.ContainsFunc(landed, func(other *painter) bool { return !other.painted.Same(frame) }) {
		return err
	}
	if draw == nil {
		p.painted = frame
		return nil
	}
	if err := withBudget(func(ctx context.Context) error { return p.repaint(ctx, draw()) }); err != nil {
		return err
	}
	p.painted = frame
	p.unchecked.add(p)
	return nil
}

func (p *painter) repaint(ctx context.Context, message discord.Message) error {
	if p.live.Message != 0 {
		return p.replies.EditPost(ctx, p.live.Channel, p.live.Message, message)
	}
	return p.replies.EditReply(ctx, p.in, p.landed, message)
}

// uncheckedPaints has one goroutine at a time check each message. While Discord is
// slow, every press would otherwise leave a painter that redraws each later move.
type uncheckedPaints struct {
	mu sync.Mutex
	// byMessage has an entry, even if empty, for as long as someone is checking the message.
	byMessage map[discord.ID][]*painter
	timers    map[discord.ID]*time.Timer
}

// add notes a paint, and reports whether it falls to the caller to check its message.
func (u *uncheckedPaints) add(p *painter) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	waiting, draining := u.byMessage[p.message]
	u.byMessage[p.message] = append(waiting, p)
	return !draining
}

// take removes a message's paints and returns them. Once it returns none, the next
// paint falls to whoever adds it.
func (u *uncheckedPaints) take(message discord.ID) []*painter {
	u.mu.Lock()
	defer u.mu.Unlock()
	landed := u.byMessage[message]
	if len(landed) == 0 {
		delete(u.byMessage, message)
	} else {
		u.byMessage[message] = nil
	}
	return landed
}

func (u *uncheckedPaints) setTimer(message discord.ID, wait time.Duration, fire func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		u.mu.Lock()
		if u.timers[message] == timer {
			delete(u.timers, message)
		}
		u.mu.Unlock()
		fire()
	})
	u.timers[message] = timer
}

// stopTimer reports whether the message had a timer that has now been kept from firing.
func (u *uncheckedPaints) stopTimer(message discord.ID) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	timer := u.timers[message]
	delete(u.timers, message)
	return timer != nil && timer.Stop()
}

// repaintQueue runs a limited number of repaints at once, in the order in which they came. A repaint that
// has to wait holds no goroutine, since thousands can be waiting while Discord stalls.
type repaintQueue struct {
	mu sync.Mutex
	// free is how many more goroutines may run repaints.
	free    int
	waiting []func()
}

// run has the caller repaint if there is room. The caller then also runs those that
// are left waiting meanwhile. A repaint must not panic.
func (q *repaintQueue) run(repaint func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, repaint)
	if q.free == 0 {
		return
	}
	q.free--
	for len(q.waiting) > 0 {
		repaint, q.waiting[0] = q.waiting[0], nil
		q.waiting = q.waiting[1:]
		q.mu.Unlock()
		repaint()
		q.mu.Lock()
	}
	q.free++
}
