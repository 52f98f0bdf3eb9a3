package main

import (
	"context"
	"fmt"
	"strings"

	"tilebot/internal/fakediscord"
	"tilebot/state"
)

// audit returns a crowd's figures, or an error if the store or the board breaks a
// rule, or differs from what the members were told. The bot must have stopped.
func (c *crowd) audit(ctx context.Context, store *state.Store) (crowdFigures, error) {
	stored, err := c.game.inspect(ctx, store, c)
	if err != nil {
		return crowdFigures{}, err
	}
	f := crowdFigures{presses: len(c.presses), counted: stored.moves, conflicts: c.conflicts, extent: stored.extent}
	seated := map[string]bool{}
	for _, member := range stored.movers {
		seated[member.ID.Text()] = true
	}
	shown := 0
	for _, press := range c.presses {
		answer := press.Answer()
		told, err := c.game.outcomeOf(answer)
		switch {
		case err != nil:
			return f, err
		case told == unanswered:
			f.unanswered++
			continue
		case told == played && !seated[press.User.ID]:
			return f, fmt.Errorf("the move of member %s was shown, and is not stored", press.User.ID)
		case told == played:
			shown++
		}
		f.slowest = max(f.slowest, press.late+answer.Latency)
	}
	// A press that got no answer in time may have counted.
	if stored.moves < shown || stored.moves > shown+f.unanswered {
		return f, fmt.Errorf("%d moves were shown, and %d are stored", shown, stored.moves)
	}
	return f, nil
}

// outcomeOf reads what a member was told, at once or after a deferral.
func (g crowdGame) outcomeOf(answer fakediscord.Answer) (outcome, error) {
	notice := answer.Message
	if len(answer.Followups) > 0 {
		notice = answer.Followups[0]
	}
	switch {
	case answer.Callback == 0:
		return unanswered, nil
	case answer.Callback == fakediscord.CallbackUpdate, len(answer.Edits) > 0:
		return played, nil
	case notice == nil: // as while a miss shows
		return declined, nil
	case notice.Ephemeral() && strings.Contains(notice.Text(), g.refusal):
		return declined, nil
	}
	return declined, fmt.Errorf("an answer is neither the board nor a private %q: %s", g.refusal, notice.Text())
}
