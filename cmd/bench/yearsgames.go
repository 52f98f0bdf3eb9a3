package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/state"
	"tilebot/state/boards"
	"tilebot/state/libraries"
	"tilebot/state/reminders"
)

// playAlone plays the day's board and, on one visit in three, something else.
func (r *regular) playAlone(ctx context.Context, daily state.Board) error {
	others := []func(context.Context) error{
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.ServerWords) },
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.English6) },
		func(ctx context.Context) error { return r.playDaily(ctx, wordle.PuzzleOf("es", 5)) },
		func(ctx context.Context) error { return r.finish(ctx)(r.store.Practise(ctx, r.act(), "crane")) },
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
func (r *regular) finish(ctx context.Context) func(state.Board, error) error {
	return func(board state.Board, err error) error {
		if err == nil {
			_, err = r.store.Guess(ctx, r.act(), board.Ref, board.Game.Answer)
		}
		if err == nil && r.random.IntN(20) == 0 {
			_, _, err = r.store.Share(ctx, r.act(), board.Ref, clubChannel)
		}
		return err
	}
}

func (r *regular) playArchive(ctx context.Context) error {
	board, err := r.store.OpenArchive(ctx, r.act(), wordle.English5, state.Date(-3-r.random.IntN(300)))
	if errors.As(err, new(player.PlayedError)) || errors.As(err, new(libraries.BeforeArchiveError)) || err == nil && board.Game.Over() {
		return nil
	}
	return r.finish(ctx)(board, err)
}

func (r *regular) chooseSettings(ctx context.Context) error {
	_, err := r.store.SetReminder(ctx, r.act(), reminders.Wish{Channel: playerID(r.n) + 1, Hour: 9})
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
	challenge, err := host.store.SetChallenge(ctx, host.act(), "crane")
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
	_, err := group[0].store.MoveDuel(ctx, host, host.ID, func(memory.Duel) (memory.Duel, error) {
		duel := memory.Duel{ID: host.ID, Players: [2]memory.Duellist{{ID: host.Player}, {ID: guest.Player}}, Phase: memory.Playing, Table: table, Touched: host.At}
		return duel.Resign(guest.Player, host.At)
	})
	return err
}

func playCoop(ctx context.Context, group []*regular) error {
	store := group[0].store
	game, err := store.OpenCoop(ctx, group[0].act(), clubChannel, state.CoopWish{Answer: "crane"})
	for i, word := range []string{misses[0], "crane"} {
		action := group[i].act()
		_, failed := store.MoveCoop(ctx, action, game.Ref, func(coop state.Coop) (state.Coop, error) {
			return coop.Guess(action.Member(), word, language.English(), action.At)
		})
		err = cmp.Or(err, failed)
	}
	return err
}

func playRace(ctx context.Context, group []*regular) (err error) {
	fresh := group[0].act().Gathering(clubChannel)
	move := func(r *regular, move func(state.Race, state.Action) (state.Race, error)) {
		action := r.act()
		_, failed := r.store.MoveRace(ctx, action, fresh.Ref, func(race state.Race) (state.Race, error) { return move(race, action) })
		err = cmp.Or(err, failed)
	}
	move(group[0], func(_ state.Race, a state.Action) (state.Race, error) {
		return wordle.NewRace(fresh, a.Member(), wordle.Game{Answer: "crane"}), nil
	})
	for _, r := range group[1:] {
		move(r, func(race state.Race, a state.Action) (state.Race, error) { return race.Join(a.Member(), a.At) })
	}
	move(group[0], func(race state.Race, a state.Action) (state.Race, error) { return race.Start(a.Player, a.At) })
	for _, r := range group {
		r.now = r.now.Add(time.Minute)
		move(r, func(race state.Race, a state.Action) (state.Race, error) {
			return race.Guess(a.Player, "crane", language.English(), a.At)
		})
	}
	return err
}

func playParty(ctx context.Context, group []*regular) error {
	host := group[0]
	action, deal := host.act(), memory.NewDeal(memory.Small, "animals", host.random)
	fresh := action.Gathering(clubChannel)
	_, err := host.store.MoveParty(ctx, action, fresh.Ref, func(state.Party) (state.Party, error) {
		return state.Party{SharedGame: fresh, Table: deal.Table, Look: deal.Look}, nil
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
			_, failed := r.store.MoveParty(ctx, action, fresh.Ref, func(party state.Party) (state.Party, error) {
				return party.Flip(action.Member(), memory.Card(card), action.At, time.Second)
			})
			err = cmp.Or(err, failed)
		}
		now = r.now
	}
	return err
}
