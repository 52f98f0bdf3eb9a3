package material

import (
	"context"
	"errors"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

// upload is an uploaded file, and what its columns are taken for.
type upload struct {
	// Draft is the ID under which the file is set aside.
	Draft  ids.Action
	Table  wordfile.Table
	Layout wordfile.Layout
	// Problem is why the file cannot be used with that layout, if it cannot.
	Problem *wordfile.Problem
}

// holdUpload fetches the file of an import, and sets it aside until the admin has said how to read it.
// deck is the name of the deck that it is for, if any.
func holdUpload(ctx context.Context, r *chat.Request, deck string) (upload, error) {
	attachment := attachment(r)
	if attachment.Size > wordfile.MaxBytes {
		return upload{}, wordfile.Problem{Cause: wordfile.TooLarge}
	}
	// One byte more lets the reader refuse a file whose stated size was wrong.
	data, err := r.Discord.Download(ctx, attachment, wordfile.MaxBytes+1)
	switch {
	case errors.Is(err, discord.ErrForeignHost):
		return upload{}, r.Refuse("import.foreign")
	case err != nil:
		return upload{}, r.Refuse("import.not_fetched")
	}
	table, err := r.Reader().Read(data)
	if err != nil {
		return upload{}, err
	}
	return upload{Draft: r.Action.ID, Table: table}, r.Store.HoldFile(ctx, r.Action, libraries.File{Name: deck, Data: data})
}

func attachment(r *chat.Request) discord.Attachment {
	id, _ := discord.Option[discord.ID](r.In, "file")
	return r.In.Data.Resolved.Attachments[id]
}

// heldUpload reads again the file that a control names.
func heldUpload(ctx context.Context, r *chat.Request, draft ids.Action, layout layoutCode) (upload, libraries.File, error) {
	file, err := r.Store.File(ctx, r.Action, draft)
	if err != nil {
		return upload{}, file, err
	}
	table, err := r.Reader().Read(file.Data)
	return upload{Draft: draft, Table: table, Layout: layout.layout()}, file, err
}

// problemIn returns the problem that the reader found, if any. Another layout may not have it.
func problemIn(err error) *wordfile.Problem {
	if problem, is := errors.AsType[wordfile.Problem](err); is {
		return &problem
	}
	return nil
}

func cancelImport(_ context.Context, r *chat.Request) (chat.Reply, error) {
	return r.Close("import.cancelled"), nil
}

// layoutCode is how a control names a file's layout. No layout's is zero.
type layoutCode uint64

// columnBits holds any column, and [wordfile.Rest].
const columnBits = 5

func codeOf(layout wordfile.Layout) layoutCode {
	code := layoutCode(2)
	if layout.Header {
		code++
	}
	for _, column := range []wordfile.Column{layout.Word, layout.Date, layout.Meaning, layout.Hint} {
		code = code<<columnBits | layoutCode(column)
	}
	return code
}

func (code layoutCode) layout() (layout wordfile.Layout) {
	for _, column := range []*wordfile.Column{&layout.Hint, &layout.Meaning, &layout.Date, &layout.Word} {
		*column, code = wordfile.Column(code%(1<<columnBits)), code>>columnBits
	}
	layout.Header = code&1 != 0
	return layout
}

var (
	problemMessages = map[wordfile.Cause]string{
		wordfile.TooLarge: "file.too_large", wordfile.Workbook: "file.workbook", wordfile.NotText: "file.not_text",
		wordfile.NoWords: "file.empty",
	}
	lineProblemMessages = map[wordfile.Cause]string{
		wordfile.TooManyWords: "file.too_many", wordfile.LongLine: "file.long_line",
		wordfile.TooManyRows: "file.too_many_rows", wordfile.TooManyPairs: "file.too_many_pairs",
		wordfile.NotAList: "file.not_a_list",
	}
)

// wordProblem says why a whole file or list could not be read.
func wordProblem(v view.View, problem wordfile.Problem) string {
	switch {
	case problem.Cause == wordfile.Unusable:
		return v.Say("file.unusable", "Reason", reasonOnLine(v, problem.At, view.Escape(problem.At.Text)))
	case problem.At.Line != 0:
		return v.Say(lineProblemMessages[problem.Cause], "Line", strconv.Itoa(problem.At.Line))
	}
	return v.Say(problemMessages[problem.Cause])
}
