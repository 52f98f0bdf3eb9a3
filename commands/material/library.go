package material

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

// Those with an int have the page of the panel that they are on.
const (
	toShowLibrary route.With[int]         = "bp"
	toPickWord    route.With[int]         = "bw"
	toAskFind     route.Plain             = "bq"
	toFind        route.Plain             = "bf"
	toAskAdd      route.With[int]         = "bn"
	toAdd         route.With[int]         = "ba"
	toAskClear    route.With[int]         = "bk"
	toClear       route.With[seenLibrary] = "bc"
)

var libraryPanel = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("wordle-admin library", "command.library", reading(firstPage), chat.Admin),
		chat.Slash("wordle-admin add", "command.add", addByCommand, chat.Admin,
			chat.Required(chat.Text("words", "option.words", 6000))),
	},
	Controls: []chat.Control{
		chat.On(toShowLibrary, "library", readingWith(turnPage)),
		chat.On(toPickWord, "library", readingWith(pickWord)),
		chat.OnPlain(toAskFind, "library", askFind, chat.Urgent),
		chat.OnPlain(toFind, "library", reading(find)),
		chat.On(toAskAdd, "library", askAdd, chat.Urgent),
		chat.On(toAdd, "library", addByBox),
		chat.On(toAskClear, "library", readingWith(askClear)),
		chat.On(toClear, "library", clearLibrary),
	},
	Refusals: []chat.Refusal{chat.Is(libraries.ErrNotesFull, "note.full")},
}

// panel is an admin's request, with their server's library.
type panel struct {
	*chat.Request
	library view.Library
	// receipt is that of the request's edit, and while that is being made, of the admin's last.
	receipt libraries.Receipt
}

// reading returns a handler that does not change the library.
func reading(reply func(*panel) chat.Reply) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		server, err := r.Store.Server(ctx, r.Action.Server)
		if err != nil {
			return chat.Reply{}, err
		}
		stored, err := r.Store.Library(ctx, r.Action.Server)
		if err != nil {
			return chat.Reply{}, err
		}
		return reply(&panel{Request: r, library: r.LibraryOf(stored, server)}), nil
	}
}

func readingWith[A any](reply func(*panel, A) chat.Reply) func(context.Context, *chat.Request, A) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, args A) (chat.Reply, error) {
		return reading(func(p *panel) chat.Reply { return reply(p, args) })(ctx, r)
	}
}

func firstPage(p *panel) chat.Reply { return p.showPage(0, "") }

func turnPage(p *panel, page int) chat.Reply { return p.showPage(page, "") }

func askFind(_ context.Context, r *chat.Request) (chat.Reply, error) {
	input := discord.Component{Label: r.Say("library.find_label"), MaxLength: 32}
	return r.Ask(view.TextBox(r.Say("button.find"), toFind.ID(), input)), nil
}

func find(p *panel) chat.Reply {
	typed := p.Words.Fold(p.In.Typed())
	if page, err := strconv.ParseUint(typed, 10, 16); err == nil {
		return p.showPage(int(page)-1, "")
	}
	switch matches := p.library.Words.Search(typed); len(matches) {
	case 0:
		return p.showPage(0, p.Say("library.not_found", "Text", view.Escape(typed))).Refusing()
	case 1:
		return p.showWord(matches[0], "")
	default:
		return p.showMatches(typed, matches)
	}
}

// editLibrary makes a change once, however often its button is pressed, and answers with the list
// and any warnings: on the page of the receipt's word, else on that of picked, which may name no word.
// The panel has the library as stored, also when the change fails.
func editLibrary(
	ctx context.Context, r *chat.Request, picked pickedWord, change func(*panel) (libraries.Receipt, error),
) (chat.Reply, *panel, error) {
	p := &panel{Request: r}
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, p, err
	}
	edit := func(stored *libraries.Library) (libraries.Receipt, error) {
		before := slices.Clone(stored.Words)
		p.library, p.receipt = r.LibraryOf(*stored, server), stored.Last
		receipt, err := change(p)
		stored.Words = p.library.Words
		harm := p.harmToPlay(before, stored.Words, picked)
		receipt.Notice = view.Lines(receipt.Notice, harm, r.LackOfWords(p.library))
		return receipt, err
	}
	stored, receipt, err := r.Store.EditLibrary(ctx, r.Action, edit)
	p.library, p.receipt = r.LibraryOf(stored, server), receipt
	if receipt.Word != "" {
		picked.Page = p.pageWith(receipt.Word)
	}
	return p.showPage(picked.Page, cmp.Or(receipt.Notice, r.Say("library.done"))), p, err
}

func askAdd(_ context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return r.Ask(view.TextBox(r.Say("button.add_words"), toAdd.ID(page), discord.Component{
		Style: discord.Paragraph, Label: r.Say("library.add_label"), Placeholder: r.Say("library.add_hint"),
	})), nil
}

func addByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return addTyped(ctx, r, r.Option("words"), 0)
}

func addByBox(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return addTyped(ctx, r, r.In.Typed(), page)
}

func addTyped(ctx context.Context, r *chat.Request, typed string, page int) (chat.Reply, error) {
	list, err := r.Reader().ReadTyped(typed)
	if err != nil {
		return chat.Reply{}, err
	}
	return mergeWords(ctx, r, list.Entries(), list, page)
}

func mergeWords(
	ctx context.Context, r *chat.Request, entries []wordle.Entry, source wordfile.List, page int,
) (chat.Reply, error) {
	reply, _, err := editLibrary(ctx, r, pickedWord{Page: page}, func(p *panel) (libraries.Receipt, error) {
		merged := p.library.Words.Merge(entries)
		first := cmp.Or(slices.Concat(merged.Added, merged.Redated, merged.Annotated)...)
		return libraries.Receipt{Notice: added(r.View, merged, source), Word: first}, nil
	})
	return reply, err
}

// seenLibrary is the revision that an admin has agreed to lose.
type seenLibrary struct {
	Revision int64
	Asked    uint64 `arg:"added"`
}

var errLibraryChanged = errors.New("the library has changed")

// replaceLibrary swaps the whole library, provided that it is still the revision
// which the admin saw: another admin's new words are never lost unseen.
func replaceLibrary(
	ctx context.Context, r *chat.Request, seen int64, with wordle.Library, done string,
	askAgain func(p *panel, notice string) chat.Reply,
) (chat.Reply, error) {
	reply, p, err := editLibrary(ctx, r, pickedWord{}, func(p *panel) (libraries.Receipt, error) {
		if p.library.Revision != seen {
			return libraries.Receipt{}, errLibraryChanged
		}
		p.library.Words.Replace(with)
		return libraries.Receipt{Notice: done}, nil
	})
	if errors.Is(err, errLibraryChanged) {
		return askAgain(p, r.Say("library.changed")).Refusing(), nil
	}
	return reply, err
}

func askClear(p *panel, page int) chat.Reply {
	if len(p.library.Words) == 0 {
		return firstPage(p)
	}
	return p.confirmClear(page, 0, "")
}

func clearLibrary(ctx context.Context, r *chat.Request, seen seenLibrary) (chat.Reply, error) {
	askAgain := func(p *panel, notice string) chat.Reply { return p.confirmClear(0, seen.Asked+1, notice) }
	return replaceLibrary(ctx, r, seen.Revision, nil, r.Say("library.cleared"), askAgain)
}
