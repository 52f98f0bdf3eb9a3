package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/together"
	"tilebot/internal/testkit/control"
	"tilebot/state/cards"
)

// burstSize is how many cards are pressed at once.
const burstSize = 6

// burstReport says what came of pressing cards at once. It names them as they
// were labelled before.
type burstReport struct {
	// Message is the ID of the board.
	Message string   `json:"message"`
	Pressed []string `json:"pressed"`
	// Changed has those that looked different in any later version.
	Changed []string `json:"changed"`
}

// pressAtOnce sends all the presses before the bot has answered any.
func (s *stage) pressAtOnce(ctx context.Context, c *fakediscord.Client, _ struct{}) (burstReport, error) {
	board, err := s.ownBoard(ctx, c)
	if err != nil {
		return burstReport{}, err
	}
	places := burstTargets(board)
	if places == nil {
		return burstReport{}, errors.New("your latest board has fewer than six cards left; run /memory play for a new one")
	}
	buttons := board.Buttons()
	var presses []*fakediscord.Interaction
	for _, place := range places {
		presses = append(presses, c.Press(board, buttons[place].CustomID))
	}
	if err := s.discord.Deliver(presses...); err != nil {
		return burstReport{}, err
	}
	for _, press := range presses {
		if _, err := press.Wait(ctx); err != nil {
			return burstReport{}, err
		}
	}
	report := burstReport{Message: board.ID, Changed: []string{}}
	later := board.Versions()[board.Version:]
	for _, place := range places {
		name := caption(buttons[place])
		report.Pressed = append(report.Pressed, name)
		if slices.ContainsFunc(later, func(m *fakediscord.Message) bool {
			now := m.Buttons()
			return place >= len(now) || caption(now[place]) != name
		}) {
			report.Changed = append(report.Changed, name)
		}
	}
	return report, nil
}

func caption(button fakediscord.Component) string { return cmp.Or(button.Label, button.EmojiName()) }

// ownBoard finds the latest memory board on which it is the user's turn, or a party that goes on.
func (s *stage) ownBoard(ctx context.Context, c *fakediscord.Client) (*fakediscord.Message, error) {
	for _, m := range slices.Backward(c.Messages()) {
		buttons := m.Buttons()
		first := slices.IndexFunc(buttons, isCard)
		if first < 0 {
			continue
		}
		if route, _ := control.Parse(buttons[first].CustomID); route == control.FlipParty {
			if up, down := cardsInPlay(m); len(up)+len(down) > 0 {
				return m, nil
			}
			continue
		}
		player, err := s.playerOf(ctx, buttons[first])
		if err != nil {
			return nil, err
		}
		if strconv.FormatUint(player, 10) == c.User.ID {
			return m, nil
		}
	}
	return nil, fmt.Errorf("%s has no cards to press; run /memory play or /memory party first, or wait for your turn in a duel", c.User.Username)
}

func isCard(button fakediscord.Component) bool {
	route, _ := control.Parse(button.CustomID)
	return route == control.Flip || route == control.FlipDaily || route == control.FlipDuel || route == control.FlipParty
}

// playerOf returns who may turn a card of a solo game or a duel now, or zero in a duel that is over.
func (s *stage) playerOf(ctx context.Context, card fakediscord.Component) (uint64, error) {
	route, args := control.Parse(card.CustomID)
	if route != control.FlipDuel {
		return args[0], nil
	}
	duel, err := cards.Duels.Game(ctx, s.bot.Store().Games, together.Ref{ID: ids.Action(args[0])})
	if err != nil || duel.Decided() {
		return 0, err
	}
	return uint64(duel.Players[duel.Mover()].ID), nil
}

// burstTargets picks the places of enabled cards at random. It returns nil if there are too few.
func burstTargets(board *fakediscord.Message) []int {
	buttons := board.Buttons()
	places := slices.DeleteFunc(rand.Perm(len(buttons)), func(place int) bool { return buttons[place].Disabled || !isCard(buttons[place]) })
	if len(places) < burstSize {
		return nil
	}
	return slices.Sorted(slices.Values(places[:burstSize]))
}
