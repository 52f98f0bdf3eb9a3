package state

import (
	"cmp"
	"context"
	"io/fs"
	"maps"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
)

// OpenLanguages returns the built-in languages with those in a host's folder, which can also
// change them. Its error names the file and the line of each fault.
func OpenLanguages(folder fs.FS) (*Languages, error) { return language.Open(folder) }

// Languages returns those in which the store's games are played.
func (s *Store) Languages() *Languages { return s.languages }

// Audience is the languages that a player and their server have chosen. Either may be
// empty, or name one that is no longer installed.
type Audience struct{ Player, Server LanguageCode }

// Audience returns that of an action. It also returns the action with what it has read
// of its server, which spares the move that follows from reading that again.
//
// The action counts as a use by its player and in its server, which keeps their data from being deleted.
func (s *Store) Audience(ctx context.Context, action Action) (Audience, Action, error) {
	chosen, place := playerLanguages.At(action.Player), servers.At(action.Server)
	read, err := s.db.ReadBatch(ctx, []store.Key{chosen.Key, playerUses.At(action.Player).Key}, []store.Key{place.Key, serverUses.At(action.Server).Key})
	if err != nil {
		return Audience{}, action, err
	}
	player, errPlayer := chosen.In(read)
	server, errServer := place.In(read)
	if err := cmp.Or(errPlayer, errServer); err != nil {
		return Audience{}, action, err
	}
	if err = s.noteUse(ctx, action, read); err == nil {
		action.server = server
	}
	return Audience{player.Data.Code, server.Data.Language}, action, err
}

// SetLanguage has the acting player spoken to in a language. The empty code undoes that.
func (s *Store) SetLanguage(ctx context.Context, action Action, code LanguageCode) error {
	if err := s.begin(ctx, action.byPlayer(), s.checkLanguage(code)); err != nil {
		return err
	}
	ref, stamp := playerLanguages.At(action.Player), action.stamp()
	// The player's record may have had this action already, for their other settings.
	action.ID = 0
	return s.act(ctx, action, toLook, func(a *actor) error {
		r, err := ref.Open(a.t)
		if err == nil && !r.Has(stamp) {
			r.Data.Code = code
			r.Save(a.t, stamp)
		}
		return err
	}, ref.Key)
}

// SpoilsError refuses a change of language that would spoil words of the library, which is at Revision.
type SpoilsError struct {
	wordle.Spoilage
	Revision int64
}

func (SpoilsError) Error() string { return "the language would spoil words in the library" }

// SetServerLanguage changes the language of the action's server, and puts its library into that
// language's letters. If that spoils any word it returns a [SpoilsError], unless agreed is the
// revision of such an error and the library still has it.
func (s *Store) SetServerLanguage(ctx context.Context, action Action, code LanguageCode, agreed int64) (Server, error) {
	if err := s.begin(ctx, action.inServer(), action.dated(), need(code != "", "a language"), s.checkLanguage(code)); err != nil {
		return Server{}, err
	}
	ref := servers.At(action.Server)
	var changed serverRecord
	err := s.db.Transact(ctx, func(t *store.Txn) error {
		server, err := ref.Open(t)
		if err != nil {
			return err
		}
		shelf, err := openShelf(t, action.Server)
		if changed = server.Data; err != nil || shelf.words.Has(action.stamp()) {
			return err
		}
		library := shelf.library()
		words, spoilage := library.Words.Refold(s.languages.First(code))
		if !spoilage.None() && agreed != library.Revision {
			return SpoilsError{spoilage, library.Revision}
		}
		puzzle := s.usualPuzzle(server.Data)
		server.Data.speak(code)
		if err := cmp.Or(s.notePuzzle(t, action, puzzle, server.Data), s.restock(t, action, shelf, server, words)); err != nil {
			return err
		}
		shelf.words.Save(t, action.stamp())
		server.Save(t, store.Stamp{})
		if changed = server.Data; changed.Results.live() == 0 {
			return nil
		}
		return s.startResults(t, action, changed, false)
	}, ref.Key, libraries.At(action.Server).Key, notes.At(action.Server).Key)
	if err != nil {
		return Server{}, err
	}
	return s.serverOf(changed)
}

// inPlay returns a server's pinned words as its library has them. A change of language puts the
// library into other letters, while a word that was drawn before is played on in the old ones.
func (s *Store) inPlay(r serverRecord) wordle.Fixed {
	fixed := maps.Clone(r.Pins)
	for date, word := range r.Pins {
		if r.languageOn(date) != r.Language {
			fixed[date] = s.languages.First(r.Language).Fold(cmp.Or(r.Notes[word].Spelling, word))
		}
	}
	return wordle.Fixed(fixed)
}

// usualPuzzle returns a server's default. One that it has chosen stays stored even if it is
// not installed, since it may come back.
func (s *Store) usualPuzzle(r serverRecord) wordle.Puzzle {
	if chosen := wordle.Puzzle(r.Puzzle); chosen.Among(s.languages) {
		return chosen
	}
	return wordle.UsualPuzzle(s.languages.First(r.Language))
}
