package state

import (
	"strings"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
)

// libraryRecord keeps words in alphabetical order, separated by spaces.
type libraryRecord struct {
	Words string                   `json:"words"`
	Used  string                   `json:"used,omitzero"`
	Dates map[string]calendar.Date `json:"dates,omitempty"`
}

func (r libraryRecord) library() wordle.Library {
	library := libraryOf(strings.Fields(r.Words), r.Used)
	for i, entry := range library {
		library[i].Date = r.Dates[entry.Word]
	}
	return library
}

func libraryOf(sorted []string, used string) wordle.Library {
	isUsed := map[string]bool{}
	for word := range strings.FieldsSeq(used) {
		isUsed[word] = true
	}
	return mapped(sorted, func(word string) wordle.Entry { return wordle.Entry{Word: word, Used: isUsed[word]} })
}

func recordLibrary(library wordle.Library) libraryRecord {
	var all, used []string
	dates := map[string]calendar.Date{}
	for _, entry := range library {
		all = append(all, entry.Word)
		if entry.Used {
			used = append(used, entry.Word)
		}
		if entry.Date != 0 {
			dates[entry.Word] = entry.Date
		}
	}
	return libraryRecord{strings.Join(all, " "), strings.Join(used, " "), dates}
}

// notesRecord is keyed by word. It is kept apart from the words, which guesses read.
type notesRecord map[string]noteRecord

type noteRecord struct {
	Meaning  string `json:"meaning,omitzero"`
	Hint     string `json:"hint,omitzero"`
	Spelling string `json:"as,omitzero"`
}

// annotate gives the words of library their notes, and returns it.
func (r notesRecord) annotate(library wordle.Library) wordle.Library {
	for i, entry := range library {
		library[i].Note = wordle.Note(r[entry.Word])
	}
	return library
}

func recordNotes(library wordle.Library) notesRecord {
	r := notesRecord{}
	for _, entry := range library {
		if entry.Note != (wordle.Note{}) {
			r[entry.Word] = noteRecord(entry.Note)
		}
	}
	return r
}

// pinnedNotes returns the notes of the pinned words, which library has as inPlay says. One that
// has left library keeps what it had.
func (r serverRecord) pinnedNotes(library wordle.Library, inPlay wordle.Fixed) notesRecord {
	var pinned wordle.Library
	for date, word := range r.Pins {
		note := wordle.Note(r.Notes[word])
		if entry, found := library.Find(inPlay[date]); found {
			note = entry.NoteAs(word)
		}
		pinned = append(pinned, wordle.Entry{Word: word, Note: note})
	}
	return recordNotes(pinned)
}

type wordlessRecord struct {
	Gaps   [][2]calendar.Date `json:"gaps,omitempty"`
	Late   []calendar.Date    `json:"late,omitempty"`
	Edited calendar.Date      `json:"edited"`
}

// draftRecord is an import that awaits its admin's confirmation: either its words, or its file.
type draftRecord struct {
	ID id `json:"id"`
	libraryRecord
	Notes notesRecord `json:"notes,omitempty"`
	Name  string      `json:"name,omitzero"`
	// File is packed with DEFLATE.
	File []byte `json:"file,omitempty"`
}

// receiptRecord is an admin's latest edit of the library, and the revision that it left.
type receiptRecord struct {
	Press    id     `json:"press"`
	Revision int64  `json:"revision"`
	Notice   string `json:"notice"`
	Word     string `json:"word,omitzero"`
}
