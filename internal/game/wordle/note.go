package wordle

import (
	"cmp"
	"unicode/utf8"

	"tilebot/internal/language"
)

// LongestMeaning and LongestHint bound a [Note], in characters.
const (
	LongestMeaning = 200
	LongestHint    = 100
)

// Note is what an admin has written about a word. Each part is one line, or empty.
type Note struct {
	Meaning string `json:"meaning,omitzero"`
	Hint    string `json:"hint,omitzero"`
	// Spelling is the word with the accents that play does without.
	Spelling string `json:"as,omitzero"`
}

// Over returns n, with the parts that it lacks taken from older.
func (n Note) Over(older Note) Note {
	return Note{cmp.Or(n.Meaning, older.Meaning), cmp.Or(n.Hint, older.Hint), cmp.Or(n.Spelling, older.Spelling)}
}

// Fits reports whether the note keeps to its limits.
func (n Note) Fits() bool {
	return utf8.RuneCountInString(n.Meaning) <= LongestMeaning && utf8.RuneCountInString(n.Hint) <= LongestHint &&
		utf8.RuneCountInString(n.Spelling) <= 2*language.MaxOwnLength
}

// MostNoteBytes bounds all the notes of a library together, so that its export can be imported.
const MostNoteBytes = 750_000

// NoteBytes returns the size of all the library's notes.
func (l Library) NoteBytes() (size int) {
	for _, entry := range l {
		size += len(entry.Note.Meaning) + len(entry.Note.Hint)
	}
	return size
}
