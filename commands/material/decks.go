package material

import (
	"cmp"
	"context"
	"errors"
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
			chat.Suggested("deck", "option.deck", suggestDecks)),
	},
	Controls: []chat.Control{
		chat.OnPlain(toShowDecks, "decks", showDecks),
		chat.OnPlain(toPickDeck, "decks", pickDeck),
		chat.On(toExportDeck, "decks", onDeck(exportDeck)),
		chat.On(toAskRemoveDeck, "decks", onDeck(askRemoveDeck)),
		chat.On(toRemoveDeck, "decks", removeDeck),
	},
	Refusals: []chat.Refusal{chat.Is(cards.ErrNoSuchDeck, "decks.gone")},
}

// seenDeck is the revision of a deck that an admin has agreed to lose.
type seenDeck struct {
	Handle   uint64
	Revision int64
}

func suggestDecks(ctx context.Context, r *chat.Request, typed string) []discord.Choice {
	decks, _ := r.DeckChoices(ctx)
	return chat.Holding(decks, typed)
}

func showDecks(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return listDecks(ctx, r, "")
}

// listDecks answers with the server's decks under a notice.
func listDecks(ctx context.Context, r *chat.Request, notice string) (chat.Reply, error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	return deckList(r, decks, notice), err
}

func deckList(r *chat.Request, decks []memory.Listing, notice string) chat.Reply {
	embed := discord.Embed{Title: r.Say("decks.title"), Color: view.Blurple, Description: r.Say("decks.none")}
	buttons := view.Row(r.LinkButton("button.setup", route.Setup), r.LinkButton("button.import", toUploadDeck))
	if len(decks) == 0 {
		return r.Show(view.Panel(notice, embed, buttons))
	}
	lines, pick := "", r.Menu("decks.pick", toPickDeck.ID())
	for _, deck := range decks {
		lines = view.Lines(lines, deckLine(r.View, deck.Name, deck.Pairs))
		pick.Options = append(pick.Options, option(deck.Name, view.Handle(deck.Name)))
	}
	embed.Description = view.Paragraphs(lines, view.When(notice == "", view.Small(r.Say("decks.how"))))
	return r.Show(view.Panel(notice, embed, view.Row(pick), buttons))
}

func deckLine(v view.View, name string, pairs int) string {
	return view.Dotted("**"+view.Isolated(view.Escape(name))+"**", v.Count("unit.pairs", pairs))
}

// deckSample names a deck, and lists the first of its pairs.
func deckSample(v view.View, deck memory.Deck, room int) string {
	pairs := view.Each(deck.Pairs, func(pair memory.Pair) string {
		return "• " + view.FaceText(pair[0]) + " ↔ " + view.FaceText(pair[1])
	})
	return view.Lines(deckLine(v, deck.Name, len(pairs)), v.FitLines(pairs, room))
}

// onDeck returns the handler of a control about a deck. If that has gone, it lists those that are left.
func onDeck(
	reply func(*chat.Request, cards.Deck) chat.Reply,
) func(context.Context, *chat.Request, uint64) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, handle uint64) (chat.Reply, error) {
		deck, err := r.DeckByHandle(ctx, handle)
		if errors.Is(err, cards.ErrNoSuchDeck) {
			listed, err := listDecks(ctx, r, r.Say("decks.gone"))
			return listed.Refusing(), err
		}
		return reply(r, deck), err
	}
}

func pickDeck(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return onDeck(showDeck)(ctx, r, r.Picked())
}

func showDeck(r *chat.Request, deck cards.Deck) chat.Reply {
	return chat.Update(view.Embedded(discord.Embed{
		Title: r.Say("decks.title"), Color: view.Blurple, Description: deckSample(r.View, deck.Deck, 300),
	}, view.Row(
		r.Button(discord.Grey, "button.back", toShowDecks.ID()),
		exportButton(r.View, deck.Name),
		r.Button(discord.Red, "button.remove", toAskRemoveDeck.ID(view.Handle(deck.Name))),
	)))
}

func exportButton(v view.View, deck string) discord.Component {
	return v.Button(discord.Grey, "button.export", toExportDeck.ID(view.Handle(deck)))
}

func askRemoveDeck(r *chat.Request, deck cards.Deck) chat.Reply {
	seen := seenDeck{view.Handle(deck.Name), deck.Revision}
	answers := chat.Confirm{
		Keep:    r.Button(discord.Grey, "button.keep_deck", toShowDecks.ID()),
		Destroy: r.Button(discord.Red, "button.remove_deck", toRemoveDeck.ID(seen)),
		Other:   exportButton(r.View, deck.Name), Layout: chat.OverCancel,
	}
	return chat.Update(view.Embedded(discord.Embed{
		Title: r.Say("decks.remove_title"), Color: view.Amber,
		Description: view.Lines(deckLine(r.View, deck.Name, len(deck.Pairs)), r.Say("decks.remove")),
	}, answers.Rows(r.View)...))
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

func exportDeckByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	decks, err := r.Store.Decks(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	name, given := discord.Option[string](r.In, "deck")
	switch {
	case len(decks) == 0:
		return deckList(r, nil, r.Say("library.export_empty")).Refusing(), nil
	case !given && len(decks) > 1:
		return deckList(r, decks, r.Say("decks.which")), nil
	case !given:
		name = decks[0].Name
	}
	deck, err := r.Store.Deck(ctx, r.Action.Server, wordfile.Line(name))
	if errors.Is(err, cards.ErrNoSuchDeck) {
		err = r.BadChoice("deck")
	}
	return exportDeck(r, deck), err
}

// exportDeck hands an admin a deck as a file that imports unchanged.
func exportDeck(r *chat.Request, deck cards.Deck) chat.Reply {
	name := strings.FieldsFunc(deck.Name, func(r rune) bool {
		return r != '-' && !unicode.In(r, unicode.L, unicode.M, unicode.N)
	})
	message := view.Notice(view.Lines(deckLine(r.View, deck.Name, len(deck.Pairs)), r.Say("decks.export")))
	message.Files = []discord.File{{
		Name: cmp.Or(strings.Join(name, "_"), "deck") + ".csv", Description: r.Say("decks.export_file"),
		Data: wordfile.WritePairs(deck.Pairs),
	}}
	return chat.Send(message)
}
