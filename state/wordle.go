package state

import (
	"cmp"
	"context"
	"errors"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
)

// ErrNoServer means that a server's own puzzle was asked for outside a server.
var ErrNoServer = errors.New("the server puzzle needs a server")

// series returns what puzzle, or the default if that is empty, means where the player is.
func (a *actor) series(puzzle wordle.Puzzle) (player.Series, error) {
	server := a.visit.Server
	series := player.SeriesOf(cmp.Or(puzzle, a.world.defaultPuzzle(server)), server)
	if series.Puzzle == wordle.ServerWords && server == 0 {
		return series, ErrNoServer
	}
	return series, cmp.Or(a.world.store.checkPuzzle(series.Puzzle), Action{At: a.visit.At}.dated())
}

// onBoard runs a move that ends in a board. With a refusal that leaves a board to show, the
// player has still visited this server and used that board, to which their next guess must go.
// Where the server's own puzzle has no word, the board only says when the next one is due.
func (s *Store) onBoard(ctx context.Context, action Action, move func(*actor) (Board, error)) (board Board, err error) {
	var refused error
	err = s.act(ctx, action, toPlay, func(a *actor) (err error) {
		switch board, refused = move(a); {
		case lacksWord(refused):
			board = Board{}
			return cmp.Or(a.expect(&board), refused)
		case refused != nil && !leavesBoard(refused):
			return refused
		}
		if err := a.describe(&board); err != nil {
			return err
		}
		board.Losses = a.TakeLosses(a.visit)
		return nil
	})
	if err != nil {
		board.Losses = nil
	}
	return board, cmp.Or(err, refused)
}

// describe adds to a board what only its server can tell.
func (a *actor) describe(board *Board) (err error) {
	if board.Note, err = a.world.noteOf(*board); err != nil {
		return err
	}
	if ref := board.Ref; ref.Mode == player.Daily && ref.Series.Puzzle == wordle.ServerWords && (board.Game.Over() || board.Spent) {
		return a.expect(board)
	}
	return nil
}

// expect sets when the server's own puzzle next has a word.
func (a *actor) expect(board *Board) error {
	supply, err := a.world.supplyOf(player.SeriesOf(wordle.ServerWords, a.visit.Server))
	a.Expect(board, supply, a.visit.At)
	return err
}

func leavesBoard(err error) bool {
	return errors.As(err, new(wordle.Refusal)) || errors.As(err, new(player.WhichBoardError)) ||
		errors.Is(err, player.ErrDatePassed) || errors.Is(err, player.ErrGuessGone) || errors.Is(err, player.ErrPracticeUnderWay)
}

// OpenBoard returns the player's playable board of puzzle, or of the default
// puzzle if that is empty.
func (s *Store) OpenBoard(ctx context.Context, action Action, puzzle Puzzle) (Board, error) {
	return s.onBoard(ctx, action, func(a *actor) (Board, error) {
		series, err := a.series(puzzle)
		if err != nil {
			return Board{}, err
		}
		return a.Open(series, action.At, a.world)
	})
}

// ResumeBoard returns one of the player's boards, to which their next guess will then go.
// With [ErrDatePassed] it returns the playable board.
func (s *Store) ResumeBoard(ctx context.Context, action Action, ref Ref) (Board, error) {
	return s.onBoard(ctx, action, func(a *actor) (Board, error) {
		ref, err := a.here(ref)
		if err != nil {
			return Board{}, err
		}
		return a.Resume(ref, action.At, a.world)
	})
}

// TakeHint is [Store.ResumeBoard] for a player who asks for the hint. If the word has one and the
// game is not over, that is noted in the game.
func (s *Store) TakeHint(ctx context.Context, action Action, ref Ref) (Board, error) {
	return s.onBoard(ctx, action, func(a *actor) (Board, error) {
		ref, err := a.here(ref)
		if err != nil {
			return Board{}, err
		}
		board, err := a.Resume(ref, action.At, a.world)
		if err != nil || board.Game.Over() {
			return board, err
		}
		if note, err := a.world.noteOf(board); err != nil || note.Hint == "" {
			return board, err
		}
		return a.TakeHint(board.Ref, action.At)
	})
}

// Guess plays a word, which it folds as the board's language does. A daily ref's server is always that of the action. With a
// [GuessRefusal] or [ErrDatePassed] the board comes back unplayed.
//
// The zero ref stands for the board that the guess is for; see [player.Player.Aim]. If the player may
// have meant another, Guess returns a [WhichBoardError], and holds the word for [Store.PlaceGuess].
// If the guess is for a race or a co-op game, it returns a [TogetherError].
func (s *Store) Guess(ctx context.Context, action Action, ref Ref, word string) (Board, error) {
	return s.onBoard(ctx, action, func(a *actor) (Board, error) {
		if ref.Mode != 0 {
			return a.guess(ref, word)
		}
		aim, err := a.aim(action, word)
		switch {
		case err != nil:
			return Board{}, err
		case len(aim.Choices) == 0:
			return a.guess(aim.Board, word)
		}
		a.Held = player.HeldGuess{ID: action.ID, At: action.At, Word: word}
		if aim.Board.Mode == 0 {
			return Board{}, player.WhichBoardError{Choices: aim.Choices}
		}
		board, refused := a.Guess(aim.Board, word, action.At, a.world)
		if leavesBoard(refused) {
			return board, player.WhichBoardError{Choices: aim.Choices, Refused: refused}
		}
		if lacksWord(refused) || errors.Is(refused, player.ErrLanguageGone) {
			return Board{}, player.WhichBoardError{Choices: aim.Choices}
		}
		return board, refused
	})
}

// guess plays a word on a board or, in a repeat, shows the board that it was played on.
func (a *actor) guess(ref Ref, word string) (_ Board, err error) {
	if ref, err = a.here(ref); err != nil {
		return Board{}, err
	}
	if !a.repeat {
		return a.Guess(ref, word, a.visit.At, a.world)
	}
	if ref.Mode == player.Daily {
		ref.Date = a.Dailies[ref.Series].Date
	}
	return a.Board(ref, a.visit.At)
}

// PlaceGuess plays the guess that the action held was asked about, and returns its word too.
// It does so once, however often it is called. Otherwise it is like [Store.Guess].
func (s *Store) PlaceGuess(ctx context.Context, action Action, ref Ref, held uint64) (board Board, word string, err error) {
	board, err = s.onBoard(ctx, action, func(a *actor) (Board, error) {
		ref, err := a.here(ref)
		if err != nil {
			return Board{}, err
		}
		word = a.Held.Word
		return a.Place(held, ref, action.At, a.world)
	})
	return board, word, err
}

// CancelGuess lets go of the guess that the action held was asked about. It reports false if that has been played.
func (s *Store) CancelGuess(ctx context.Context, action Action, held uint64) (cancelled bool, err error) {
	err = s.act(ctx, action, toLook, func(a *actor) error {
		cancelled = a.Cancel(held)
		return nil
	})
	return cancelled, err
}

// here returns what ref means where the player is.
func (a *actor) here(ref player.Ref) (_ player.Ref, err error) {
	if err = checkMode(ref.Mode); ref.Mode == player.Daily || ref.Mode == player.Archive {
		ref.Series, err = a.series(ref.Series.Puzzle)
	}
	return ref, err
}

// aim returns where a guess that names no board goes or, in a repeat, went.
func (a *actor) aim(action Action, word string) (player.Aim, error) {
	if ref, used := a.UsedAt(action.Server, action.At); used && a.repeat && a.Held.ID != action.ID {
		return player.Aim{Board: ref}, nil
	}
	ended, err := a.AimTogether(action.Player, a.visit, a.world.gameAt)
	if err != nil {
		return player.Aim{}, err
	}
	usual := player.SeriesOf(a.world.defaultPuzzle(action.Server), action.Server)
	return a.Aim(word, usual, ended, a.visit, a.world.Languages(), a.world.formOn)
}

// Practise starts a practice game of answer, in place of any other.
func (s *Store) Practise(ctx context.Context, action Action, answer string) (Board, error) {
	return s.practise(ctx, action, answer, "", func(a *actor) PracticeWish { return PracticeWish{GiveUp: a.Practice.ID} })
}

// RequestPractice is [Store.Practise], but ends no game under way unless wish agrees to
// that. Such a game's board comes back with [ErrPracticeUnderWay].
func (s *Store) RequestPractice(ctx context.Context, action Action, answer string, wish PracticeWish) (Board, error) {
	return s.practise(ctx, action, answer, wish.Language, func(*actor) PracticeWish { return wish })
}

func (s *Store) practise(ctx context.Context, action Action, answer string, in LanguageCode, wish func(*actor) PracticeWish) (Board, error) {
	if err := cmp.Or(action.identified(), s.checkWord(answer, in)); err != nil {
		return Board{}, err
	}
	return s.onBoard(ctx, action, func(a *actor) (Board, error) {
		// A repeat stores nothing, so it must not show a game that it has made anew.
		stored := a.Practice.ID
		board, err := a.RequestPractice(action.ID, answer, wish(a), action.At)
		if a.repeat && a.Practice.ID != stored {
			return Board{}, player.ErrBoardGone
		}
		return board, err
	})
}
