package wordle

import (
	"cmp"

	"tilebot/internal/language"
)

// LostWords is what a change of language does to a library's words.
type LostWords struct {
	// Removed words cannot be written in the new letters, or would be the same as another.
	Removed []string
	// Altered has each word that loses a letter of its own, as AÑOS does in English, and what it becomes.
	Altered [][2]string
}

// None reports whether every word survives.
func (s LostWords) None() bool { return len(s.Removed)+len(s.Altered) == 0 }

// InLettersOf returns the library in the letters of another language. Each word keeps its
// spelling, so one that is only altered comes back with its own language.
func (l Library) InLettersOf(in *language.Language) (words Library, lost LostWords) {
	var altered Library
	for _, entry := range l {
		if in.Fold(entry.Spelled()) == entry.Word && in.Spells(entry.Word) {
			words = append(words, entry.in(in))
		} else {
			altered = append(altered, entry)
		}
	}
	for _, entry := range altered {
		switch now := entry.in(in); {
		case in.CheckOwn(now.Word) != nil || words.Add(now) != nil:
			lost.Removed = append(lost.Removed, entry.Spelled())
		case !in.Spells(entry.Word):
			lost.Altered = append(lost.Altered, [2]string{entry.Word, now.Word})
		}
	}
	return words, lost
}

// Spelled returns the word as its admin wrote it.
func (e Entry) Spelled() string { return cmp.Or(e.Note.Spelling, e.Word) }

// NoteAs returns the entry's note for a game that is played as word, in the letters of any language.
func (e Entry) NoteAs(word string) Note {
	note := e.Note
	if note.Spelling = e.Spelled(); note.Spelling == word {
		note.Spelling = ""
	}
	return note
}

func (e Entry) in(in *language.Language) Entry {
	e.Word, e.Note.Spelling = in.Fold(e.Spelled()), in.Spelling(e.Spelled())
	return e
}
