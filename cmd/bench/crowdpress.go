package main

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/control"
)

// crowd is the members of a channel of their own, around one public board.
type crowd struct {
	subject *subject
	game    crowdGame
	ref     together.Ref
	board   *fakediscord.Message
	members []*fakediscord.Client

	mu        sync.Mutex
	presses   []crowdPress
	conflicts int
}

type crowdPress struct {
	*fakediscord.Interaction
	// late is how long after it was due the press was sent.
	late time.Duration
}

// gather has the player numbered host post a game for the next size players.
func (s *subject) gather(ctx context.Context, game crowdGame, host, size int) (*crowd, error) {
	channel := s.discord.AddChannel(fakediscord.Guild{ID: s.channel.GuildID}, "crowd-"+strconv.Itoa(host))
	answer, err := s.ask(ctx, game.title, func() *fakediscord.Interaction { return s.playerIn(channel, host).Command(game.command) })
	if err != nil {
		return nil, err
	}
	c := &crowd{subject: s, game: game, board: answer.Message}
	for n := range size {
		c.members = append(c.members, s.playerIn(channel, host+1+n))
	}
	_, args := control.Parse(c.board.Buttons()[0].CustomID)
	c.ref = together.Ref{Channel: ids.Parse[ids.Channel](channel.ID), ID: ids.Action(args[0])}
	return c, nil
}

// pressButton has member n press a button of the board as it was posted.
func (c *crowd) pressButton(n, button int) *fakediscord.Interaction {
	return c.members[n].Press(c.board, c.board.Buttons()[button].CustomID)
}

// pressAtOnce makes every member's move in the same instant. It counts conflicts until
// aftermath has passed since the last answer, for the work that the moves leave behind.
func (c *crowd) pressAtOnce(ctx context.Context, aftermath time.Duration) error {
	moves := make([]*fakediscord.Interaction, len(c.members))
	err := forEach(ctx, 0, len(moves), func(ctx context.Context, n int) (err error) {
		moves[n], err = c.game.move(ctx, c, n)
		return err
	})
	if err != nil {
		return err
	}
	before, err := c.subject.conflicts(ctx)
	if err != nil {
		return err
	}
	due := time.Now()
	err = forEach(ctx, 0, len(moves), func(ctx context.Context, n int) error {
		answer, err := c.send(ctx, moves[n], due)
		if err != nil || answer.Callback != fakediscord.CallbackUpdate || c.game.followUp == nil {
			return err
		}
		more, due := c.game.followUp(c, n), time.Now()
		return forEach(ctx, 0, len(more), func(ctx context.Context, i int) error {
			_, err := c.send(ctx, more[i], due)
			return err
		})
	})
	if err != nil {
		return err
	}
	time.Sleep(aftermath)
	after, err := c.subject.conflicts(ctx)
	c.conflicts = after - before
	return err
}

// send returns a press's first answer. Getting none in time is a figure, not an error.
func (c *crowd) send(ctx context.Context, press *fakediscord.Interaction, due time.Time) (fakediscord.Answer, error) {
	if err := press.Deliver(); err != nil {
		return fakediscord.Answer{}, err
	}
	late := time.Since(due)
	c.mu.Lock()
	c.presses = append(c.presses, crowdPress{press, late})
	c.mu.Unlock()
	answer, err := press.Wait(ctx)
	if errors.Is(err, fakediscord.ErrNoAnswer) {
		return answer, nil
	}
	return answer, err
}
