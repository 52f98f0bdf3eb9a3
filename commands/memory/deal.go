package memory

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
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

func suggestThemes(ctx context.Context, r *chat.Request, typed string) []discord.Choice {
	themes, _ := allThemes(ctx, r)
	return chat.Holding(themes, typed)
}

// askedDeal shuffles a table as the options ask.
func askedDeal(ctx context.Context, r *chat.Request) (memory.Deal, error) {
	size, _ := memory.SizeNamed(cmp.Or(r.Option("size"), memory.Medium.String()))
	typed, err := chosenTheme(ctx, r)
	if err != nil {
		return memory.Deal{}, err
	}
	if typed = cmp.Or(typed, r.Themes.Default); r.Themes.ByName[typed] != nil {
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

// The answers to the question whether a game under way may end. Private is for the board that follows.
type (
	resumeAnswer struct {
		Private bool `arg:"omitzero"`
	}
	dealAnswer struct {
		GiveUp ids.Action
		Size   memory.Size
		// Theme is the handle of a theme or a deck.
		Theme   uint64
		Private bool `arg:"omitzero"`
	}
	restartAnswer struct {
		Button memory.Button
		Post   ids.Message
	}
)

func playMemory(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	deal, err := askedDeal(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	private, chosen := discord.Option[bool](r.In, "private")
	wish := memory.Wish{Private: private, Public: chosen && !private}
	if r.Option("size") == "" && r.Option("theme") == "" {
		wish.Resume = memory.Sizes()
	}
	return bringUp(ctx, r, deal, wish, false)
}

// dealUnless returns the handler of a button that deals a medium game, unless the player
// has an unfinished one of those sizes.
func dealUnless(sizes ...memory.Size) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		return bringUp(ctx, r, plainDeal(r), memory.Wish{Resume: sizes}, false)
	}
}

func resumeGame(ctx context.Context, r *chat.Request, answer resumeAnswer) (chat.Reply, error) {
	return bringUp(ctx, r, plainDeal(r), memory.Wish{Resume: memory.Sizes(), Private: answer.Private}, true)
}

func confirmDeal(ctx context.Context, r *chat.Request, answer dealAnswer) (chat.Reply, error) {
	size := min(answer.Size, memory.Huge)
	if size.String() == "" {
		return chat.Reply{}, chat.ErrUnknown
	}
	deal, err := dealByHandle(ctx, r, size, answer.Theme)
	if err != nil {
		return chat.Reply{}, err
	}
	return bringUp(ctx, r, deal, memory.Wish{GiveUp: answer.GiveUp, Private: answer.Private}, true)
}

// bringUp puts a game in a new message, or asks first if that would end one under way.
// answers says that the request answers that question, which it then closes.
func bringUp(
	ctx context.Context, r *chat.Request, deal memory.Deal, wish memory.Wish, answers bool,
) (chat.Reply, error) {
	game, err := r.Store.StartSolo(ctx, r.Action, deal, wish)
	switch {
	case errors.Is(err, memory.ErrDoubled):
		return chat.Acknowledge().Refusing(), nil
	case errors.Is(err, memory.ErrUnderWay):
		keep := toResumeGame.ID(resumeAnswer{wish.Private})
		confirm := toConfirmDeal.ID(dealAnswer{
			game.Deal, deal.Table.Size(), view.Handle(deal.Look.Theme), wish.Private,
		})
		return askStartOver(r, game.Solo, chat.OverCancel, keep, confirm).Refusing(), nil
	case err != nil:
		return chat.Reply{}, err
	}
	board := paintSolo(r, discord.Send, game, r.Action.ID)
	switch {
	case !answers:
		return board, nil
	case game.Deal == r.Action.ID:
		return r.Settle("memory.dealt", board, 0), nil
	}
	return r.Settle("memory.resumed", board, 0), nil
}

func confirmRestart(ctx context.Context, r *chat.Request, answer restartAnswer) (chat.Reply, error) {
	switch game, err := r.Store.Restart(ctx, r.Action, answer.Button, true); {
	case errors.Is(err, memory.ErrMoved), errors.Is(err, memory.ErrExpired),
		errors.Is(err, memory.ErrStale) && game.Table.Begun():
		return r.Close("question.outdated").Refusing(), nil
	// A stale deal has given way to new cards already, as by the first half of a double click.
	case err == nil, errors.Is(err, memory.ErrStale):
		return r.Settle("memory.dealt", paintSolo(r, discord.Update, game, answer.Button.Message), answer.Post), nil
	default:
		return chat.Reply{}, err
	}
}

// askRestart asks whether to deal game anew: in its post, or in a new one if that is private or out of the bot's reach.
func askRestart(r *chat.Request, game memory.Solo, button memory.Button) chat.Reply {
	confirm := toConfirmRestart.ID(restartAnswer{button, r.PressedPost()})
	if r.PressedPost() == 0 || game.Private {
		confirm = toConfirmDeal.ID(dealAnswer{game.Deal, game.Table.Size(), view.Handle(game.Look.Theme), game.Private})
	}
	return askStartOver(r, game, chat.KeepFirst, route.Dismiss.ID(), confirm)
}

func askStartOver(r *chat.Request, game memory.Solo, layout chat.Layout, keep, confirm string) chat.Reply {
	atStake := r.Count("question.memory", game.Table.Size().Pairs(), "Found", r.Number(game.Table.Found()))
	return r.AskToGiveUp(atStake, layout, keep, "button.start_over", confirm)
}
