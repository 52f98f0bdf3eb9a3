package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state"
)

// deal shuffles a table as the options ask, and reports whether there were any.
func (r *request) deal(ctx context.Context) (deal state.Deal, asked bool, err error) {
	sizeName, sizeGiven := discord.Option[string](r.in, "size")
	typed, themeGiven := discord.Option[string](r.in, "theme")
	size, known := memory.SizeNamed(cmp.Or(sizeName, memory.Medium.String()))
	if !known {
		return deal, false, r.badChoice("size")
	}
	if theme := cmp.Or(typed, r.themes.Default); r.themes.ByName[theme] != nil {
		return state.NewDeal(size, theme, nil), sizeGiven || themeGiven, nil
	}
	// A deck comes before a theme's label, which it may share in some language.
	deck, err := r.store.Deck(ctx, r.action.Server, wordfile.Line(typed))
	switch theme, labelled := r.themeLabelled(typed); {
	case errors.Is(err, state.ErrNoSuchDeck) && labelled:
		return state.NewDeal(size, theme, nil), true, nil
	case errors.Is(err, state.ErrNoSuchDeck):
		return deal, false, r.badChoice("theme")
	case err != nil:
		return deal, false, err
	case !sizeGiven && !deck.Deals(size):
		size = memory.Small
	}
	deal, err = r.dealFrom(size, deck.Deck)
	return deal, true, err
}

func (r *request) dealFrom(size memory.Size, deck memory.Deck) (state.Deal, error) {
	if !deck.Deals(size) {
		return state.Deal{}, mistake(r.view.Count("decks.too_small", len(deck.Pairs), "Name", view.Escape(deck.Name), "Needed", strconv.Itoa(size.Pairs())))
	}
	return state.DealFrom(size, deck, nil), nil
}

// themeLabelled returns the built-in or host's theme that has that label or value, in any case.
func (r *request) themeLabelled(typed string) (string, bool) {
	for _, choice := range r.themeChoices() {
		if typed = strings.TrimSpace(typed); strings.EqualFold(choice.Name, typed) || strings.EqualFold(choice.Value, typed) {
			return choice.Value, true
		}
	}
	return "", false
}

func (r *request) themeChoices() []discord.Choice {
	return r.voices[r.view.Language.Code()]().themeChoices
}

// suggestThemes puts decks first, since a host's themes can fill the list.
func suggestThemes(ctx context.Context, r *request, typed string) []discord.Choice {
	return append(suggestDecks(ctx, r, typed), holding(r.themeChoices(), typed)...)
}

// holding returns the choices that have typed in their name.
func holding(choices []discord.Choice, typed string) []discord.Choice {
	return slices.DeleteFunc(slices.Clone(choices), func(choice discord.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.Name), strings.ToLower(strings.TrimSpace(typed)))
	})
}

func (r *request) plainDeal() state.Deal { return state.NewDeal(memory.Medium, r.themes.Default, nil) }

func playMemory(ctx context.Context, r *request) (Reply, error) {
	deal, asked, err := r.deal(ctx)
	if err != nil {
		return Reply{}, err
	}
	private, chosen := discord.Option[bool](r.in, "private")
	wish := memory.Wish{Private: private, Public: chosen && !private}
	if !asked {
		wish.Resume = memory.Sizes()
	}
	return r.bringUp(ctx, deal, wish, false)
}

// dealUnless returns the handler of a button that deals a medium game, unless the player
// has an unfinished one of those sizes.
func dealUnless(sizes ...memory.Size) func(context.Context, *request) (Reply, error) {
	return func(ctx context.Context, r *request) (Reply, error) {
		return r.bringUp(ctx, r.plainDeal(), memory.Wish{Resume: sizes}, false)
	}
}

func resumeGame(ctx context.Context, r *request) (Reply, error) {
	return r.bringUp(ctx, r.plainDeal(), memory.Wish{Resume: memory.Sizes(), Private: r.args[0] != 0}, true)
}

func confirmDeal(ctx context.Context, r *request) (Reply, error) {
	size := memory.Size(min(r.args[1], uint64(memory.Huge)))
	if size.String() == "" {
		return Reply{}, errUnknown
	}
	deal, err := r.dealByHandle(ctx, size, r.args[2])
	if err != nil {
		return Reply{}, err
	}
	return r.bringUp(ctx, deal, memory.Wish{GiveUp: r.args[0], Private: r.args[3] != 0}, true)
}

// dealByHandle deals the theme or deck that a button names. That may be the deck of the
// player's game, which the server need not have any more.
func (r *request) dealByHandle(ctx context.Context, size memory.Size, handle uint64) (state.Deal, error) {
	theme := r.themes.ByHandle(handle)
	if view.Handle(theme) == handle {
		return state.NewDeal(size, theme, nil), nil
	}
	game, err := r.store.Solo(ctx, r.action.Player, false)
	if err != nil {
		return state.Deal{}, err
	}
	if view.Handle(game.Look.Theme) == handle && game.Table.Size() == size {
		return r.store.DealAgain(ctx, r.action.Server, size, game.Look, nil)
	}
	switch deck, err := r.deckByHandle(ctx, handle); {
	case errors.Is(err, state.ErrNoSuchDeck):
		return state.Deal{}, r.mistake("memory.theme_gone")
	case err != nil:
		return state.Deal{}, err
	default:
		return r.dealFrom(size, deck.Deck)
	}
}

// bringUp puts a game in a new message, or asks first if that would end one under way.
// answers says that the request answers that question, which it then closes.
func (r *request) bringUp(ctx context.Context, deal state.Deal, wish memory.Wish, answers bool) (Reply, error) {
	game, err := r.store.RequestSolo(ctx, r.action, deal, wish)
	switch {
	case errors.Is(err, memory.ErrDoubled):
		return acknowledge().refusing(), nil
	case errors.Is(err, memory.ErrUnderWay):
		return send(r.view.AskNewDeal(game.Solo, deal.Table.Size(), deal.Look.Theme, wish.Private)).refusing(), nil
	case err != nil:
		return Reply{}, err
	}
	board := r.paintSolo(discord.Send, game, r.action.ID)
	switch {
	case !answers:
		return board, nil
	case game.Deal == r.action.ID:
		return r.settle(r.view.Say("memory.dealt"), board, 0), nil
	}
	return r.settle(r.view.Say("memory.resumed"), board, 0), nil
}

func playDaily(ctx context.Context, r *request) (Reply, error) {
	game, err := r.store.StartDaily(ctx, r.action, builtInThemeNames())
	if err != nil {
		return Reply{}, err
	}
	return r.paintSolo(discord.Send, game, r.action.ID), nil
}

func restart(ctx context.Context, r *request) (Reply, error) {
	return r.pressSolo(ctx, false, func(button memory.Button) (state.Solo, error) { return r.store.RequestRestart(ctx, r.action, button) })
}

func confirmRestart(ctx context.Context, r *request) (Reply, error) {
	button := memory.Button{Deal: r.args[0], Message: r.args[1]}
	switch game, err := r.store.RestartSolo(ctx, r.action, button, nil); {
	case errors.Is(err, memory.ErrMoved), errors.Is(err, memory.ErrExpired), errors.Is(err, memory.ErrStale) && game.Table.Begun():
		return update(view.Notice(r.view.Say("question.outdated"))).refusing(), nil
	// A stale deal has given way to new cards already, as by the first half of a double click.
	case err == nil, errors.Is(err, memory.ErrStale):
		return r.settle(r.view.Say("memory.dealt"), r.paintSolo(discord.Update, game, button.Message), r.args[2]), nil
	default:
		return Reply{}, err
	}
}
