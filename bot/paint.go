package bot

import (
	"context"
	"errors"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
)

// mostLooks stops painters that keep overtaking each other. The one with the
// newest move has the most left.
const mostLooks = 20

// painter keeps one message true to the store; see [commands.Live].
type painter struct {
	*delivery
	live    *commands.Live
	painted commands.Frame
	looks   int
}

// keepTrue repaints the message until it shows what is stored. While a frame
// runs out it leaves only a timer: a goroutine's stack is ten times the size.
func (p *painter) keepTrue() {
	err := p.catchUp()
	p.warn("a message may be out of date until its next press", err)
	if err == nil && !p.painted.Until.IsZero() {
		p.gate.prolong()
		time.AfterFunc(min(p.painted.Until.Sub(p.live.Now()), workBudget), func() {
			p.step(func() { p.gate.inTurn(p.keepTrue) })
		})
	}
}

func (p *painter) catchUp() error {
	for p.looks < mostLooks {
		p.looks++
		var frame commands.Frame
		var draw func() discord.Message
		err := withBudget(func(ctx context.Context) (err error) {
			frame, draw, err = p.live.Look(ctx)
			return err
		})
		if err != nil || frame.Same(p.painted) {
			return err
		}
		if err := withBudget(func(ctx context.Context) error { return p.repaint(ctx, draw()) }); err != nil {
			return err
		}
		p.painted = frame
	}
	return errors.New("the game kept changing")
}

func (p *painter) repaint(ctx context.Context, message discord.Message) error {
	if p.live.Message != 0 {
		return p.api.EditPost(ctx, p.live.Channel, p.live.Message, message)
	}
	return p.api.EditOriginal(ctx, p.in, message)
}
