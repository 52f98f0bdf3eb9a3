package material

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/cards"
)

// Those with a number have a deck's handle, as do the values of toPickDeck.
const (
	toShowDecks     route.Plain          = "kp"
	toPickDeck      route.Plain          = "kw"
	toExportDeck    route.With[uint64]   = "ke"
	toAskRemoveDeck route.With[uint64]   = "ka"
	toRemoveDeck    route.With[seenDeck] = "kx"
)

var deckPanel = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("memory-admin decks", "command.decks", showDecks, chat.Admin),
		chat.Slash("memory-admin export", "command.export_deck", exportDeckByCommand, chat.Admin,
			chat.Suggested("deck", "option.deck", chat.SuggestDecks)),
	},
	Controls: []chat.Control{
		chat.OnPlain(toShowDecks, "decks", showDecks),
		chat.OnPlain(toPickDeck, "decks", pickDeck),
		chat.On(toExportDeck, "decks", exportDeckByButton),
		chat.On(toAskRemoveDeck, "decks", askRemoveDeck),
		chat.On(toRemoveDeck, "decks", removeDeck),
	},
	Refusals: []chat.Refusal{chat.Is(cards.ErrNoSuchDeck, "decks.gone")},
}

// seenDeck is the revision of a deck that an admin has agreed to lose.
type seenDeck struct {
	Handle   uint64
	Revision int64
}

// listDecks answers with the server's decks under a notice.
func listDecks(ctx context.Context, r *chat.Request, notice string) (chat.Reply, error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	return r.Show(drawDecks(r.View, decks, notice)), err
}

func showDecks(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return listDecks(ctx, r, "")
}

// withDeck answers a control about a deck, or lists those that are left.
func withDeck(
	ctx context.Context, r *chat.Request, handle uint64, reply func(cards.Deck) chat.Reply,
) (chat.Reply, error) {
	deck, err := r.DeckByHandle(ctx, handle)
	switch {
	case errors.Is(err, cards.ErrNoSuchDeck):
		listed, err := listDecks(ctx, r, r.Say("decks.gone"))
		return listed.Refusing(), err
	case err != nil:
		return chat.Reply{}, err
	}
	return reply(deck), nil
}

func pickDeck(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return withDeck(ctx, r, r.Picked(), func(deck cards.Deck) chat.Reply {
		return chat.Update(drawDeck(r.View, deck.Deck))
	})
}

func askRemoveDeck(ctx context.Context, r *chat.Request, handle uint64) (chat.Reply, error) {
	return withDeck(ctx, r, handle, func(deck cards.Deck) chat.Reply {
		return chat.Update(confirmRemoveDeck(r.View, deck.Deck, deck.Revision))
	})
}

func removeDeck(ctx context.Context, r *chat.Request, seen seenDeck) (chat.Reply, error) {
	deck, err := r.DeckByHandle(ctx, seen.Handle)
	if err == nil {
		err = r.Store.RemoveDeck(ctx, r.Action, deck.Name, seen.Revision)
	}
	switch {
	case errors.Is(err, cards.ErrDeckChanged):
		reply, err := listDecks(ctx, r, r.Say("decks.changed"))
		return reply.Refusing(), err
	case err != nil && !errors.Is(err, cards.ErrNoSuchDeck):
		return chat.Reply{}, err
	}
	return listDecks(ctx, r, r.Say("decks.removed"))
}

func exportDeckByButton(ctx context.Context, r *chat.Request, handle uint64) (chat.Reply, error) {
	return withDeck(ctx, r, handle, func(deck cards.Deck) chat.Reply {
		return chat.Send(deckFile(r.View, deck.Deck))
	})
}

func exportDeckByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	name, given := discord.Option[string](r.In, "deck")
	switch {
	case len(decks) == 0:
		return chat.Send(drawDecks(r.View, nil, r.Say("library.export_empty"))).Refusing(), nil
	case !given && len(decks) > 1:
		return chat.Send(drawDecks(r.View, decks, r.Say("decks.which"))), nil
	case !given:
		name = decks[0].Name
	}
	deck, err := r.Store.Deck(ctx, r.Action.Server, wordfile.Line(name))
	if errors.Is(err, cards.ErrNoSuchDeck) {
		err = r.BadChoice("deck")
	}
	return chat.Send(deckFile(r.View, deck.Deck)), err
}

// drawDecks draws an admin's list of their server's decks.
func drawDecks(v view.View, decks []memory.Listing, notice string) discord.Message {
	embed := discord.Embed{Title: v.Say("decks.title"), Color: view.Blurple, Description: v.Say("decks.none")}
	if len(decks) == 0 {
		return view.Panel(notice, embed)
	}
	pick := v.Menu("decks.pick", toPickDeck.ID())
	for _, deck := range decks {
		pick.Options = append(
			pick.Options, discord.SelectOption{Label: deck.Name, Value: fmt.Sprint(view.Handle(deck.Name))},
		)
	}
	embed.Description = view.Paragraphs(view.Lines(view.Each(decks, func(deck memory.Listing) string {
		return deckLine(v, deck.Name, deck.Pairs)
	})...), view.When(notice == "", view.Small(v.Say("decks.how"))))
	return view.Panel(notice, embed, view.Row(pick))
}

func deckLine(v view.View, name string, pairs int) string {
	return view.Dotted("**"+view.Isolated(view.Escape(name))+"**", v.Count("unit.pairs", pairs))
}

// pairList lists the first of a deck's pairs.
func pairList(v view.View, pairs []memory.Pair, room int) string {
	return v.FitLines(view.Each(pairs, func(pair memory.Pair) string {
		return "• " + view.FaceText(pair[0]) + " ↔ " + view.FaceText(pair[1])
	}), room)
}

// drawDeck draws the panel for one deck.
func drawDeck(v view.View, deck memory.Deck) discord.Message {
	return view.Embedded(discord.Embed{
		Title: v.Say("decks.title"), Color: view.Blurple,
		Description: view.Lines(deckLine(v, deck.Name, len(deck.Pairs)), pairList(v, deck.Pairs, 300)),
	}, view.Row(
		v.Button(discord.Grey, "button.back", toShowDecks.ID()),
		v.Button(discord.Blurple, "button.export", toExportDeck.ID(view.Handle(deck.Name))),
		v.Button(discord.Red, "button.remove", toAskRemoveDeck.ID(view.Handle(deck.Name))),
	))
}

// confirmRemoveDeck asks whether to remove a deck. No button is where Remove just was.
func confirmRemoveDeck(v view.View, deck memory.Deck, revision int64) discord.Message {
	answers := chat.Confirm{
		Keep: v.Button(discord.Grey, "button.keep_deck", toShowDecks.ID()),
		Destroy: v.Button(
			discord.Red, "button.remove_deck", toRemoveDeck.ID(seenDeck{view.Handle(deck.Name), revision}),
		),
		Layout: chat.Stacked,
	}
	return view.Embedded(discord.Embed{
		Title: v.Say("decks.remove_title"), Color: view.Amber,
		Description: view.Lines(deckLine(v, deck.Name, len(deck.Pairs)), v.Say("decks.remove")),
	}, answers.Rows(v)...)
}

// deckFile hands an admin a deck as a file that imports unchanged.
func deckFile(v view.View, deck memory.Deck) discord.Message {
	name := strings.FieldsFunc(deck.Name, func(r rune) bool {
		return r != '-' && !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
	message := view.Notice(view.Lines(deckLine(v, deck.Name, len(deck.Pairs)), v.Say("decks.export")))
	message.Files = []discord.File{{
		Name: cmp.Or(strings.Join(name, "_"), "deck") + ".csv", Description: v.Say("decks.export_file"),
		Data: wordfile.WritePairs(deck.Pairs),
	}}
	return message
}
