package boards

import (
	"context"
	"errors"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/state/core"
	"tilebot/state/libraries"
	"tilebot/state/players"
)

// Guess plays a word, which it folds as the board's language does. A daily ref's server is always that
// of the action. With a [wordle.Refusal] or [player.ErrDatePassed] the board comes back unplayed.
//
// The zero ref stands for the board that the guess is for. If the player may have meant another,
// Guess returns a [player.WhichBoardError], and holds the word for [Boards.PlaceGuess].
// If the guess is for a race or a co-op game, it returns a [player.TogetherError].
func (s Boards) Guess(ctx context.Context, action core.Action, ref player.Ref, word string) (player.Board, error) {
	return s.onBoard(ctx, action, func(t turn) (player.Board, error) {
		if ref.Mode != 0 {
			return t.guess(ref, word)
		}
		aim, err := t.aim(action, word)
		switch {
		case err != nil:
			return player.Board{}, err
		case len(aim.Choices) == 0:
			return t.guess(aim.Board, word)
		}
		t.Held = player.HeldGuess{ID: action.ID, At: action.At, Word: word}
		if aim.Board.Mode == 0 {
			return player.Board{}, player.WhichBoardError{Choices: aim.Choices}
		}
		board, refused := t.Guess(aim.Board, word, action.At, t.words)
		if leavesBoard(refused) {
			return board, player.WhichBoardError{Choices: aim.Choices, Refused: refused}
		}
		if libraries.LacksWord(refused) || errors.Is(refused, player.ErrLanguageGone) {
			return player.Board{}, player.WhichBoardError{Choices: aim.Choices}
		}
		return board, refused
	})
}

// guess plays a word on a board or, in a repeat, shows the board that it was played on.
func (t turn) guess(ref player.Ref, word string) (player.Board, error) {
	ref, err := t.here(ref)
	switch {
	case err != nil:
		return player.Board{}, err
	case !t.Repeat:
		return t.Guess(ref, word, t.Visit.At, t.words)
	case ref.Mode == player.Daily:
		ref.Date = t.Dailies[ref.Series].Date
	}
	return t.Board(ref, t.Visit.At)
}

// aim returns where a guess that names no board goes or, in a repeat, went.
func (t turn) aim(action core.Action, word string) (player.Aim, error) {
	if t.Repeat && t.Held.ID != action.ID {
		if ref, used := t.UsedAt(action.Server, action.At); used {
			return player.Aim{Board: ref}, nil
		}
	}
	ended, err := t.AimTogether(action.Player, t.Visit, func(ref together.Ref) (wordle.Race, wordle.Coop) {
		return Races.Read(t.World.Reader, ref), Coops.Read(t.World.Reader, ref)
	})
	if err != nil {
		return player.Aim{}, err
	}
	usual := player.SeriesOf(t.World.UsualPuzzle(action.Server), action.Server)
	return t.Aim(word, usual, ended, t.Visit, t.words.Languages(), t.words.formOn)
}

// PlaceGuess plays the guess that the action held was asked about, and returns its word too.
// It does so once, however often it is called.
func (s Boards) PlaceGuess(ctx context.Context, action core.Action, ref player.Ref, held ids.Action) (board player.Board, word string, err error) {
	board, err = s.onRef(ctx, action, ref, func(t turn, ref player.Ref) (player.Board, error) {
		word = t.Held.Word
		return t.Place(held, ref, action.At, t.words)
	})
	return board, word, err
}

// CancelGuess lets go of the guess that the action held was asked about. It reports false if that has been played.
func (s Boards) CancelGuess(ctx context.Context, action core.Action, held ids.Action) (cancelled bool, err error) {
	err = s.Act(ctx, action, players.ToLook, func(a *players.Actor) error {
		cancelled = a.Cancel(held)
		return nil
	})
	return cancelled, err
}
