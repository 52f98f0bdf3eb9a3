package material

import (
	"slices"
	"strconv"

	"tilebot/internal/discord"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
)

// remarks is a list of what an import drops or changes, under the message that heads it.
type remarks struct {
	heading string
	// plain is for a file, and escaped for a message.
	plain, escaped []string
}

func remarksOn(v view.View, left wordfile.LeftOut) []remarks {
	on := func(heading string, items []wordfile.Refusal) remarks {
		return remarks{
			heading,
			view.Each(items, func(r wordfile.Refusal) string {
				return reasonOnLine(view.View{Language: v.Language, Words: v.Words}, r, r.Text)
			}),
			view.Each(items, func(r wordfile.Refusal) string { return reasonOnLine(v, r, view.Escape(r.Text)) }),
		}
	}
	return []remarks{
		on(v.Say("import.refused", "Number", v.Number(len(left.Refused))), left.Refused),
		on(v.Say("import.duplicates", "Number", v.Number(len(left.Duplicates))), left.Duplicates),
		on(v.Say("import.altered", "Number", v.Number(len(left.Changed))), left.Changed),
		on(v.Say("import.skipped", "Number", v.Number(len(left.Skipped))), left.Skipped),
	}
}

func onLine(v view.View, line int, remark string) string {
	return v.Say("import.line", "Line", strconv.Itoa(line), "Reason", remark)
}

// listRemarks shows as many as a preview has room for. If that is not all, all come as a file.
func listRemarks(v view.View, groups []remarks) (string, []discord.File) {
	groups = slices.DeleteFunc(groups, func(group remarks) bool { return len(group.plain) == 0 })
	var shown, whole []string
	complete := true
	for _, group := range groups {
		room := min(400, 1500/len(groups))
		complete = complete && len(view.Fitting(group.escaped, "\n", room)) == len(group.escaped)
		shown = append(shown, view.Lines("**"+group.heading+"**", v.FitLines(group.escaped, room)))
		whole = append(whole, view.Lines(group.heading, view.Lines(group.plain...)))
	}
	if complete {
		return view.Paragraphs(shown...), nil
	}
	file := discord.File{
		Name: "left-out.txt", Description: v.Say("import.left_out_file"),
		Data: []byte(view.Paragraphs(whole...) + "\n"),
	}
	return view.Paragraphs(view.Paragraphs(shown...), v.Say("import.see_file")), []discord.File{file}
}

func reasonOnLine(v view.View, refusal wordfile.Refusal, text string) string {
	if refusal.Reason == wordfile.UnreadColumn {
		return v.Reason(refusal, text)
	}
	return onLine(v, refusal.Line, v.Reason(refusal, text))
}
