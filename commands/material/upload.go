package material

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

// upload is a request about a file that awaits its confirmation.
type upload struct {
	*chat.Request
	// draft is the ID under which the file is set aside.
	draft ids.Action
	// deck is the name of the deck that it is for. A file of words has none.
	deck   string
	table  wordfile.Table
	layout wordfile.Layout
	// asked is how often its preview has been shown before.
	asked uint64
}

// holdUpload fetches the file of an import, and sets it aside until the admin has said how to read it.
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
	u := upload{Request: r, draft: r.Action.ID, deck: deck, table: table}
	return u, r.Store.HoldFile(ctx, r.Action, libraries.File{Name: deck, Data: data})
}

func fileOption(description string) chat.Option {
	return chat.Labelled("label.file", chat.Required(chat.OptionOf(discord.AttachmentOption, "file", description)))
}

func attachment(r *chat.Request) discord.Attachment {
	id, _ := discord.Option[discord.ID](r.In, "file")
	return r.In.Data.Resolved.Attachments[id]
}

// heldUpload reads again the file that a control names.
func heldUpload(ctx context.Context, r *chat.Request, draft ids.Action, layout layoutCode) (upload, error) {
	file, err := r.Store.File(ctx, r.Action, draft)
	if err != nil {
		return upload{}, err
	}
	table, err := r.Reader().Read(file.Data)
	return upload{Request: r, draft: draft, deck: file.Name, table: table, layout: layout.layout()}, err
}

func cancelImport(_ context.Context, r *chat.Request) (chat.Reply, error) {
	return chat.Update(view.Notice(r.Say("import.cancelled"), view.Row(
		r.LinkButton("button.library", toLibrary), r.Button(discord.Grey, "button.decks", toShowDecks.ID()),
	))), nil
}

// preview is what an admin is told of an upload, around its columns and their menus.
type preview struct {
	// problem is why the file cannot be used with this layout. Another may not have it.
	problem error
	// lead stands above the columns, and the rest below them.
	lead, doubt, effects, footer string
	remarks                      []remarks
	// Only a file that can be imported has these.
	title   string
	buttons [][]discord.Component
	files   []discord.File
}

func (u upload) show(shown preview, notice string) chat.Reply {
	problem, _ := u.WordRefusal(shown.problem)
	remarks, files := listRemarks(u.View, shown.remarks)
	refused := notice != "" || shown.buttons == nil
	if shown.buttons == nil {
		shown.title, shown.buttons = u.Say("import.nothing"), [][]discord.Component{{u.cancelButton()}}
	}
	reply := u.Show(view.Panel(notice, discord.Embed{
		Title: shown.title, Color: view.Amber, Footer: discord.Footer{Text: shown.footer},
		Description: view.Paragraphs(
			cmp.Or(problem, shown.lead), view.Lines(u.summary(), shown.doubt), remarks, shown.effects,
		),
	}, append(u.menus(), shown.buttons...)...))
	reply.Message.Files, reply.Refused = slices.Concat(files, shown.files), refused
	return reply
}

func (u upload) cancelButton() discord.Component {
	return u.Button(discord.Grey, "button.cancel", toImportCancel.ID())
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
