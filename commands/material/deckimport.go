package material

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/wordfile"
	"tilebot/state/cards"
)

const (
	toDeckLayout route.With[columnMenu] = "kl"
	toSaveDeck   route.With[deckAnswer] = "ks"
)

var deckFiles = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("memory-admin import", "command.import_deck", previewDeck, chat.Admin|chat.FileWork,
			fileOption("option.deck_file"),
			chat.Labelled("label.deck_name", chat.Text("name", "option.deck_name", memory.LongestName))),
	},
	Controls: []chat.Control{
		chat.On(toDeckLayout, "deck import", correctDeck, chat.FileWork),
		chat.On(toSaveDeck, "deck import", saveDeck, chat.FileWork|chat.Guards),
	},
	Refusals: []chat.Refusal{chat.Is(cards.ErrTooManyDecks, "decks.full")},
}

// deckAnswer saves a file as a deck, in place of the one of its name at Revision.
type deckAnswer struct {
	Draft    ids.Action
	Layout   layoutCode
	Revision int64
	Asked    uint64
}

func previewDeck(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	name := deckName(r)
	if !discord.Visible(name) {
		return chat.Reply{}, r.Refuse("decks.nameless")
	}
	u, err := holdUpload(ctx, r, name)
	if err != nil {
		return chat.Reply{}, err
	}
	u.layout = u.table.GuessPairs()
	return u.showAsDeck(ctx, "")
}

// deckName returns the name that the admin typed, or else the file's. A theme's name would hide the deck.
func deckName(r *chat.Request) string {
	file := attachment(r).Filename
	name := cmp.Or(
		wordfile.Line(r.Option("name")),
		wordfile.Line(strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "_", " ")),
	)
	if _, taken := r.Themes.Labelled(name); taken {
		return fmt.Sprintf("%.*s 2", memory.LongestName-len(" 2"), name)
	}
	return strings.TrimSpace(fmt.Sprintf("%.*s", memory.LongestName, name))
}

func correctDeck(ctx context.Context, r *chat.Request, menu columnMenu) (chat.Reply, error) {
	u, err := heldUpload(ctx, r, menu.Draft, layoutCode(r.Picked()))
	if err != nil {
		return chat.Reply{}, err
	}
	return u.showAsDeck(ctx, "")
}

func saveDeck(ctx context.Context, r *chat.Request, answer deckAnswer) (chat.Reply, error) {
	u, err := heldUpload(ctx, r, answer.Draft, answer.Layout)
	if err != nil {
		return chat.Reply{}, err
	}
	file, _ := u.table.Pairs(u.layout) // A layout that has a problem has no button to save it.
	switch err := r.Store.SaveDeck(ctx, r.Action, memory.Deck{Name: u.deck, Pairs: file.Pairs}, answer.Revision); {
	case errors.Is(err, cards.ErrDeckChanged):
		u.asked = answer.Asked + 1
		return u.showAsDeck(ctx, r.Say("decks.changed_again"))
	case err != nil:
		return chat.Reply{}, err
	}
	return listDecks(ctx, r, r.Say("decks.saved"))
}

// showAsDeck shows how the file was read, and asks whether to save it in place of any deck of its name.
func (u upload) showAsDeck(ctx context.Context, notice string) (chat.Reply, error) {
	stored, err := u.Store.Deck(ctx, u.Action.Server, u.deck)
	if err != nil && !errors.Is(err, cards.ErrNoSuchDeck) {
		return chat.Reply{}, err
	}
	file, problem := u.table.Pairs(u.layout)
	shown := preview{problem: problem, footer: u.Say("decks.unsaved"), remarks: leftOut(u.View, file.LeftOut)}
	if len(file.Pairs) < memory.FewestPairs {
		shown.lead = u.Count("decks.too_few", len(file.Pairs))
		return u.show(shown, notice), nil
	}
	id := toSaveDeck.ID(deckAnswer{u.draft, codeOf(u.layout), stored.Revision, u.asked})
	shown.title = u.Say("decks.import_title")
	shown.buttons = [][]discord.Component{{u.Button(discord.Blurple, "button.save_deck", id), u.cancelButton()}}
	if replaced := len(stored.Pairs); replaced > 0 {
		shown.effects, shown.buttons = u.Count("decks.replaces", replaced), chat.Confirm{
			Keep: u.cancelButton(), Destroy: u.Button(discord.Red, "button.replace_deck", id),
			Other: exportButton(u.View, u.deck), Layout: chat.OverCancel, Asked: u.asked,
		}.Rows(u.View)
	}
	shown.lead = deckSample(u.View, memory.Deck{Name: u.deck, Pairs: file.Pairs}, 150)
	return u.show(shown, notice), nil
}
