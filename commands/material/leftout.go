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

func leftOut(v view.View, left wordfile.LeftOut) []remarks {
	return []remarks{
		remarksOn(v, "import.refused", left.Refused), remarksOn(v, "import.duplicates", left.Duplicates),
		remarksOn(v, "import.altered", left.Changed), remarksOn(v, "import.skipped", left.Skipped),
	}
}

func remarksOn(v view.View, heading string, refusals []wordfile.Refusal) remarks {
	group, unlinked := remarks{heading: v.Say(heading, "Number", v.Number(len(refusals)))}, v
	unlinked.Mentions = nil
	for _, r := range refusals {
		group.plain = append(group.plain, reasonOnLine(unlinked, r, r.Text))
		group.escaped = append(group.escaped, reasonOnLine(v, r, view.Escape(r.Text)))
	}
	return group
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
