package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/language"
)

// outcome is what a player was told about their guess.
type outcome int

const (
	// unanswered: no answer came in time, or the bot could not tell whether the guess counted.
	unanswered outcome = iota
	played
	// refused: the rules did not take it, as when its board has ended.
	refused
	// declined: the bot did not get to it.
	declined
)

func outcomeOf(answer *fakediscord.Message) outcome {
	says := func(id string) bool { return strings.Contains(answer.Text(), language.English().Say(id)) }
	switch {
	case says("trouble.uncertain"):
		return unanswered
	// A refusal comes with a board too.
	case says("guess.date_passed"), says("guess.over"), says("guess.free"):
		return refused
	case len(answer.Embeds) > 0 && strings.Contains(answer.Embeds[0].Title, wordleBoard):
		return played
	}
	return declined
}

// agreesWith reports whether a guess with this outcome may be stored that many times.
func (o outcome) agreesWith(timesStored int) bool {
	switch o {
	case unanswered:
		return timesStored <= 1
	case played:
		return timesStored == 1
	default:
		return timesStored == 0
	}
}

// timedGuess is a guess that is sent at a set time, whatever became of those before it.
type timedGuess struct {
	player  int
	word    string
	outcome outcome
	// waited runs from when the guess was due to be sent, so that a generator that
	// falls behind hides nothing.
	waited time.Duration
}

func (s *subject) sendGuess(ctx context.Context, g *timedGuess, due time.Time) {
	interaction := s.guess(g.player, g.word)
	late := time.Since(due)
	if answer, err := interaction.Wait(ctx); err == nil && answer.Message != nil {
		g.outcome, g.waited = outcomeOf(answer.Message), late+answer.Latency
	}
}

func tally(guesses []*timedGuess) string {
	counts := map[outcome]int{}
	var waits []time.Duration
	for _, g := range guesses {
		if counts[g.outcome]++; g.outcome != unanswered {
			waits = append(waits, g.waited)
		}
	}
	text := fmt.Sprintf("%d played, %d refused by the rules, %d told to try again, %d not within 3 s", counts[played], counts[refused], counts[declined], counts[unanswered])
	if len(waits) == 0 {
		return text
	}
	return fmt.Sprintf("%s; of those answered, p50 %s, p99 %s, longest %s", text, milliseconds(median(waits)), milliseconds(percentile(waits, 99)), milliseconds(slices.Max(waits)))
}
