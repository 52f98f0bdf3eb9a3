package state

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"tilebot/internal/calendar"
	"tilebot/internal/wordle"
	"tilebot/internal/words"
)

// Why a server's own puzzle has no word for a date.
var (
	ErrLibraryEmpty = errors.New("the server's library is empty")
	ErrNoWordToday  = errors.New("every word of the server's library is set for another date")
)

var errImportUnfinished = errors.New("an import into this store did not finish; run tilebot import again")

// Prepare readies a store for play: at the first start it makes the secret from
// which daily words are drawn.
func (s *Store) Prepare(ctx context.Context) error {
	_, err := s.secret(ctx)
	return err
}

func (s *Store) secret(ctx context.Context) (secret []byte, err error) {
	err = s.transact(ctx, func(t *txn) error {
		meta, err := open[metaRecord](t, metaKey())
		if err != nil {
			return err
		}
		if meta.Data.Importing {
			return errImportUnfinished
		}
		if len(meta.Data.Secret) == 0 {
			meta.Data.Secret = make([]byte, sha256.Size)
			_, _ = rand.Read(meta.Data.Secret) // never fails
			meta.save(t, Action{}, 0)
		}
		secret = meta.Data.Secret
		return nil
	}, metaKey())
	return secret, err
}

// drawLot returns bytes that are the same for everyone with the secret, and
// that nobody else can foresee.
func drawLot(secret []byte, purpose string, date calendar.Date) [32]byte {
	mac := hmac.New(sha256.New, secret)
	_, _ = fmt.Fprint(mac, purpose, " ", date)
	return [32]byte(mac.Sum(nil))
}

// pin draws date's word from library and returns pins with it.
func pin(pins pinsRecord, library wordle.Library, lot [32]byte, date calendar.Date) (pinsRecord, error) {
	if len(library) == 0 {
		return nil, ErrLibraryEmpty
	}
	word, ok := library.Draw(date, binary.BigEndian.Uint64(lot[:]), pins[date-1])
	if !ok {
		return nil, ErrNoWordToday
	}
	return pins.with(date, word), nil
}

// drawBuiltIn pins date's word unless it is pinned, and caches it.
func (s *Store) drawBuiltIn(ctx context.Context, puzzle wordle.Puzzle, date calendar.Date) error {
	secret, err := s.secret(ctx)
	if err != nil {
		return err
	}
	var word string
	err = s.transact(ctx, func(t *txn) error {
		r, err := open[wordsRecord](t, wordsKey(puzzle))
		if err != nil {
			return err
		}
		if r.Data.Pins[date] == "" {
			library := libraryOf(words.Answers(puzzle.Length()), r.Data.Used)
			if r.Data.Pins, err = pin(r.Data.Pins, library, drawLot(secret, string(puzzle), date), date); err != nil {
				return err
			}
			r.Data.Used = recordLibrary(library).Used
			r.save(t, Action{}, 0)
		}
		word = r.Data.Pins[date]
		return nil
	}, wordsKey(puzzle))
	if err == nil {
		s.pinned.put(puzzle, date, word)
	}
	return err
}

// drawFromLibrary pins date's word unless it is pinned, and returns the server.
func (s *Store) drawFromLibrary(ctx context.Context, server uint64, date calendar.Date) (drawn serverRecord, err error) {
	secret, err := s.secret(ctx)
	if err != nil {
		return drawn, err
	}
	err = s.transact(ctx, func(t *txn) error {
		r, err := open[serverRecord](t, serverKey(server))
		if err != nil {
			return err
		}
		if r.Data.Pins[date] == "" {
			stored, err := open[libraryRecord](t, libraryKey(server))
			if err != nil {
				return err
			}
			library := stored.Data.library()
			if r.Data.Pins, err = pin(r.Data.Pins, library, drawLot(secret, decimal(server), date), date); err != nil {
				return err
			}
			stored.Data = recordLibrary(library)
			stored.save(t, Action{}, 0)
			r.save(t, Action{}, 0)
		}
		drawn = r.Data
		return nil
	}, serverKey(server))
	return drawn, err
}

// pinCache remembers the built-in puzzles' words, which never change once pinned.
type pinCache struct {
	mu   sync.Mutex
	pins map[wordle.Puzzle]pinsRecord
}

func (c *pinCache) get(puzzle wordle.Puzzle, date calendar.Date) (string, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	word, ok := c.pins[puzzle][date]
	return word, ok
}

func (c *pinCache) put(puzzle wordle.Puzzle, date calendar.Date, word string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pins == nil {
		c.pins = map[wordle.Puzzle]pinsRecord{}
	}
	c.pins[puzzle] = c.pins[puzzle].with(date, word)
}
