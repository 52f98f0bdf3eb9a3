package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tilebot/commands"
	"tilebot/internal/chat"
	"tilebot/internal/discord"
)

// game stands for a stored game. It is drawn as its version, such as "v2", or "v2 miss".
type game struct {
	mu     sync.Mutex
	stored chat.Frame
	// trouble, if set, is what a look at the store comes to.
	trouble func() error
}

func drawn(frame chat.Frame) string {
	if frame.Until.IsZero() {
		return fmt.Sprint("v", frame.Version)
	}
	return fmt.Sprint("v", frame.Version, " miss")
}

// move changes the game, and returns the reply that shows it. A miss shows for that long.
func (g *game) move(miss time.Duration) commands.Reply {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stored = chat.Frame{Version: g.stored.Version + 1}
	if miss > 0 {
		g.stored.Until = time.Now().Add(miss)
	}
	reply := update(drawn(g.stored))
	reply.Live = &chat.Live{Painted: g.stored, Now: time.Now, Look: g.look}
	return reply
}

func (g *game) look(context.Context) (chat.Frame, func() discord.Message, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.trouble != nil {
		return chat.Frame{}, nil, g.trouble()
	}
	frame := g.stored
	if !time.Now().Before(frame.Until) {
		frame.Until = time.Time{}
	}
	return frame, func() discord.Message { return text(drawn(frame)) }, nil
}

const (
	board discord.ID = 9
	hit              = 0
	miss             = 1500 * time.Millisecond
)

func (r *rig) paint(message discord.ID, reply commands.Reply) {
	r.deliver(r.press(message), after(0, reply))
}

func TestAPaintThatLandsLateIsPaintedOver(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		var g game
		r.delays["update v1"] = time.Second
		r.paint(board, g.move(hit))
		r.paint(board, g.move(hit))
		r.want("0s update v2", "1s update v1", "1s edit original to v2")
	})
}

func TestAMissIsTurnedBackEvenDuringAStop(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		r.paint(board, new(game).move(miss))
		r.want("0s update v1 miss", "1.5s edit original to v1")
		if left := r.bot.unchecked.byMessage; len(left) > 0 {
			t.Errorf("the painter left %v behind", left)
		}
	})
}

func TestOnePainterAtATimeFollowsAMessage(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		var g game
		r.delays["edit original to v4"] = 3 * time.Second
		// Two more stale paints land while the first one's repaint is still on its way.
		stale := []commands.Reply{g.move(hit), g.move(hit), g.move(hit)}
		g.move(hit)
		for _, reply := range stale {
			r.paint(board, reply)
		}
		r.want("0s update v1", "0s update v2", "0s update v3", "3s edit original to v4", "6s edit original to v4")
	})
}

func TestARepaintIsCheckedToo(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		var g game
		r.delays["edit original to v1"] = time.Second
		r.paint(board, g.move(miss))
		time.Sleep(2 * time.Second)
		g.move(hit) // Another process makes and paints this move.
		r.want("0s update v1 miss", "2.5s edit original to v1", "2.5s edit original to v2")
	})
}

func TestARepaintGoesToTheFollowUpThatHoldsItsGame(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		deal := new(game).move(4 * time.Second)
		deal.Type = discord.Send
		r.deliver(r.press(board), after(3*time.Second, deal))
		r.want("2s acknowledge", "3s follow up v1 miss", "4s edit follow-up to v1")
	})
}

func TestAPostElsewhereIsKeptTrue(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		reply := private("won")
		reply.Live = new(game).move(hit).Live
		reply.Live.Painted, reply.Live.Channel, reply.Live.Message = chat.Frame{}, 4, 5
		r.deliver(r.command(ann), after(0, reply))
		r.want("0s send won privately", "0s edit post 4/5 to v1")
	})
}

func TestAPainterThatFailsLeavesTheMessageToTheNextPress(t *testing.T) {
	for name, trouble := range map[string]func() error{
		"an error": func() error { return errors.New("planted") },
		"a panic":  func() error { panic("planted") },
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(t *testing.T, r *rig) {
				r.paint(board, (&game{trouble: trouble}).move(miss))
				r.paint(board, new(game).move(2*time.Second))
				r.want("0s update v1 miss", "0s update v1 miss", "2s edit original to v1")
				if strings.Count(r.log.String(), "planted") != 1 {
					t.Errorf("want one try, and one line in the log:\n%s", &r.log)
				}
			})
		})
	}
}

func TestTimedRepaintsTakeTurnsWhileDiscordIsSlow(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		r.bot.gate = newGate(1, 0)
		r.delays["edit original to v1"] = time.Second
		var updates, repaints []string
		for message := range discord.ID(fewestRepaints + 1) {
			r.paint(board+message, new(game).move(miss))
			updates, repaints = append(updates, "0s update v1 miss"), append(repaints, "2.5s edit original to v1")
		}
		repaints[fewestRepaints] = "3.5s edit original to v1"
		r.want(append(updates, repaints...)...)
	})
}

func TestAFinishedRepaintFreesItsPlace(t *testing.T) {
	one := repaintQueue{free: 1}
	var order []int
	one.run(func() {
		one.run(func() { order = append(order, 2) })
		one.run(func() { order = append(order, 3) })
		order = append(order, 1)
	})
	one.run(func() { order = append(order, 4) })
	if !slices.Equal(order, []int{1, 2, 3, 4}) {
		t.Errorf("the repaints ran as %v", order)
	}
}

func TestAMessageHasOneTimer(t *testing.T) {
	onRig(t, func(t *testing.T, r *rig) {
		var g game
		looks := 0
		for range 5 {
			reply := g.move(10 * time.Second)
			reply.Live.Look = func(ctx context.Context) (chat.Frame, func() discord.Message, error) {
				looks++
				return g.look(ctx)
			}
			r.paint(board, reply)
			time.Sleep(time.Second)
		}
		// One look follows each paint, one the timer, and one the repaint.
		if r.bot.gate.drain(); looks != 5+1+1 || r.calls[5] != "14s edit original to v5" {
			t.Errorf("%d looks at the store, for %q", looks, r.calls)
		}
	})
}

func TestAStopDoesNotFollowAGameThatOthersKeepPlaying(t *testing.T) {
	onRig(t, func(_ *testing.T, r *rig) {
		var g game
		r.paint(board, g.move(miss))
		// Another process makes and paints this move.
		time.AfterFunc(time.Second, func() { g.move(miss) })
		r.want("0s update v1 miss", "1.5s edit original to v2 miss")
	})
}
