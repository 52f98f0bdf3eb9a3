package chat

import (
	"context"
	"slices"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/cards"
	"tilebot/state/libraries"
	"tilebot/state/servers"
)

// LibraryOf returns a server's library as it stands today.
func (r *Request) LibraryOf(stored libraries.Library, server servers.Server) view.Library {
	return view.Library{
		Words: stored.Words, Revision: stored.Revision, Fixed: server.InPlay, DaysOff: server.DaysOff,
		Today: calendar.DateOf(r.Action.At, server.Zone), IsDefault: server.Puzzle == wordle.ServerWords,
	}
}

// DeckChoices returns the names of the server's decks.
func (r *Request) DeckChoices(ctx context.Context) (choices []discord.Choice, _ error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	for _, deck := range decks {
		choices = append(choices, discord.Choice{Name: deck.Name, Value: deck.Name})
	}
	return choices, err
}

// Holding returns the choices that have typed in their name.
func Holding(choices []discord.Choice, typed string) []discord.Choice {
	return slices.DeleteFunc(slices.Clone(choices), func(choice discord.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.Name), strings.ToLower(strings.TrimSpace(typed)))
	})
}

// DeckByHandle returns the server's deck that a control names.
func (r *Request) DeckByHandle(ctx context.Context, handle uint64) (cards.Deck, error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	if err != nil {
		return cards.Deck{}, err
	}
	i := slices.IndexFunc(decks, func(deck memory.Listing) bool { return view.Handle(deck.Name) == handle })
	if i < 0 {
		return cards.Deck{}, cards.ErrNoSuchDeck
	}
	return r.Store.Deck(ctx, r.Action.Server, decks[i].Name)
}
