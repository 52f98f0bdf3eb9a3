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
	"tilebot/internal/view"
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
			chat.Required(chat.OptionOf(discord.AttachmentOption, "file", "option.deck_file")),
			chat.Text("name", "option.deck_name", memory.LongestName)),
	},
	Controls: []chat.Control{
		chat.On(toDeckLayout, "deck import", correctDeck, chat.FileWork),
		chat.On(toSaveDeck, "deck import", saveDeck, chat.FileWork),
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
	read, err := holdUpload(ctx, r, name)
	if err != nil {
		return chat.Reply{}, err
	}
	read.Layout = read.Table.GuessPairs()
	return showDeckImport(ctx, r, pairsOf(read, name), "")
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

func pairsOf(read upload, name string) deckPreview {
	file, err := read.Table.Pairs(read.Layout)
	read.Problem = problemIn(err)
	return deckPreview{upload: read, Name: name, File: file}
}

// showDeckImport shows a preview, with the deck that it would replace.
func showDeckImport(ctx context.Context, r *chat.Request, preview deckPreview, notice string) (chat.Reply, error) {
	stored, err := r.Store.Deck(ctx, r.Action.Server, preview.Name)
	if err != nil && !errors.Is(err, cards.ErrNoSuchDeck) {
		return chat.Reply{}, err
	}
	preview.Replaces, preview.Revision = stored.Deck, stored.Revision
	reply := r.Show(deckImport(r.View, preview, notice))
	reply.Refused = notice != "" || len(preview.File.Pairs) < memory.FewestPairs
	return reply, nil
}

func correctDeck(ctx context.Context, r *chat.Request, menu columnMenu) (chat.Reply, error) {
	read, file, err := heldUpload(ctx, r, menu.Draft, layoutCode(r.Picked()))
	if err != nil {
		return chat.Reply{}, err
	}
	return showDeckImport(ctx, r, pairsOf(read, file.Name), "")
}

func saveDeck(ctx context.Context, r *chat.Request, answer deckAnswer) (chat.Reply, error) {
	read, file, err := heldUpload(ctx, r, answer.Draft, answer.Layout)
	if err != nil {
		return chat.Reply{}, err
	}
	preview := pairsOf(read, file.Name)
	deck := memory.Deck{Name: file.Name, Pairs: preview.File.Pairs}
	switch err := r.Store.SaveDeck(ctx, r.Action, deck, answer.Revision); {
	case errors.Is(err, cards.ErrDeckChanged):
		preview.Asked = answer.Asked + 1
		return showDeckImport(ctx, r, preview, r.Say("decks.changed_again"))
	case err != nil:
		return chat.Reply{}, err
	}
	return listDecks(ctx, r, r.Say("decks.saved"))
}

// deckPreview is an import of a deck that awaits its confirmation.
type deckPreview struct {
	upload
	Name string
	// File is what the layout makes of the table.
	File wordfile.Deck
	// Replaces is the server's deck of that name, if it has one, at Revision.
	Replaces memory.Deck
	Revision int64
	// Asked is how often it has been shown before.
	Asked uint64
}

// deckImport shows how a file was read as a deck, and asks whether to save it.
func deckImport(v view.View, preview deckPreview, notice string) discord.Message {
	form, pairs := deckColumns(v, preview.upload), preview.File.Pairs
	remarks, files := listRemarks(v, remarksOn(v, preview.File.LeftOut))
	embed := discord.Embed{
		Title: v.Say("import.nothing"), Color: view.Amber, Footer: discord.Footer{Text: v.Say("decks.unsaved")},
	}
	buttons := view.Row(v.Button(discord.Grey, "button.cancel", toImportCancel.ID()))
	switch {
	case preview.Problem != nil:
		embed.Description = view.Paragraphs(wordProblem(v, *preview.Problem), form.summary())
	case len(pairs) < memory.FewestPairs:
		embed.Description = view.Paragraphs(v.Count("decks.too_few", len(pairs)), form.summary(), remarks)
	default:
		save := toSaveDeck.ID(deckAnswer{preview.Draft, codeOf(preview.Layout), preview.Revision, preview.Asked})
		answers := chat.Confirm{
			Keep: buttons[0], Destroy: v.Button(discord.Blurple, "button.save_deck", save),
			Layout: chat.DestroyFirst, Asked: preview.Asked,
		}
		var warning string
		if replaced := len(preview.Replaces.Pairs); replaced > 0 {
			answers.Destroy = v.Button(discord.Red, "button.replace_deck", save)
			warning = v.Count("decks.replaces", replaced)
		}
		buttons = answers.Rows(v)[0]
		embed.Title = v.Say("decks.import_title")
		embed.Description = view.Paragraphs(
			view.Lines(deckLine(v, preview.Name, len(pairs)), pairList(v, pairs, 150)), form.summary(), remarks,
			warning,
		)
	}
	return form.panel(notice, embed, buttons, files)
}
