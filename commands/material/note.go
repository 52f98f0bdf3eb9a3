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

// The messages of each part.
var (
	noteTitles  = [...]string{meaningPart: "note.meaning_title", hintPart: "note.hint_title"}
	noteLabels  = [...]string{meaningPart: "note.meaning_label", hintPart: "note.hint_label"}
	noteSaved   = [...]string{meaningPart: "note.meaning_saved", hintPart: "note.hint_saved"}
	noteRemoved = [...]string{meaningPart: "note.meaning_removed", hintPart: "note.hint_removed"}
)

// in returns the part's place in a note.
func (p notePart) in(note *wordle.Note) *string {
	return [...]*string{meaningPart: &note.Meaning, hintPart: &note.Hint}[p]
}

// longest returns how many characters the part can have.
func (p notePart) longest() int {
	return [...]int{meaningPart: wordle.LongestMeaning, hintPart: wordle.LongestHint}[p]
}

// noteLines writes out the parts that a note has.
func noteLines(v view.View, note wordle.Note) string {
	return view.Lines(
		view.When(note.Meaning != "", v.Say("board.meaning", "Text", view.Escape(note.Meaning))),
		view.When(note.Hint != "", v.Say("board.hint", "Text", view.Escape(note.Hint))),
	)
}

func (p notePart) box(v view.View, entry wordle.Entry, id string) discord.Modal {
	return view.TextBox(v.Say(noteTitles[p], "Word", v.Upper(entry.Word)), id, discord.Component{
		Style: discord.Paragraph, Label: v.Say(noteLabels[p]), Value: *p.in(&entry.Note), MaxLength: p.longest(),
		Required: new(false),
	})
}

// set stays on the word, whose other part is likely to be next.
func (p notePart) set(ctx context.Context, r *chat.Request, word pickedWord) (chat.Reply, error) {
	var notice string
	text := wordfile.Line(r.In.Typed())
	reply, err := editWord(ctx, r, word, func(library *view.Library, entry wordle.Entry) (libraries.Receipt, error) {
		*p.in(&entry.Note) = text
		if !entry.Note.Fits() {
			return libraries.Receipt{}, chat.Mistake(r.Count("note.too_long", p.longest()))
		}
		notice = r.Say(noteSaved[p], "Word", r.Upper(entry.Word))
		if text == "" {
			notice = r.Say(noteRemoved[p], "Word", r.Upper(entry.Word))
		}
		return libraries.Receipt{Notice: notice, Word: entry.Word}, library.Words.Annotate(entry.Word, entry.Note)
	})
	if err != nil || reply.Refused || notice == "" {
		return reply, err
	}
	return showWord(ctx, r, word, notice)
}
