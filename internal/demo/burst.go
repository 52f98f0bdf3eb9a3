package demo

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"tilebot/internal/fakediscord"
)

// burstSize is how many buttons are pressed at once.
const burstSize = 6

// burstReport says what came of pressing buttons at once. It names them as they
// were labelled before.
type burstReport struct {
	Pressed []string `json:"pressed"`
	// Changed has those that looked different in any later version.
	Changed []string `json:"changed"`
}

// pressAtOnce sends all the presses before the bot has answered any.
func (s *stage) pressAtOnce(ctx context.Context, c *fakediscord.Client, _ struct{}) (burstReport, error) {
	board, places, err := burstTargets(c.Messages())
	if err != nil {
		return burstReport{}, err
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
	report := burstReport{Changed: []string{}}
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

// burstTargets finds the latest message with many buttons, and picks enabled ones
// at random. The last button is spared, since it may restart or resign.
func burstTargets(messages []*fakediscord.Message) (*fakediscord.Message, []int, error) {
	for _, m := range slices.Backward(messages) {
		buttons := m.Buttons()
		if len(buttons) <= burstSize {
			continue
		}
		places := slices.DeleteFunc(rand.Perm(len(buttons)-1), func(place int) bool { return buttons[place].Disabled })
		if len(places) < burstSize {
			return nil, nil, errors.New("the latest board has too few cards left; deal a new one")
		}
		return m, slices.Sorted(slices.Values(places[:burstSize])), nil
	}
	return nil, nil, errors.New("there are no cards to press yet; run /memory play first")
}
