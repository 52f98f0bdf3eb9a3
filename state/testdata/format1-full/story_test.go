package state

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"testing/cryptotest"
	"time"

	"tilebot/internal/calendar"
	"tilebot/internal/memory"
	"tilebot/internal/player"
	"tilebot/internal/wordle"
)

const ann, bob, cy, dee, eve, fay = 1, 2, 3, 4, 5, 6

const club, barred = 900, 901

const (
	annsChallenge, evesChallenge, bobsPractice, wordsDraft      = 9001, 9003, 9011, 9081
	bobsSolo, bobsDeal                                          = 9031, 9033
	wonDuel, drawnDuel, invitedDuel, runningDuel, uncountedDuel = 9041, 9042, 9044, 9045, 9046
)

const day, missShows = 24 * time.Hour, time.Second

var storyEnds = time.Date(2026, 6, 18, 12, 0, 0, 0, time.UTC)

// told returns a store at the story's end.
func told(t *testing.T, options Options) *backend {
	b := &backend{t: t, options: options, now: storyEnds.Add(-8 * day)}
	b.ids.Store(10_000)
	b.open()
	// The same secret gives both stores the same words.
	cryptotest.SetGlobalRandom(t, 1)
	b.must(b.Prepare(t.Context()))
	b.playWeek()
	b.now = storyEnds.Add(-10 * time.Minute)
	b.playWordle()
	b.playMemory()
	b.must(b.Sweep(t.Context(), b.now.Add(confirmAfter)))
	b.now = storyEnds.Add(-time.Minute)
	b.leaveWorkUndone()
	b.prolong(b.client)
	return b
}

// daily opens a board and makes guesses, of which "" stands for the answer.
func (b *backend) daily(who uint64, puzzle wordle.Puzzle, guesses ...string) player.Board {
	board, err := b.OpenBoard(b.t.Context(), b.by(who), puzzle)
	b.must(err)
	for _, word := range guesses {
		if word == "" {
			word = board.Game.Answer
		}
		b.did(b.Guess(b.t.Context(), b.by(who), board.Ref, word))
	}
	return board
}

func (b *backend) playWeek() {
	ctx, lastDate := b.t.Context(), calendar.DateOf(storyEnds, time.UTC)
	b.did(b.EditLibrary(ctx, b.by(ann), func(l *Library) error {
		l.Words.Merge([]wordle.Entry{{Word: "badger"}, {Word: "ferret"}, {Word: "otter"}, {Word: "gopher", Date: lastDate + 2}})
		return nil
	}))
	b.did(b.SetUp(ctx, b.by(ann), Setup{Puzzle: wordle.English6, Channel: 70, Hour: new(7)}))
	b.did(b.SetUp(ctx, b.within(barred, ann), Setup{Channel: 71}))
	b.must(b.PauseRecap(ctx, barred, 71))
	for ; b.now.Before(storyEnds); b.now = b.now.Add(day) {
		b.must(b.Sweep(ctx, b.now))
		b.daily(ann, wordle.English5, "soare", "")
		b.daily(ann, wordle.ServerWords, "")
		b.daily(bob, wordle.English5, "soare", "clint", "")
		b.daily(cy, wordle.English6, "")
	}
}

func (b *backend) playWordle() {
	ctx := b.t.Context()
	b.did(b.ClaimRecap(ctx, club, b.now))
	b.daily(ann, wordle.English5, "")
	b.daily(cy, wordle.English6)
	b.daily(dee, wordle.English5, "")
	b.did(b.Hide(ctx, b.by(ann), dee))
	b.daily(eve, wordle.English5, "")

	// Bob moves east in the middle of a game.
	b.did(b.Configure(ctx, b.by(bob), func(s *player.Settings) { s.Hard, s.Tiles = true, player.Text }))
	b.daily(bob, wordle.English5, "soare")
	b.did(b.Configure(ctx, b.by(bob), func(s *player.Settings) { s.Zone = "Asia/Tokyo" }))
	practice, err := b.Practise(ctx, b.named(bobsPractice, bob), "crane")
	b.must(err)
	b.did(b.Guess(ctx, b.by(bob), practice.Ref, "slate"))

	b.did(b.SetChallenge(ctx, b.named(annsChallenge, ann), "maple"))
	b.did(b.SetChallenge(ctx, b.named(evesChallenge, eve), "cedar"))
	for _, who := range []uint64{bob, cy} {
		board, err := b.TakeChallenge(ctx, b.by(who), annsChallenge, Post{70, 700})
		b.must(err)
		b.did(b.Guess(ctx, b.by(who), board.Ref, map[uint64]string{bob: "slate", cy: "maple"}[who]))
	}
	draft := wordle.Library{{Word: "stoat", Used: true}, {Word: "weasel", Date: calendar.DateOf(b.now, time.UTC) + 20}}
	b.must(b.HoldDraft(ctx, b.named(wordsDraft, ann), draft))
}

func pictures(seed uint64) Deal {
	return NewDeal(memory.Medium, "food", rand.New(rand.NewPCG(seed, 1)))
}

func (b *backend) playMemory() {
	ctx := b.t.Context()
	for _, play := range []struct {
		deal, solo Action
		script     string
	}{
		{b.by(ann), b.by(ann), "xmmmmmmmm"}, {b.named(bobsDeal, bob), b.named(bobsSolo, bob), "mx1"},
	} {
		deal, err := b.StartDaily(ctx, play.deal, []string{"animals"})
		b.must(err)
		solo, err := b.StartSolo(ctx, play.solo, pictures(play.solo.Player), false)
		b.must(err)
		for _, game := range []Solo{deal, solo} {
			for _, card := range cardsFor(game.Table.Faces, 0, play.script) {
				b.now = b.now.Add(time.Second)
				button := memory.Button{Deal: game.Deal, Message: game.Message}
				b.did(b.FlipSolo(ctx, b.by(play.solo.Player), Flip{game.Date != 0, button, memory.Card(card), missShows}))
			}
		}
	}
	b.duel(ctx, wonDuel, "mxmmmmmmm")
	b.duel(ctx, drawnDuel, "mmmmxmmmm")
	b.duel(ctx, invitedDuel, "")
	b.duel(ctx, runningDuel, "mxm1")
}

// duel has Ann invite Bob, who accepts if there is a script to play.
func (b *backend) duel(ctx context.Context, id uint64, script string) {
	deal := pictures(id)
	duel, err := b.MoveDuel(ctx, b.named(id, ann), id, func(memory.Duel) (memory.Duel, error) {
		players := [2]memory.Duellist{{ID: ann, Name: "p1"}, {ID: bob, Name: "p2"}}
		return memory.Duel{ID: id, Players: players, Phase: memory.Invited, Look: deal.Look, Table: deal.Table, Touched: b.now}, nil
	})
	b.must(err)
	if script == "" {
		return
	}
	duel, err = b.MoveDuel(ctx, b.by(bob), id, func(d memory.Duel) (memory.Duel, error) {
		d.Look.Text = true
		return d.Accept(bob, b.now)
	})
	b.must(err)
	for _, card := range cardsFor(deal.Table.Faces, 0, script) {
		b.now = b.now.Add(time.Second)
		who := duel.Players[duel.Mover()].ID
		duel, err = b.MoveDuel(ctx, b.by(who), id, func(d memory.Duel) (memory.Duel, error) {
			return d.Flip(who, d.Turn, memory.Card(card), b.now, missShows)
		})
		b.must(err)
	}
}

// leaveWorkUndone plays the last minute, which no sweep follows.
func (b *backend) leaveWorkUndone() {
	ctx := b.t.Context()
	b.duel(b.dying(), uncountedDuel, "mmmmmmmm")
	b.now = storyEnds
	b.daily(fay, wordle.English6, "")
	board := b.daily(fay, wordle.English5, "soare")
	b.did(b.Guess(b.dying(), b.by(fay), board.Ref, board.Game.Answer))
	if err := b.Erase(b.dying(), b.by(eve)); !errors.Is(err, ErrBoardsPending) {
		b.t.Fatal("the deletion was not cut short:", err)
	}
	b.did(b.SetUp(ctx, b.by(ann), Setup{Zone: "Europe/Berlin"}))
	b.must(b.AwaitTurn(ctx, "recaps", time.Second))
}
