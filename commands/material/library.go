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
	"tilebot/internal/game/calendar"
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
		chat.Slash("wordle-admin library", "command.library", openLibrary, chat.Admin),
		chat.Slash("wordle-admin add", "command.add", addByCommand, chat.Admin, chat.Required(chat.Text(
			"words", "option.words", 6000,
		))),
	},
	Controls: []chat.Control{
		chat.On(toShowLibrary, "library", showLibrary),
		chat.On(toPickWord, "library", pickWord),
		chat.OnPlain(toAskFind, "library", askFind, chat.Urgent),
		chat.OnPlain(toFind, "library", find),
		chat.On(toAskAdd, "library", askAdd, chat.Urgent),
		chat.On(toAdd, "library", addByBox),
		chat.On(toAskClear, "library", askClear),
		chat.On(toClear, "library", clearLibrary),
	},
	Refusals: []chat.Refusal{chat.Is(libraries.ErrNotesFull, "note.full")},
}

// seenLibrary is the revision that an admin has agreed to lose.
type seenLibrary struct {
	Revision int64
	Asked    uint64 `arg:"added"`
}

// errLibraryChanged refuses a confirmation given for an earlier revision.
var errLibraryChanged = errors.New("the library has changed")

// withLibrary reads the server's library for a reply that does not change it.
func withLibrary(ctx context.Context, r *chat.Request, reply func(view.Library) chat.Reply) (chat.Reply, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	stored, err := r.Store.Library(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	return reply(r.LibraryOf(stored, server)), nil
}

func openLibrary(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return showLibrary(ctx, r, 0)
}

func showLibrary(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		return r.Show(drawLibrary(r.View, library, page, ""))
	})
}

func askFind(_ context.Context, r *chat.Request) (chat.Reply, error) {
	input := discord.Component{Label: r.Say("library.find_label"), MaxLength: 32}
	return r.Ask(view.TextBox(r.Say("button.find"), toFind.ID(), input)), nil
}

func find(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		typed := r.Words.Fold(r.In.Typed())
		if page, err := strconv.ParseUint(typed, 10, 16); err == nil {
			return chat.Update(drawLibrary(r.View, library, int(page)-1, ""))
		}
		switch matches := library.Words.Search(typed); len(matches) {
		case 0:
			return chat.Update(drawLibrary(
				r.View, library, 0, r.Say("library.not_found", "Text", view.Escape(typed)),
			)).Refusing()
		case 1:
			return chat.Update(drawWord(r.View, library, matches[0], ""))
		default:
			return chat.Update(drawMatches(r.View, library, typed, matches))
		}
	})
}

// change is an edit of a library's words. Beside its receipt it returns the word that the
// admin picked for it, if any.
type change func(library *view.Library) (receipt libraries.Receipt, picked string, err error)

// editLibrary makes a change once, however often its button is pressed, and answers with the panel
// and any warnings: on the page of the receipt's word, else on page. The library comes
// back as stored, also when the change fails.
func editLibrary(ctx context.Context, r *chat.Request, page int, change change) (chat.Reply, view.Library, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, view.Library{}, err
	}
	stored, receipt, err := r.Store.EditLibrary(ctx, r.Action, func(stored *libraries.Library) (libraries.Receipt, error) {
		before, library := slices.Clone(stored.Words), r.LibraryOf(*stored, server)
		receipt, picked, err := change(&library)
		inPlay := warnOfWordsInPlay(r.View, library.Fixed.Guard(before, library.Words, r.Action.At), picked)
		receipt.Notice = view.Lines(receipt.Notice, inPlay, r.LackOfWords(library))
		stored.Words = library.Words
		return receipt, err
	})
	if receipt.Word != "" {
		page = pageWith(stored.Words, receipt.Word)
	}
	library := r.LibraryOf(stored, server)
	return r.Show(drawLibrary(r.View, library, page, cmp.Or(receipt.Notice, r.Say("library.done")))), library, err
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
	return mergeWords(ctx, r, entriesOf(list), list, page)
}

func mergeWords(
	ctx context.Context, r *chat.Request, entries []wordle.Entry, source wordfile.List, page int,
) (chat.Reply, error) {
	reply, _, err := editLibrary(ctx, r, page, func(library *view.Library) (libraries.Receipt, string, error) {
		merged := library.Words.Merge(entries)
		first := cmp.Or(slices.Concat(merged.Added, merged.Redated, merged.Annotated)...)
		return libraries.Receipt{Notice: added(r.View, merged, source), Word: first}, "", nil
	})
	return reply, err
}

func entriesOf(list wordfile.List) []wordle.Entry {
	entries := make([]wordle.Entry, len(list.Rows))
	for i, row := range list.Rows {
		entries[i] = wordle.Entry{Word: row.Word, Note: row.Note}
		if !row.Date.IsZero() {
			entries[i].Date = calendar.DateOf(row.Date, row.Date.Location())
		}
	}
	return entries
}

func askClear(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		if len(library.Words) == 0 {
			return chat.Update(drawLibrary(r.View, library, 0, ""))
		}
		return chat.Update(confirmClear(r.View, library, page, 0, ""))
	})
}

// replaceLibrary swaps the whole library, provided that it is still the revision
// which the admin saw: another admin's new words are never lost unseen.
func replaceLibrary(
	ctx context.Context, r *chat.Request, seen int64, with wordle.Library, done string,
) (chat.Reply, view.Library, error) {
	return editLibrary(ctx, r, 0, func(library *view.Library) (libraries.Receipt, string, error) {
		if library.Revision != seen {
			return libraries.Receipt{}, "", errLibraryChanged
		}
		library.Words.Replace(with)
		return libraries.Receipt{Notice: done}, "", nil
	})
}

func clearLibrary(ctx context.Context, r *chat.Request, seen seenLibrary) (chat.Reply, error) {
	reply, library, err := replaceLibrary(ctx, r, seen.Revision, nil, r.Say("library.cleared"))
	if errors.Is(err, errLibraryChanged) {
		return chat.Update(confirmClear(r.View, library, 0, seen.Asked+1, r.Say("library.changed"))).Refusing(), nil
	}
	return reply, err
}
