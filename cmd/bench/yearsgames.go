package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/cards"
	"tilebot/state/libraries"
	"tilebot/state/reminders"
)

// playAlone plays the day's board and, on one visit in three, something else.
func (r *regular) playAlone(ctx context.Context, daily player.Board) error {
	others := []func(context.Context) error{
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.ServerWords) },
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.English6) },
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.PuzzleOf("es", 5)) },
		func(ctx context.Context) error {
			word := wordle.Game{Answer: "crane"}
			return r.finish(ctx)(r.store.StartPractice(ctx, r.act(), word, player.PracticeWish{}))
		},
		r.playArchive, r.clearTable, r.chooseSettings,
		func(ctx context.Context) error {
			_, err := r.store.StartDaily(ctx, r.act(), []string{"animals"})
			return err
		},
	}
	if daily.Ref.Date = 0; r.random.IntN(20) == 0 {
		// This game is left unfinished.
		daily.Game.Answer = misses[0]
	}
	_, err := r.store.Guess(ctx, r.act(), daily.Ref, daily.Game.Answer)
	if pick := r.random.IntN(3 * len(others)); err == nil && pick < len(others) {
		return others[pick](ctx)
	}
	return err
}

func (r *regular) playDaily(ctx context.Context, puzzle wordle.Puzzle) error {
	board, err := r.store.OpenBoard(ctx, r.act(), puzzle)
	if err == nil && puzzle == wordle.ServerWords {
		board, err = r.store.TakeHint(ctx, r.act(), board.Ref)
	}
	return r.finish(ctx)(board, err)
}

// finish returns a function that wins a board which has just been opened, and sometimes shares it.
func (r *regular) finish(ctx context.Context) func(player.Board, error) error {
	return func(board player.Board, err error) error {
		if err == nil {
			_, err = r.store.Guess(ctx, r.act(), board.Ref, board.Game.Answer)
		}
		if err == nil && r.random.IntN(20) == 0 {
			_, err = r.store.Once(ctx, r.act(), board.Ref.SharedIn(clubChannel))
		}
		return err
	}
}

func (r *regular) playArchive(ctx context.Context) error {
	board, err := r.store.OpenArchive(ctx, r.act(), wordle.English5, calendar.Date(-3-r.random.IntN(300)))
	if errors.As(err, new(player.PlayedError)) || errors.As(err, new(libraries.BeforeArchiveError)) || err == nil && board.Game.Over() {
		return nil
	}
	return r.finish(ctx)(board, err)
}

func (r *regular) chooseSettings(ctx context.Context) error {
	_, err := r.store.SetReminder(ctx, r.act(), reminders.Wish{Channel: ids.Channel(playerID(r.n) + 1), Hour: 9})
	if err == nil {
		_, err = r.store.Visit(ctx, r.act(), func(s *player.Settings) { s.Zone = zones[r.n%len(zones)] })
	}
	return cmp.Or(err, r.store.SetLanguage(ctx, r.act(), "de"))
}

// playTogether plays one game of each kind that takes two or more.
func playTogether(ctx context.Context, group []*regular) error {
	for i, play := range []func(context.Context, []*regular) error{playChallenge, playDuel, playCoop, playRace, playParty} {
		for _, r := range group {
			r.now = r.now.Truncate(time.Hour).Add(time.Duration(i+1) * 10 * time.Minute)
		}
		if err := play(ctx, group); err != nil {
			return err
		}
	}
	return nil
}

func playChallenge(ctx context.Context, group []*regular) error {
	host := group[0]
	challenge, err := host.store.SetChallenge(ctx, host.act(), wordle.Game{Answer: "crane"})
	for _, r := range group[1:] {
		err = cmp.Or(err, r.finish(ctx)(r.store.TakeChallenge(ctx, r.act(), challenge.ID, boards.Post{Channel: clubChannel, Message: 1})))
	}
	return err
}

func playDuel(ctx context.Context, group []*regular) error {
	host, guest := group[0].act(), group[1].act()
	table := memory.NewDeal(memory.Small, "animals", group[0].random).Table
	// A duel only counts once it has been played for this long.
	table.Moves = table.Size().Pairs()
	ref := together.Ref{ID: host.ID}
	_, err := cards.Duels.Move(ctx, group[0].store.Games, host, ref, func(memory.Duel) (memory.Duel, error) {
		duel := memory.Duel{ID: host.ID, Players: [2]memory.Duellist{{ID: host.Player}, {ID: guest.Player}}, Phase: memory.Playing, Table: table, Touched: host.At}
		return duel.Resign(guest.Player, host.At)
	})
	return err
}

// freshGame is the start of the game that an action begins in the club's channel.
func freshGame(action state.Action) together.SharedGame {
	ref := together.Ref{Channel: clubChannel, ID: action.ID}
	return together.SharedGame{Ref: ref, Server: action.Server, Touched: action.At}
}

func playCoop(ctx context.Context, group []*regular) error {
	store, host := group[0].store, group[0].act()
	game, err := store.OpenCoop(ctx, host, freshGame(host), wordle.CoopWish{Answer: "crane"})
	for i, word := range []string{misses[0], "crane"} {
		action := group[i].act()
		_, failed := boards.Coops.Move(ctx, store.Games, action, game.Ref, func(coop wordle.Coop) (wordle.Coop, error) {
			return coop.Guess(action.Member(), word, language.English(), action.At)
		})
		err = cmp.Or(err, failed)
	}
	return err
}

func playRace(ctx context.Context, group []*regular) (err error) {
	fresh := freshGame(group[0].act())
	move := func(r *regular, move func(wordle.Race, state.Action) (wordle.Race, error)) {
		action := r.act()
		apply := func(race wordle.Race) (wordle.Race, error) { return move(race, action) }
		_, failed := boards.Races.Move(ctx, r.store.Games, action, fresh.Ref, apply)
		err = cmp.Or(err, failed)
	}
	move(group[0], func(_ wordle.Race, a state.Action) (wordle.Race, error) {
		return wordle.NewRace(fresh, a.Member(), wordle.Game{Answer: "crane"}), nil
	})
	for _, r := range group[1:] {
		move(r, func(race wordle.Race, a state.Action) (wordle.Race, error) { return race.Join(a.Member(), a.At) })
	}
	move(group[0], func(race wordle.Race, a state.Action) (wordle.Race, error) { return race.Start(a.Player, a.At) })
	for _, r := range group {
		r.now = r.now.Add(time.Minute)
		move(r, func(race wordle.Race, a state.Action) (wordle.Race, error) {
			return race.Guess(a.Player, "crane", language.English(), a.At)
		})
	}
	return err
}

func playParty(ctx context.Context, group []*regular) error {
	host := group[0]
	action, deal := host.act(), memory.NewDeal(memory.Small, "animals", host.random)
	fresh := freshGame(action)
	_, err := cards.Parties.Move(ctx, host.store.Games, action, fresh.Ref, func(memory.Party) (memory.Party, error) {
		return memory.NewParty(fresh, deal), nil
	})
	now := host.now
	for pair := range memory.Face(memory.Small.Pairs()) {
		r := group[int(pair)%2]
		r.now = now.Add(time.Minute)
		for card, face := range deal.Table.Faces {
			if face != pair {
				continue
			}
			action := r.act()
			flip := func(party memory.Party) (memory.Party, error) {
				return party.Flip(action.Member(), memory.Card(card), action.At, time.Second)
			}
			_, failed := cards.Parties.Move(ctx, r.store.Games, action, fresh.Ref, flip)
			err = cmp.Or(err, failed)
		}
		now = r.now
	}
	return err
}
