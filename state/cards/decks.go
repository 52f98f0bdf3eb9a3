package cards

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// Why a deck cannot be read or changed.
var (
	ErrNoSuchDeck   = errors.New("the server has no deck of that name")
	ErrTooManyDecks = errors.New("the server has as many decks as it can")
	ErrDeckChanged  = errors.New("the deck has changed since the admin saw it")
)

var (
	decks     = store.Declare[ids.Server](&Schema, store.Kind[memory.Deck]{Name: "deck", Review: core.ServerReview})
	deckLists = store.Declare[ids.Server](&Schema, store.Kind[[]memory.Listing]{
		Name: "decks", Review: core.ServerReview,
	})
)

// Deck is a deck as stored. The zero Deck is none.
type Deck struct {
	memory.Deck
	// Revision changes whenever the deck does.
	Revision int64
}

// deckAt takes a name in any case. A key holds only a digest of it, since it is a user's text.
func deckAt(server ids.Server, name string) store.Ref[memory.Deck] {
	digest := sha256.Sum256([]byte(strings.ToLower(name)))
	return decks.At(server, hex.EncodeToString(digest[:12]))
}

// Decks lists a server's decks by name.
func (s Cards) Decks(ctx context.Context, server ids.Server) ([]memory.Listing, error) {
	list, err := deckLists.At(server).Fetch(ctx, s.DB)
	return list.Data, err
}

// Deck returns the deck of a server that has that name, in any case, or [ErrNoSuchDeck].
func (s Cards) Deck(ctx context.Context, server ids.Server, name string) (Deck, error) {
	r, err := deckAt(server, name).Fetch(ctx, s.DB)
	if len(r.Data.Pairs) == 0 {
		return Deck{}, cmp.Or(err, ErrNoSuchDeck)
	}
	return Deck{r.Data, r.Revision}, nil
}

// SaveDeck adds a deck to the action's server, or replaces the one of its name. seen is the
// revision of that one which the admin knew of, or zero. Saving the same again changes nothing.
func (s Cards) SaveDeck(ctx context.Context, action core.Action, deck memory.Deck, seen int64) error {
	if err := core.Need(deck.Valid(), "a deck within its limits, with each face in only one pair"); err != nil {
		return err
	}
	return s.putDeck(ctx, action, deck, seen)
}

// RemoveDeck takes a deck from the action's server, if it is there at the revision that the admin has seen.
func (s Cards) RemoveDeck(ctx context.Context, action core.Action, name string, seen int64) error {
	return s.putDeck(ctx, action, memory.Deck{Name: name}, seen)
}

// putDeck removes a deck that has no pairs. Its record stays for as long as the action may be repeated.
func (s Cards) putDeck(ctx context.Context, action core.Action, deck memory.Deck, seen int64) error {
	ref, listed := deckAt(action.Server, deck.Name), deckLists.At(action.Server)
	_, err := ref.Update(ctx, s.DB, action.Stamp(), func(t *store.Txn, r *store.Record[memory.Deck]) error {
		if len(r.Data.Pairs) > 0 && r.Revision != seen && !slices.Equal(r.Data.Pairs, deck.Pairs) {
			return ErrDeckChanged
		}
		list := listed.Open(t)
		list.Data = slices.DeleteFunc(list.Data, func(other memory.Listing) bool { return other.Name == r.Data.Name })
		if len(deck.Pairs) == 0 {
			r.Replace(memory.Deck{})
			r.Keep = store.RememberedFor
		} else {
			r.Data, list.Data = deck, append(list.Data, memory.Listing{Name: deck.Name, Pairs: len(deck.Pairs)})
		}
		if len(list.Data) > memory.MostDecks {
			return ErrTooManyDecks
		}
		slices.SortFunc(list.Data, func(a, b memory.Listing) int {
			return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
		})
		list.Save(t, store.Stamp{})
		return action.InServer()
	}, listed.Key)
	return err
}

// EraseDecks deletes those of a server that is being deleted.
func EraseDecks(t *store.Txn, server ids.Server) {
	for _, deck := range deckLists.At(server).Open(t).Data {
		t.Delete(deckAt(server, deck.Name).Key)
	}
}

// Shuffler returns a source for a deal that nobody can foresee.
func Shuffler() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// DealAgain returns a new deal of a game's size and theme. If that was a deck which server no
// longer has, or not with enough pairs, it deals the game's own pairs.
func (s Cards) DealAgain(
	ctx context.Context, server ids.Server, size memory.Size, look memory.Look,
) (memory.Deal, error) {
	if !look.FromDeck() {
		return memory.NewDeal(size, look.Theme, Shuffler()), nil
	}
	stored, err := s.Deck(ctx, server, look.Theme)
	if err != nil && !errors.Is(err, ErrNoSuchDeck) {
		return memory.Deal{}, err
	}
	if !stored.Deals(size) {
		stored.Deck = memory.Deck{Name: look.Theme, Pairs: look.Pairs}
	}
	return stored.Deal(size, Shuffler()), nil
}
