package material

import (
	"context"
	"errors"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

const (
	toImportLayout  route.With[columnMenu]  = "il"
	toImportAdd     route.With[addition]    = "ia"
	toImportReplace route.With[replacement] = "ir"
	toImportCancel  route.Plain             = "ic"
)

var wordFiles = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("wordle-admin import", "command.import", previewImport, chat.Admin|chat.FileWork,
			chat.Required(chat.OptionOf(discord.AttachmentOption, "file", "option.file"))),
		chat.Slash("wordle-admin export", "command.export", exportLibrary, chat.Admin|chat.FileWork),
	},
	Controls: []chat.Control{
		chat.On(toImportLayout, "import", correctImport, chat.FileWork),
		chat.On(toImportAdd, "import", importAdding, chat.FileWork),
		chat.On(toImportReplace, "import", importReplacing, chat.FileWork),
		chat.OnPlain(toImportCancel, "import", cancelImport),
	},
	Refusals: []chat.Refusal{chat.As(wordProblem), chat.Is(libraries.ErrDraftGone, "import.expired")},
}

type addition struct {
	Draft  ids.Action
	Layout layoutCode `arg:"added"`
}

type replacement struct {
	Draft    ids.Action
	Revision int64
	Asked    uint64     `arg:"added"`
	Layout   layoutCode `arg:"added"`
}

func previewImport(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	read, err := holdUpload(ctx, r, "")
	if err != nil {
		return chat.Reply{}, err
	}
	var sure bool
	read.Layout, sure = read.Table.GuessWords()
	preview := wordsOf(read)
	preview.Unsure = !sure
	return showImport(ctx, r, preview)
}

func correctImport(ctx context.Context, r *chat.Request, menu columnMenu) (chat.Reply, error) {
	preview, err := heldWords(ctx, r, menu.Draft, layoutCode(r.Picked()))
	if err != nil {
		return chat.Reply{}, err
	}
	return showImport(ctx, r, preview)
}

func showImport(ctx context.Context, r *chat.Request, preview wordsPreview) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		preview.Library = library
		reply := r.Show(importPreview(r.View, preview, r.Action.At, ""))
		reply.Refused = len(preview.Words) == 0
		return reply
	})
}

// wordsOf takes a date without a year as from the day before the upload. That is the same on every
// reading of the file, and no zone's today is earlier.
func wordsOf(read upload) wordsPreview {
	file, err := read.Table.Words(read.Layout, discord.ID(read.Draft).Time().UTC().AddDate(0, 0, -1))
	read.Problem = problemIn(err)
	preview := wordsPreview{upload: read, File: file}
	preview.Words.Merge(entriesOf(file))
	return preview
}

// heldWords returns the import that a control names. One without a layout names words, not a file.
func heldWords(ctx context.Context, r *chat.Request, draft ids.Action, layout layoutCode) (wordsPreview, error) {
	if layout == 0 {
		words, err := r.Store.Draft(ctx, r.Action, draft)
		return wordsPreview{upload: upload{Draft: draft}, Words: words}, err
	}
	read, _, err := heldUpload(ctx, r, draft, layout)
	return wordsOf(read), err
}

// confirmedWords returns the import that a button names, which no preview without words has.
func confirmedWords(ctx context.Context, r *chat.Request, draft ids.Action, layout layoutCode) (wordsPreview, error) {
	preview, err := heldWords(ctx, r, draft, layout)
	if err == nil && len(preview.Words) == 0 {
		err = libraries.ErrDraftGone
	}
	return preview, err
}

func importAdding(ctx context.Context, r *chat.Request, add addition) (chat.Reply, error) {
	preview, err := confirmedWords(ctx, r, add.Draft, add.Layout)
	if err != nil {
		return chat.Reply{}, err
	}
	return mergeWords(ctx, r, preview.Words, wordfile.List{}, 0)
}

func importReplacing(ctx context.Context, r *chat.Request, replace replacement) (chat.Reply, error) {
	preview, err := confirmedWords(ctx, r, replace.Draft, replace.Layout)
	if err != nil {
		return chat.Reply{}, err
	}
	reply, library, err := replaceLibrary(ctx, r, replace.Revision, preview.Words, r.Say("library.replaced"))
	if errors.Is(err, errLibraryChanged) {
		preview.Library, preview.Asked = library, replace.Asked+1
		return chat.Update(importPreview(r.View, preview, r.Action.At, r.Say("library.changed"))).Refusing(), nil
	}
	return reply, err
}

func exportLibrary(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return withLibrary(ctx, r, func(library view.Library) chat.Reply {
		if len(library.Words) == 0 {
			return chat.Send(drawLibrary(r.View, library, 0, r.Say("library.export_empty"))).Refusing()
		}
		message := view.Notice(r.Count("library.export", len(library.Words)))
		message.Files = []discord.File{wordsFile(library.Words, "words.csv", r.Say("library.export_file"))}
		return chat.Send(message)
	})
}
