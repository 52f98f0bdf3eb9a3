package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tilebot/internal/discord"
	"tilebot/internal/fakediscord"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/cards"
)

// crowdGame says how a crowd plays a public game, and what must hold afterwards.
type crowdGame struct {
	name, command string
	// title is in the board, and refusal in what those are told who come too late.
	title, refusal string
	// extent words the figure that the rules bound.
	extent string
	// move returns member n's move, not yet sent.
	move func(ctx context.Context, c *crowd, n int) (*fakediscord.Interaction, error)
	// followUp, if set, returns what member n presses on seeing that their move counted.
	followUp func(c *crowd, n int) []*fakediscord.Interaction
	// inspect reads the game, and returns an error if it breaks its bound.
	inspect func(context.Context, *state.Store, *crowd) (storedGame, error)
}

type storedGame struct {
	moves, extent int
	movers        []together.Member
}

var crowdGames = []crowdGame{
	{
		name: "party", command: "memory party", title: "Memory party", refusal: "has the move", extent: "unmatched cards shown at most",
		move: turnCard, followUp: turnTwoMore, inspect: inspectParty,
	},
	{
		name: "co-op", command: "wordle coop", title: "Co-op Wordle", refusal: "ended before your guess", extent: "rows stored",
		move: typeGuess, inspect: inspectCoop,
	},
	{
		name: "race", command: "wordle race", title: "Wordle race", refusal: "race is full", extent: "racers stored",
		move: joinRace, inspect: inspectRace,
	},
}

func (c *crowd) pressCard(n, card int) *fakediscord.Interaction {
	return c.pressButton(n, card%len(cardsOf(c.board)))
}

// cardsOf leaves out the control that follows the cards.
func cardsOf(board *fakediscord.Message) []fakediscord.Component {
	buttons := board.Buttons()
	return buttons[:len(buttons)-1]
}

func turnCard(_ context.Context, c *crowd, n int) (*fakediscord.Interaction, error) {
	return c.pressCard(n, n), nil
}

// turnTwoMore tries for a third card, which only whoever holds the move could turn.
func turnTwoMore(c *crowd, n int) []*fakediscord.Interaction {
	return []*fakediscord.Interaction{c.pressCard(n, n+1), c.pressCard(n, n+2)}
}

func inspectParty(ctx context.Context, store *state.Store, c *crowd) (storedGame, error) {
	party, err := cards.Parties.Game(ctx, store.Games, c.ref)
	if err != nil {
		return storedGame{}, err
	}
	stored := storedGame{moves: 2 * party.Table.Moves, movers: party.Members}
	if party.Table.First != memory.None {
		stored.moves++
	}
	for _, version := range c.board.Versions() {
		stored.extent = max(stored.extent, unmatchedCards(version))
	}
	switch {
	case stored.extent == 0:
		return stored, errors.New("no card was ever shown")
	case stored.extent > 2:
		return stored, fmt.Errorf("%d unmatched cards were shown at once", stored.extent)
	}
	return stored, nil
}

func unmatchedCards(board *fakediscord.Message) (up int) {
	for _, card := range cardsOf(board) {
		if card.Emoji != nil && card.Style != int(discord.Green) {
			up++
		}
	}
	return up
}

// wrongWords are valid guesses that never end a game early.
var wrongWords = sync.OnceValue(func() []string {
	english := language.English()
	return slices.DeleteFunc(slices.Clone(english.Guesses(5)), func(word string) bool { return english.IsAnswer(word) || english.Blocked(word) })
})

func typeGuess(ctx context.Context, c *crowd, n int) (*fakediscord.Interaction, error) {
	c.subject.turns <- struct{}{}
	defer func() { <-c.subject.turns }()
	answer, err := c.pressButton(n, 0).Wait(ctx)
	if err != nil {
		return nil, err
	}
	if answer.Modal == nil {
		return nil, fmt.Errorf("an answer of type %d has no text box", answer.Callback)
	}
	word := wrongWords()[n%len(wrongWords())]
	return c.members[n].Submit(answer.Modal, map[string]string{answer.Modal.Inputs()[0].CustomID: word}), nil
}

func inspectCoop(ctx context.Context, store *state.Store, c *crowd) (storedGame, error) {
	coop, err := boards.Coops.Game(ctx, store.Games, c.ref)
	if err != nil {
		return storedGame{}, err
	}
	rows := len(coop.Game.Guesses)
	if rows != wordle.CoopRows {
		return storedGame{}, fmt.Errorf("%d rows are stored, not %d", rows, wordle.CoopRows)
	}
	return storedGame{moves: rows, extent: rows, movers: coop.Members}, nil
}

func joinRace(_ context.Context, c *crowd, n int) (*fakediscord.Interaction, error) {
	return c.pressButton(n, 0), nil
}

func inspectRace(ctx context.Context, store *state.Store, c *crowd) (storedGame, error) {
	race, err := boards.Races.Game(ctx, store.Games, c.ref)
	if err != nil {
		return storedGame{}, err
	}
	racers := len(race.Members)
	if racers != wordle.MostRacers {
		return storedGame{}, fmt.Errorf("%d racers are stored, not %d", racers, wordle.MostRacers)
	}
	joined := race.Members[1:] // The first is the host.
	return storedGame{moves: len(joined), extent: racers, movers: joined}, nil
}
