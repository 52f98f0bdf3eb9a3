package state_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/internal/testkit/statetest"
	"tilebot/state/cards"
)

func racingWriters(b *statetest.Rig) {
	added := language.English().Answers(6)[:48]
	var writers errgroup.Group
	for _, word := range added {
		writers.Go(func() error {
			_, err := b.Edit(b.By(1), func(l *wordle.Library) error { return l.Add(wordle.Entry{Word: word}) })
			return err
		})
	}
	b.Must(writers.Wait())
	b.Reopen()
	library, err := b.Library(b.T.Context(), statetest.Server)
	if b.Must(err); len(library.Words) != len(added) {
		b.T.Errorf("%d of %d words are there", len(library.Words), len(added))
	}
}

func racingFlips(b *statetest.Rig) {
	for owner := range ids.Player(20) {
		game, err := b.StartSolo(b.T.Context(), b.By(owner+1), statetest.Unshuffled(), memory.Wish{})
		b.Must(err)
		var taken atomic.Int32
		var presses errgroup.Group
		for card := range memory.Card(6) {
			presses.Go(func() error {
				flip := cards.Flip{Button: memory.Button{Deal: game.Deal, Message: game.Message}, Card: card, MissShows: time.Second}
				switch _, err := b.FlipSolo(b.T.Context(), b.By(owner+1), flip); {
				case err == nil:
					taken.Add(1)
				case !errors.Is(err, memory.ErrDuringMiss):
					return err
				}
				return nil
			})
		}
		b.Must(presses.Wait())
		if game, err = b.Solo(b.T.Context(), owner+1, false); err != nil || taken.Load() != 2 || game.Table.Moves != 1 {
			b.T.Fatalf("%d presses were taken for %d moves: %v", taken.Load(), game.Table.Moves, err)
		}
	}
}

func repeatedAction(b *statetest.Rig) {
	action := b.By(1)
	for range 2 {
		// Applied twice, this would put the player back.
		if hidden, err := b.Hide(b.T.Context(), action, 2); err != nil || !hidden {
			b.T.Fatalf("hidden is %v: %v", hidden, err)
		}
		b.Reopen()
	}
	first := b.By(1)
	_, err := b.StartSolo(b.T.Context(), first, statetest.Unshuffled(), memory.Wish{})
	b.Must(err)
	b.Pass(14 * time.Minute)
	second := b.By(1)
	_, err = b.StartSolo(b.T.Context(), second, memory.NewDeal(memory.Huge, "", cards.Shuffler()), memory.Wish{})
	b.Must(err)
	if game, err := b.StartSolo(b.T.Context(), first, statetest.Unshuffled(), memory.Wish{}); err != nil || game.Deal != second.ID {
		b.T.Errorf("a late repeat dealt again: %v", err)
	}
}

func refusedMove(b *statetest.Rig) {
	_, err := b.Guess(b.T.Context(), b.By(1), player.Ref{}, "soare")
	b.Must(err)
	if _, err := b.Guess(b.T.Context(), b.By(1), player.Ref{}, "zzzzz"); !errors.Is(err, wordle.Refusal{Cause: wordle.NotListed}) {
		b.T.Fatal(err)
	}
	board, err := b.OpenBoard(b.T.Context(), b.By(1), "")
	if b.Must(err); len(board.Game.Guesses) != 1 {
		b.T.Errorf("after a refusal the guesses are %v", board.Game.Guesses)
	}

	game, err := b.StartSolo(b.T.Context(), b.By(1), statetest.Unshuffled(), memory.Wish{})
	b.Must(err)
	before := b.Stored("solo:1")
	_, err = b.FlipSolo(b.T.Context(), b.By(1), cards.Flip{Button: memory.Button{Deal: game.Deal + 1, Message: game.Message}})
	if !errors.As(err, new(memory.Refusal)) || b.Stored("solo:1") != before {
		b.T.Errorf("a press from another deal was written, or not refused: %v", err)
	}
}

func dailyWord(b *statetest.Rig) {
	// All but ten words have been used.
	answers := language.English().Answers(5)
	b.Put("words:0:en5", fmt.Sprintf(`{"v":3,"rev":1,"data":{"used":%q}}`, strings.Join(answers[10:], " ")))
	drawn := map[string]bool{}
	for range 10 {
		b.Pass(24 * time.Hour)
		date := b.Today()
		var racers errgroup.Group
		for range 4 {
			racers.Go(func() error {
				r := b.DB.Reader(b.T.Context())
				b.BuiltInWord(r, wordle.English5, date)
				return r.Err()
			})
		}
		b.Must(racers.Wait())
		drawn[b.Answer()] = true
	}
	if got := slices.Sorted(maps.Keys(drawn)); !slices.Equal(got, answers[:10]) {
		b.T.Errorf("the last ten words were drawn as %v", got)
	}
	today := b.Answer()
	if b.Reopen(); b.Answer() != today {
		b.T.Error("a restart changed today's word")
	}
	if b.Pass(24 * time.Hour); b.Answer() == today {
		b.T.Error("the list started over with yesterday's word")
	}
}

func unreadableRecord(b *statetest.Rig) {
	for _, value := range []string{`{"v":99,"data":{"zone":7}}`, `{"v":1,"data":`, `{}`} {
		b.Put("player:1", value)
		_, err := b.Visit(b.T.Context(), b.By(1), nil)
		if err == nil || errors.Is(err, store.ErrNewerFormat) != strings.Contains(value, `"v":99`) || b.Stored("player:1") != value {
			b.T.Errorf("%s: %v, and now %s", value, err, b.Stored("player:1"))
		}
	}
}
