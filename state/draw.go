package state

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// Why a server's own puzzle has no word for a date.
var (
	ErrLibraryEmpty = error(player.NoWordError("the server's library is empty"))
	ErrNoWordToday  = error(player.NoWordError("every word of the server's library is set for another date"))
	ErrDayOff       = error(player.NoWordError("the server has no word on that day of the week"))
)

func lacksWord(err error) bool { return errors.As(err, new(player.NoWordError)) }

// drawLot returns bytes that are the same for everyone with the secret, and
// that nobody else can foresee.
func drawLot(secret []byte, purpose string, date calendar.Date) [32]byte {
	mac := hmac.New(sha256.New, secret)
	_, _ = fmt.Fprint(mac, purpose, " ", date)
	return [32]byte(mac.Sum(nil))
}

// drawOf names the record of a built-in puzzle's draw.
func drawOf(puzzle wordle.Puzzle) store.Ref[wordsRecord] { return draws.At(0, string(puzzle)) }

// answersOf names the record that keeps the word of a date.
func answersOf(series player.Series, date calendar.Date) store.Ref[answersRecord] {
	return answers.At(series.Server, string(series.Puzzle), date.Time().Format("2006-01"))
}

// keepAnswers keeps pinned words for good. It never replaces a date's word.
func keepAnswers(t *store.Txn, series player.Series, pins pinsRecord) error {
	for date, word := range pins {
		r, err := answersOf(series, date).Open(t)
		if err != nil {
			return err
		}
		if r.Data[date] == "" {
			r.Data = with(r.Data, date, word)
			r.Save(t, store.Stamp{})
		}
	}
	return nil
}

func upgradeDraw(t *store.Txn, r *store.Record[wordsRecord]) error {
	if r.Version == 1 {
		r.Data.Span = r.Data.Pins.span()
		r.Save(t, store.Stamp{})
	}
	return keepAnswers(t, player.Series{Puzzle: wordle.Puzzle(r.Key.Detail())}, r.Data.Pins)
}

// pin returns pins with date's word: the one that it has had, else one drawn from library.
// previous is the word of the date before, as the library has it.
func pin(t *store.Txn, series player.Series, pins pinsRecord, library wordle.Library, lot [32]byte, date calendar.Date, previous string) (pinsRecord, error) {
	kept, err := answersOf(series, date).Open(t)
	if err != nil {
		return nil, err
	}
	word, found := kept.Data[date]
	if !found {
		if len(library) == 0 {
			return nil, ErrLibraryEmpty
		}
		if word, found = library.Draw(date, binary.BigEndian.Uint64(lot[:]), previous); !found {
			return nil, ErrNoWordToday
		}
	}
	// The earlier pins go along, for they may have been put back after a loss of data.
	all := pinsRecord{date: word}
	maps.Copy(all, pins)
	return pins.with(date, word), keepAnswers(t, series, all)
}

// drawBuiltIn pins date's word unless it is pinned.
func (s *Store) drawBuiltIn(ctx context.Context, puzzle wordle.Puzzle, date calendar.Date) error {
	return s.changeFoundation(ctx, func(t *store.Txn, f *foundation) (err error) {
		r := f.draws[puzzle]
		if r.Data.Pins[date] != "" {
			return nil
		}
		library := libraryOf(s.languages.First(puzzle.Language()).Answers(puzzle.Length()), r.Data.Used)
		lot := drawLot(f.meta.Data.Secret, string(puzzle), date)
		if r.Data.Pins, err = pin(t, player.Series{Puzzle: puzzle}, r.Data.Pins, library, lot, date, r.Data.Pins[date-1]); err == nil {
			r.Data.Used, r.Data.Span = recordLibrary(library).Used, r.Data.Span.with(date)
			r.Save(t, store.Stamp{})
		}
		return err
	})
}

// drawFromLibrary pins date's word unless it is pinned, and returns the server.
func (s *Store) drawFromLibrary(ctx context.Context, series player.Series, date calendar.Date) (drawn serverRecord, err error) {
	server := series.Server
	secret, err := s.secret(ctx)
	if err != nil {
		return drawn, err
	}
	err = s.db.Transact(ctx, func(t *store.Txn) error {
		r, err := servers.At(server).Open(t)
		if err != nil {
			return err
		}
		if r.Data.Pins[date] == "" {
			if r.Data.DaysOff.Covers(date) {
				return ErrDayOff
			}
			shelf, err := openShelf(t, server)
			if err != nil {
				return err
			}
			library, lot := shelf.library().Words, drawLot(secret, decimal(server), date)
			if r.Data.Pins, err = pin(t, series, r.Data.Pins, library, lot, date, s.inPlay(r.Data)[date-1]); err != nil {
				return err
			}
			shelf.words.Data, r.Data.Span, r.Data.Notes = recordLibrary(library), r.Data.Span.with(date), r.Data.pinnedNotes(library, s.inPlay(r.Data))
			shelf.words.Save(t, store.Stamp{})
			r.Save(t, store.Stamp{})
		}
		drawn = r.Data
		return nil
	}, servers.At(server).Key)
	return drawn, err
}

// drawAgain gives a date that is over everywhere a word, and leaves the library as it is.
// Otherwise one member's archive could use up the words that are still to come.
func (s *Store) drawAgain(ctx context.Context, series player.Series, date calendar.Date) error {
	library, err := s.bareLibrary(ctx, series.Server)
	if err != nil {
		return err
	}
	return s.db.Transact(ctx, func(t *store.Txn) error {
		word, found := library.DrawAgain(date, rand.Uint64())
		if !found {
			return ErrNoWordToday
		}
		return keepAnswers(t, series, pinsRecord{date: word})
	}, answersOf(series, date).Key)
}
