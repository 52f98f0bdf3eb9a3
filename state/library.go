package state

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// Library is a server's own words.
type Library struct {
	Words Words
	// Revision changes whenever the library does.
	Revision int64
}

// ErrNotesFull refuses an edit after which a library's notes would be too large.
var ErrNotesFull = errors.New("the library's meanings and hints are at their limit")

// shelf is the records of a library, open in a transaction.
type shelf struct {
	words *store.Record[libraryRecord]
	notes *store.Record[notesRecord]
}

func openShelf(t *store.Txn, server uint64) (s shelf, err error) {
	if s.words, err = libraries.At(server).Open(t); err == nil {
		s.notes, err = notes.At(server).Open(t)
	}
	return s, err
}

func (s shelf) library() Library {
	return Library{s.notes.Data.annotate(s.words.Data.library()), s.words.Revision + s.notes.Revision}
}

// Library returns a server's library.
func (s *Store) Library(ctx context.Context, server uint64) (library Library, err error) {
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		shelf, err := openShelf(t, server)
		if err == nil {
			library = shelf.library()
		}
		return err
	}, libraries.At(server).Key, notes.At(server).Key)
	return library, err
}

// bareLibrary returns a server's words without their notes.
func (s *Store) bareLibrary(ctx context.Context, server uint64) (Words, error) {
	r, err := libraries.At(server).Fetch(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return r.Data.library(), nil
}

// EditLibrary applies edit to the library of the action's server. edit may run
// several times, or not at all for an action that has been applied. The library
// comes back as stored, also when edit fails.
func (s *Store) EditLibrary(ctx context.Context, action Action, edit func(*Library) error) (Library, error) {
	if err := need(edit != nil, "an edit"); err != nil {
		return Library{}, err
	}
	library, _, err := s.EditLibraryOnce(ctx, action, func(library *Library) (Receipt, error) { return Receipt{}, edit(library) })
	return library, err
}

// Receipt is what an admin is told of their edit.
type Receipt struct {
	Notice string
	// Word is one to show them, if any.
	Word string
}

// EditLibraryOnce is [Store.EditLibrary] for an edit with a receipt. If the library is as
// the admin's last edit left it, and that had the same Press, it returns that receipt again.
func (s *Store) EditLibraryOnce(ctx context.Context, action Action, edit func(*Library) (Receipt, error)) (library Library, receipt Receipt, err error) {
	if err := s.begin(ctx, action.inServer(), need(edit != nil, "an edit")); err != nil {
		return library, receipt, err
	}
	var refused error
	press := action.press()
	receiptRef := receipts.At(action.Server, decimal(action.Player))
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		shelf, err := openShelf(t, action.Server)
		if err != nil {
			return err
		}
		last, err := receiptRef.Open(t)
		if err != nil {
			return err
		}
		receipt, refused = Receipt{}, nil
		edited := shelf.library()
		if press != 0 && uint64(last.Data.Press) == press && last.Data.Revision == edited.Revision {
			receipt = Receipt{last.Data.Notice, last.Data.Word}
		} else if !shelf.words.Has(action.stamp()) {
			if receipt, refused = edit(&edited); refused == nil {
				server, err := servers.At(action.Server).Open(t)
				if err == nil {
					err = s.restock(t, action, shelf, server, edited.Words)
				}
				if err != nil {
					return err
				}
			}
			shelf.words.Save(t, action.stamp())
			if receipt != (Receipt{}) && refused == nil {
				last.Data = receiptRecord{id(press), shelf.library().Revision, receipt.Notice, receipt.Word}
				last.Save(t, store.Stamp{})
			}
		}
		library = shelf.library()
		return nil
	}, libraries.At(action.Server).Key, notes.At(action.Server).Key, receiptRef.Key)
	return library, receipt, cmp.Or(err, refused)
}

// restock puts words on the shelf. It saves all that follows from them, but not their own record.
func (s *Store) restock(t *store.Txn, action Action, shelf shelf, server *store.Record[serverRecord], words Words) error {
	before := shelf.words.Data.library()
	if err := checkWords(words, before, s.languages.First(server.Data.Language)); err != nil {
		return err
	}
	if words.NoteBytes() > wordle.MostNoteBytes {
		return ErrNotesFull
	}
	if shelf.words.Data, shelf.notes.Data = recordLibrary(words), recordNotes(words); shelf.notes.Exists() || len(shelf.notes.Data) > 0 {
		shelf.notes.Save(t, store.Stamp{})
	}
	if pinned := server.Data.pinnedNotes(words, s.inPlay(server.Data)); !maps.Equal(pinned, server.Data.Notes) {
		server.Data.Notes = pinned
		server.Save(t, store.Stamp{})
	}
	return s.noteWordless(t, action, server.Data, before)
}
