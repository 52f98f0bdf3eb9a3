package memory

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/cards"
)

var (
	sizeOption = chat.Choose("size", "option.size",
		chat.Named("small", "choice.small"), chat.Named("medium", "choice.medium"),
		chat.Named("large", "choice.large"), chat.Named("huge", "choice.huge"))
	themeOption = chat.Suggested("theme", "option.theme", suggestThemes)
)

// suggestThemes puts decks first, since a host's themes can fill the list.
func suggestThemes(ctx context.Context, r *chat.Request, typed string) []discord.Choice {
	return append(chat.SuggestDecks(ctx, r, typed), chat.Holding(r.Themes.Choices, typed)...)
}

// askedDeal shuffles a table as the options ask.
func askedDeal(ctx context.Context, r *chat.Request) (memory.Deal, error) {
	size, _ := memory.SizeNamed(cmp.Or(r.Option("size"), memory.Medium.String()))
	typed := cmp.Or(r.Option("theme"), r.Themes.Default)
	if r.Themes.ByName[typed] != nil {
		return memory.NewDeal(size, typed, cards.Shuffler()), nil
	}
	// A deck comes before a theme's label, which it may share in some language.
	deck, err := r.Store.Deck(ctx, r.Action.Server, wordfile.Line(typed))
	switch theme, labelled := r.Themes.Labelled(typed); {
	case errors.Is(err, cards.ErrNoSuchDeck) && labelled:
		return memory.NewDeal(size, theme, cards.Shuffler()), nil
	case errors.Is(err, cards.ErrNoSuchDeck):
		return memory.Deal{}, r.BadChoice("theme")
	case err != nil:
		return memory.Deal{}, err
	case r.Option("size") == "" && !deck.Deals(size):
		size = memory.Small
	}
	return dealFrom(r, size, deck.Deck)
}

func dealFrom(r *chat.Request, size memory.Size, deck memory.Deck) (memory.Deal, error) {
	if !deck.Deals(size) {
		return memory.Deal{}, chat.Mistake(r.Count(
			"decks.too_small", len(deck.Pairs), "Name", view.Escape(deck.Name), "Needed", strconv.Itoa(size.Pairs()),
		))
	}
	return deck.Deal(size, cards.Shuffler()), nil
}

func plainDeal(r *chat.Request) memory.Deal {
	return memory.NewDeal(memory.Medium, r.Themes.Default, cards.Shuffler())
}

// dealByHandle deals the theme or deck that a button names. That may be the deck of the
// player's game, which the server need not have any more.
func dealByHandle(ctx context.Context, r *chat.Request, size memory.Size, handle uint64) (memory.Deal, error) {
	theme := r.Themes.ByHandle(handle)
	if view.Handle(theme) == handle {
		return memory.NewDeal(size, theme, cards.Shuffler()), nil
	}
	game, err := r.Store.Solo(ctx, r.Action.Player, false)
	if err != nil {
		return memory.Deal{}, err
	}
	if view.Handle(game.Look.Theme) == handle && game.Table.Size() == size {
		return r.Store.DealAgain(ctx, r.Action.Server, size, game.Look)
	}
	deck, err := r.DeckByHandle(ctx, handle)
	switch {
	case errors.Is(err, cards.ErrNoSuchDeck):
		return memory.Deal{}, r.Refuse("memory.theme_gone")
	case err != nil:
		return memory.Deal{}, err
	}
	return dealFrom(r, size, deck.Deck)
}
