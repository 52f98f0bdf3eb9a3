package material

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/internal/wordfile"
	"tilebot/state/libraries"
)

// notePart is the meaning or the hint of a library's word, as an admin edits it.
type notePart int

const (
	meaningPart notePart = iota
	hintPart
)

var (
	noteTitles  = [...]string{meaningPart: "note.meaning_title", hintPart: "note.hint_title"}
	noteLabels  = [...]string{meaningPart: "note.meaning_label", hintPart: "note.hint_label"}
	noteSaved   = [...]string{meaningPart: "note.meaning_saved", hintPart: "note.hint_saved"}
	noteRemoved = [...]string{meaningPart: "note.meaning_removed", hintPart: "note.hint_removed"}
	noteLengths = [...]int{meaningPart: wordle.LongestMeaning, hintPart: wordle.LongestHint}
)

func (part notePart) in(note *wordle.Note) *string {
	return [...]*string{meaningPart: &note.Meaning, hintPart: &note.Hint}[part]
}

func (part notePart) box(p *panel, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(p.Say(noteTitles[part], "Word", p.Upper(entry.Word)), id, discord.Component{
		Style: discord.Paragraph, Label: p.Say(noteLabels[part]), Value: *part.in(&entry.Note),
		MaxLength: noteLengths[part], Required: new(false),
	})
}

// set stays on the word, whose other part is likely to be next.
func (part notePart) set(ctx context.Context, r *chat.Request, word pickedWord) (chat.Reply, error) {
	var notice string
	text := wordfile.Line(r.In.Typed())
	reply, err := editing(func(p *panel, entry wordle.Entry) (libraries.Receipt, error) {
		*part.in(&entry.Note) = text
		if !entry.Note.Fits() {
			return libraries.Receipt{}, chat.Mistake(r.Count("note.too_long", noteLengths[part]))
		}
		notice = r.Say(noteSaved[part], "Word", r.Upper(entry.Word))
		if text == "" {
			notice = r.Say(noteRemoved[part], "Word", r.Upper(entry.Word))
		}
		return libraries.Receipt{Notice: notice, Word: entry.Word}, p.library.Words.Annotate(entry.Word, entry.Note)
	})(ctx, r, word)
	if err != nil || reply.Refused || notice == "" {
		return reply, err
	}
	return reading(func(p *panel) chat.Reply { return p.showPicked(word, notice) })(ctx, r)
}
