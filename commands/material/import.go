package material

import (
	"cmp"
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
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
			fileOption("option.file")),
		chat.Slash("wordle-admin export", "command.export", reading(exportLibrary), chat.Admin|chat.FileWork),
	},
	Controls: []chat.Control{
		chat.On(toImportLayout, "import", correctImport, chat.FileWork),
		chat.On(toImportAdd, "import", importAdding, chat.FileWork|chat.Guards),
		chat.On(toImportReplace, "import", importReplacing, chat.FileWork|chat.Guards),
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

// wordsUpload is an upload with what its layout makes of it: a list or a problem, and the same as a library.
type wordsUpload struct {
	upload
	file    wordfile.List
	problem error
	words   wordle.Library
	// unsure says that the layout is a guess which may well be wrong.
	unsure bool
}

// asWords takes a date without a year as from the day before the upload. That is the same on every
// reading of the file, and no zone's today is earlier.
func (u upload) asWords() wordsUpload {
	read := wordsUpload{upload: u}
	read.file, read.problem = u.table.Words(u.layout, discord.ID(u.draft).Time().UTC().AddDate(0, 0, -1))
	read.words.Merge(read.file.Entries())
	return read
}

func previewImport(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	u, err := holdUpload(ctx, r, "")
	if err != nil {
		return chat.Reply{}, err
	}
	var sure bool
	u.layout, sure = u.table.GuessWords()
	read := u.asWords()
	read.unsure = !sure
	return readingWith(read.preview)(ctx, r, "")
}

func correctImport(ctx context.Context, r *chat.Request, menu columnMenu) (chat.Reply, error) {
	read, err := heldWords(ctx, r, menu.Draft, layoutCode(r.Picked()))
	if err != nil {
		return chat.Reply{}, err
	}
	return readingWith(read.preview)(ctx, r, "")
}

// heldWords returns the import that a control names. One without a layout names words, not a file.
func heldWords(ctx context.Context, r *chat.Request, draft ids.Action, layout layoutCode) (wordsUpload, error) {
	if layout == 0 {
		words, err := r.Store.Draft(ctx, r.Action, draft)
		return wordsUpload{upload: upload{Request: r, draft: draft}, words: words}, err
	}
	u, err := heldUpload(ctx, r, draft, layout)
	return u.asWords(), err
}

func importAdding(ctx context.Context, r *chat.Request, add addition) (chat.Reply, error) {
	read, err := heldWords(ctx, r, add.Draft, add.Layout)
	if err != nil || len(read.words) == 0 {
		return chat.Reply{}, cmp.Or(err, libraries.ErrDraftGone)
	}
	return mergeWords(ctx, r, read.words, wordfile.List{}, 0)
}

func importReplacing(ctx context.Context, r *chat.Request, replace replacement) (chat.Reply, error) {
	read, err := heldWords(ctx, r, replace.Draft, replace.Layout)
	if err != nil || len(read.words) == 0 {
		return chat.Reply{}, cmp.Or(err, libraries.ErrDraftGone)
	}
	read.asked = replace.Asked + 1
	return replaceLibrary(ctx, r, replace.Revision, read.words, r.Say("library.replaced"), read.preview)
}

func exportLibrary(p *panel) chat.Reply {
	words := p.library.Words
	if len(words) == 0 {
		return p.showPage(0, p.Say("library.export_empty")).Refusing()
	}
	message := view.Notice(p.Count("library.export", len(words)))
	message.Files = wordsFile(words, "words.csv", p.Say("library.export_file"))
	return chat.Send(message)
}

func wordsFile(words wordle.Library, name, description string) []discord.File {
	return []discord.File{{Name: name, Description: description, Data: wordfile.Write(words.Schedule())}}
}
