package state_test

import (
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/cards"
	"tilebot/state/recaps"
)

func racingDecks(b *statetest.Rig) {
	ctx := b.T.Context()
	var saved atomic.Int32
	var admins errgroup.Group
	for n := range memory.MostDecks + 10 {
		admins.Go(func() error {
			switch err := b.SaveDeck(ctx, b.By(1), statetest.LetterDeck(fmt.Sprint("{deck}:", n)), 0); {
			case err == nil:
				saved.Add(1)
			case !errors.Is(err, cards.ErrTooManyDecks):
				return err
			}
			return nil
		})
	}
	b.Must(admins.Wait())
	b.Reopen()
	listed, err := b.Decks(ctx, statetest.Server)
	if b.Must(err); len(listed) != memory.MostDecks || saved.Load() != memory.MostDecks {
		b.T.Fatalf("%d decks were saved, and %d are listed", saved.Load(), len(listed))
	}
	for _, listing := range listed {
		deck, err := b.Deck(ctx, statetest.Server, listing.Name)
		b.Must(err)
		statetest.WantSame(b.T, "decks", statetest.LetterDeck(listing.Name), deck.Deck)
	}
}

func materialImported(b *statetest.Rig) {
	ctx, words := b.T.Context(), wordle.Library{{Word: "dna", Used: true, Note: wordle.Note{Meaning: "What genes are made of", Hint: "A double helix"}}}
	_, err := b.Edit(b.By(1), func(l *wordle.Library) error { return l.Add(words[0]) })
	b.Must(err)
	b.Must(b.SaveDeck(ctx, b.By(1), statetest.LetterDeck("Letters"), 0))
	solo, err := b.StartSolo(ctx, b.By(2), statetest.LetterDeck("Letters").Deal(memory.Small, cards.Shuffler()), memory.Wish{})
	b.Must(err)
	board, err := b.OpenBoard(ctx, b.By(2), wordle.ServerWords)
	b.Must(err)
	_, err = b.TakeHint(ctx, b.By(2), board.Ref)
	b.Must(err)
	_, err = b.Guess(ctx, b.By(2), board.Ref, "dna")
	b.Must(err)

	copied := b.Copy()
	b.Must(copied.Sweep(ctx, b.Now))

	library, err := copied.Library(ctx, statetest.Server)
	b.Must(err)
	statetest.WantSame(b.T, "libraries", words, library.Words)
	deck, err := copied.Deck(ctx, statetest.Server, "letters")
	b.Must(err)
	statetest.WantSame(b.T, "decks", statetest.LetterDeck("Letters"), deck.Deck)
	game, err := copied.Solo(ctx, 2, false)
	b.Must(err)
	statetest.WantSame(b.T, "cards", solo.Look, game.Look)
	date := board.Ref.Date
	file, err := copied.ResultsFile(ctx, recaps.FileRequest{Server: statetest.Server, Puzzle: wordle.ServerWords, First: date, Last: date, At: b.Now})
	b.Must(err)
	statetest.WantSame(b.T, "results files", player.ResultsFile{
		Members: []player.MemberResults{{Player: 2, Name: "p2", Attempts: []player.Attempt{{Date: date, Guesses: 1, Solved: true, Hinted: true}}}},
		Words:   map[calendar.Date]string{date: "dna"},
	}, file)
}
