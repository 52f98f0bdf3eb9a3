// Package libraries keeps each server's own words, the files that wait to be imported, and which dates had a word.
package libraries

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/once"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

// Schema has this package's kinds.
var Schema store.Schema

var (
	wordLists = store.Declare[ids.Server](&Schema, store.Kind[wordList]{Name: "library", Review: core.ServerReview})
	// noteLists are kept apart from the words, which guesses read.
	noteLists = store.Declare[ids.Server](&Schema, store.Kind[Notes]{Name: "notes", Review: core.ServerReview})
	// receipts are keyed by a server and an admin, and hold the report of their latest edit.
	receipts = store.Declare[ids.Server](&Schema, store.Kind[markedReceipt]{Name: "receipt", Keep: store.RememberedFor})
)

// wordList keeps words in alphabetical order, with spaces between them.
type wordList struct {
	Words string                   `json:"words"`
	Used  string                   `json:"used,omitzero"`
	Dates map[string]calendar.Date `json:"dates,omitempty"`
}

func (l wordList) library(notes Notes) wordle.Library {
	library := wordle.LibraryOf(strings.Fields(l.Words), l.Used)
	for i, entry := range library {
		library[i].Date, library[i].Note = l.Dates[entry.Word], notes[entry.Word]
	}
	return library
}

func listOf(library wordle.Library) wordList {
	var words []string
	dates := map[string]calendar.Date{}
	for _, entry := range library {
		words = append(words, entry.Word)
		if entry.Date != 0 {
			dates[entry.Word] = entry.Date
		}
	}
	return wordList{strings.Join(words, " "), library.Used(), dates}
}

// Notes are keyed by word.
type Notes map[string]wordle.Note

// put leaves out an empty note.
func (n Notes) put(word string, note wordle.Note) {
	if note != (wordle.Note{}) {
		n[word] = note
	}
}

// ReadWords returns a server's words without their notes.
func ReadWords(r *store.Reader, server ids.Server) wordle.Library {
	return wordLists.At(server).Read(r).Data.library(nil)
}

// ReadNotes returns the notes of a server's words.
func ReadNotes(r *store.Reader, server ids.Server) Notes { return noteLists.At(server).Read(r).Data }

// Libraries keeps servers' own words.
type Libraries struct{ servers.Servers }

// Library is a server's own words.
type Library struct {
	Words wordle.Library
	// Revision changes whenever the library does.
	Revision int64
	// Last is the receipt of the admin's latest edit, while that is kept. Only an edit is given it.
	Last Receipt
}

type records struct {
	words *store.Record[wordList]
	notes *store.Record[Notes]
}

func open(t *store.Txn, server ids.Server) records {
	return records{wordLists.At(server).Open(t), noteLists.At(server).Open(t)}
}

func (r records) revision() int64 { return r.words.Revision + r.notes.Revision }

func (r records) library() Library {
	return Library{Words: r.words.Data.library(r.notes.Data), Revision: r.revision()}
}

// Library returns a server's library.
func (l Libraries) Library(ctx context.Context, server ids.Server) (Library, error) {
	r, words, notes := l.DB.Reader(ctx), wordLists.At(server), noteLists.At(server)
	r.Load(words.Key, notes.Key)
	return records{words.Read(r), notes.Read(r)}.library(), r.Err()
}

// HasWords reports whether a server has a library.
func (l Libraries) HasWords(ctx context.Context, server ids.Server) (bool, error) {
	r := l.DB.Reader(ctx)
	return server != 0 && wordLists.At(server).Read(r).Data.Words != "", r.Err()
}

// Receipt is what an admin is told of their edit.
type Receipt struct {
	Notice string `json:"notice"`
	// Word is one to show them, if any.
	Word string `json:"word,omitzero"`
	// Removed is the one that they removed, if any, which their next edit can put back.
	Removed wordle.Entry `json:"removed,omitzero"`
}

type markedReceipt struct {
	once.Mark
	Receipt
}

// ErrNotesFull refuses an edit after which a library's notes would be too large.
var ErrNotesFull = errors.New("the library's meanings and hints are at their limit")

// EditLibrary applies edit to the library of the action's server. edit may run several times, or not
// at all for an action that has been applied. The library comes back as stored, also when edit fails.
// If it is as the admin's last edit left it, and that had the same Press, so does that edit's receipt.
func (l Libraries) EditLibrary(
	ctx context.Context, action core.Action, edit func(*Library) (Receipt, error),
) (library Library, receipt Receipt, err error) {
	if err := action.InServer(); err != nil {
		return library, receipt, err
	}
	var refused error
	latest := receipts.At(action.Server, action.Player.Text())
	err = l.DB.Transact(ctx, func(t *store.Txn) error {
		stored, last := open(t, action.Server), latest.Open(t)
		library, receipt, refused = stored.library(), Receipt{}, nil
		if last.Data.Covers(once.While(action.Click(), stored.revision()), action.At) {
			// It reports an edit, so it too must be saved, and have a replica's proof.
			stored.words.Save(t, action.Stamp())
			receipt = last.Data.Receipt
			return nil
		}
		if stored.words.Has(action.Stamp()) {
			return nil
		}
		edited := stored.library()
		edited.Last = last.Data.Receipt
		receipt, refused = edit(&edited)
		if refused != nil {
			stored.words.Save(t, action.Stamp())
			return nil
		}
		server := servers.Records.At(action.Server).Open(t)
		if err := l.replace(t, action, stored, &server.Data, edited.Words); err != nil {
			return err
		}
		server.Save(t, store.Stamp{})
		library = stored.library()
		if receipt != (Receipt{}) && action.Click() != 0 {
			last.Replace(markedReceipt{once.Mark{Key: once.While(action.Click(), library.Revision)}, receipt})
			last.Save(t, store.Stamp{})
		}
		return nil
	}, wordLists.At(action.Server).Key, noteLists.At(action.Server).Key, latest.Key)
	return library, receipt, cmp.Or(err, refused)
}

// LosesWordsError refuses a change of language that would cost words of the library, which is at Revision.
type LosesWordsError struct {
	wordle.LostWords
	Revision int64
}

func (LosesWordsError) Error() string { return "the language would spoil words in the library" }

// ChangeLanguage gives a server another language, and puts its library into that language's letters. If that spoils
// any word it returns a [LosesWordsError], unless agreed is the revision of such an error and the library still has it.
func (l Libraries) ChangeLanguage(
	t *store.Txn, action core.Action, server *servers.Settings, code language.Code, agreed int64,
) error {
	stored := open(t, action.Server)
	if stored.words.Has(action.Stamp()) {
		return nil
	}
	words, lost := stored.library().Words.InLettersOf(l.Languages().First(code))
	if !lost.None() && agreed != stored.revision() {
		return LosesWordsError{lost, stored.revision()}
	}
	server.Speak(code)
	return l.replace(t, action, stored, server, words)
}

// replace saves a library's new words, with all that follows from them. The caller saves server.
func (l Libraries) replace(
	t *store.Txn, action core.Action, stored records, server *servers.Settings, words wordle.Library,
) error {
	if err := check(words, stored.words.Data.library(nil), l.Languages().First(server.Language)); err != nil {
		return err
	}
	l.NoteWordless(t, action, *server)
	stored.words.Data, stored.notes.Data = listOf(words), Notes{}
	for _, entry := range words {
		stored.notes.Data.put(entry.Word, entry.Note)
	}
	stored.words.Save(t, action.Stamp())
	stored.notes.Save(t, store.Stamp{})
	l.pinNotes(server, words)
	return nil
}

// check passes over the spelling of words that are already stored, so that one of them cannot hold up every edit.
func check(words, stored wordle.Library, in *language.Language) error {
	dated := map[calendar.Date]bool{}
	for i, entry := range words {
		_, old := stored.Find(entry.Word)
		spelled := old || in.CheckOwn(entry.Word) == nil
		err := cmp.Or(
			core.Need(i < wordle.LibrarySize, "no more words than a library holds"),
			core.Need(i == 0 || words[i-1].Word < entry.Word, "words in alphabetical order, each once"),
			core.Need(entry.Date == 0 || !dated[entry.Date], "at most one word for each date"),
			core.Need(spelled, "words of lower-case letters, and of a length that is played"),
			core.Need(entry.Note.Fits(), "meanings and hints within their limits"),
		)
		if err != nil {
			return err
		}
		dated[entry.Date] = true
	}
	if words.NoteBytes() > wordle.MostNoteBytes {
		return ErrNotesFull
	}
	return nil
}

// pinNotes copies the notes of the pinned words to their server. One that has left library keeps what it had.
func (l Libraries) pinNotes(server *servers.Settings, library wordle.Library) {
	pinned, inPlay := Notes{}, l.InPlay(*server)
	for date, word := range server.Pins {
		note := server.Notes[word]
		if entry, found := library.Find(inPlay[date]); found {
			note = entry.NoteAs(word)
		}
		pinned.put(word, note)
	}
	server.Notes = pinned
}
