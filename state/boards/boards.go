// Package boards keeps Wordle's games: daily, practice, archive and challenge boards, which are
// all in their player's record, and co-op games and races.
package boards

import (
	"cmp"
	"context"
	"errors"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/libraries"
	"tilebot/state/players"
	"tilebot/state/shared"
)

// Schema has this package's kinds.
var Schema store.Schema

// Boards keeps them.
type Boards struct{ shared.Games }

// ErrNoServer means that a server's own puzzle was asked for outside a server.
var ErrNoServer = errors.New("the server puzzle needs a server")

// turn is the acting player, with the words that their boards need.
type turn struct {
	*players.Actor
	words words
}

func (s Boards) act(ctx context.Context, action core.Action, why players.Purpose, move func(turn) error) error {
	return s.Act(ctx, action, why, func(a *players.Actor) error { return move(turn{a, words{a.World, s.Libraries}}) })
}

// series returns what puzzle, or the default if that is empty, means where the player is.
func (t turn) series(puzzle wordle.Puzzle) (player.Series, error) {
	server := t.Visit.Server
	series := player.SeriesOf(cmp.Or(puzzle, t.World.UsualPuzzle(server)), server)
	if series.Puzzle == wordle.ServerWords && server == 0 {
		return series, ErrNoServer
	}
	return series, t.words.libraries.CheckPuzzle(series.Puzzle)
}

// onBoard runs a move that ends in a board. With a refusal that leaves a board to show, the
// player has still visited this server and used that board, to which their next guess must go.
// Where the server's own puzzle has no word, the board only says when the next one is due.
func (s Boards) onBoard(ctx context.Context, action core.Action, move func(turn) (player.Board, error)) (board player.Board, err error) {
	var refused error
	err = s.act(ctx, action, players.ToPlay, func(t turn) error {
		board, refused = move(t)
		refused = cmp.Or(t.withdrawn(board), refused)
		if libraries.LacksWord(refused) {
			board = player.Board{}
			t.expect(&board)
		}
		if refused != nil && !leavesBoard(refused) {
			return refused
		}
		board.Note, board.Losses = t.words.noteOf(board), t.TakeLosses(t.Visit)
		if board.Game.Over() || board.Spent {
			board.Agenda = t.Agenda()
		}
		ref := board.Ref
		if ref.Mode == player.Daily && ref.Series.Puzzle == wordle.ServerWords && (board.Game.Over() || board.Spent) {
			t.expect(&board)
		}
		return nil
	})
	if err != nil {
		board.Losses = nil
	}
	return board, cmp.Or(err, refused)
}

// onRef runs a move on the board that ref means where the player is.
func (s Boards) onRef(ctx context.Context, action core.Action, ref player.Ref, move func(turn, player.Ref) (player.Board, error)) (player.Board, error) {
	return s.onBoard(ctx, action, func(t turn) (player.Board, error) {
		ref, err := t.here(ref)
		if err != nil {
			return player.Board{}, err
		}
		return move(t, ref)
	})
}

func (t turn) here(ref player.Ref) (_ player.Ref, err error) {
	if ref.Mode == player.Daily || ref.Mode == player.Archive {
		ref.Series, err = t.series(ref.Series.Puzzle)
	}
	return ref, cmp.Or(err, core.Need(ref.Mode >= 0 && ref.Mode <= player.Archive, "a known kind of board"))
}

// expect sets when the server's own puzzle next has a word.
func (t turn) expect(board *player.Board) {
	t.Expect(board, t.World.WordDates(player.SeriesOf(wordle.ServerWords, t.Visit.Server)), t.Visit.At)
}

func leavesBoard(err error) bool {
	return errors.As(err, new(wordle.Refusal)) || errors.As(err, new(player.WhichBoardError)) ||
		errors.As(err, new(player.ChallengeOverError)) ||
		errors.Is(err, player.ErrDatePassed) || errors.Is(err, player.ErrGuessGone) || errors.Is(err, player.ErrPracticeUnderWay)
}

// OpenBoard returns the player's playable board of puzzle, or of the default puzzle if that is empty.
func (s Boards) OpenBoard(ctx context.Context, action core.Action, puzzle wordle.Puzzle) (player.Board, error) {
	ref := player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: puzzle}}
	return s.onRef(ctx, action, ref, func(t turn, ref player.Ref) (player.Board, error) {
		return t.Open(ref.Series, action.At, t.words)
	})
}

// ResumeBoard returns one of the player's boards, to which their next guess will then go.
// With [player.ErrDatePassed] it returns the playable board.
func (s Boards) ResumeBoard(ctx context.Context, action core.Action, ref player.Ref) (player.Board, error) {
	return s.onRef(ctx, action, ref, func(t turn, ref player.Ref) (player.Board, error) {
		return t.Resume(ref, action.At, t.words)
	})
}

// TakeHint resumes a board for a player who asks for its hint. If the word has one and the
// game is not over, that is noted in the game.
func (s Boards) TakeHint(ctx context.Context, action core.Action, ref player.Ref) (player.Board, error) {
	return s.onRef(ctx, action, ref, func(t turn, ref player.Ref) (player.Board, error) {
		board, err := t.Resume(ref, action.At, t.words)
		if err != nil || board.Game.Over() || t.words.noteOf(board).Hint == "" {
			return board, err
		}
		return t.TakeHint(board.Ref, action.At)
	})
}

// StartPractice makes word the player's practice game. It ends none that is under way unless wish
// agrees to that, and otherwise returns its board with [player.ErrPracticeUnderWay].
func (s Boards) StartPractice(ctx context.Context, action core.Action, word wordle.Game, wish player.PracticeWish) (player.Board, error) {
	if err := cmp.Or(action.Identified(), s.CheckWord(word.Answer, word.Language)); err != nil {
		return player.Board{}, err
	}
	return s.onBoard(ctx, action, func(t turn) (player.Board, error) {
		// A repeat stores nothing, so it must not show a game that it has made anew.
		stored := t.Practice.ID
		board, err := t.StartPractice(action.ID, word, wish, action.At)
		if t.Repeat && t.Practice.ID != stored {
			return player.Board{}, player.ErrBoardGone
		}
		return board, err
	})
}

// OpenArchive returns the player's board of a past date, with the word that others had. A
// date below 1 counts back from their today. An empty puzzle is the default one.
func (s Boards) OpenArchive(ctx context.Context, action core.Action, puzzle wordle.Puzzle, date calendar.Date) (player.Board, error) {
	ref := player.Ref{Mode: player.Archive, Series: player.Series{Puzzle: puzzle}, Date: date}
	return s.onRef(ctx, action, ref, func(t turn, ref player.Ref) (player.Board, error) {
		if date < 1 {
			ref.Date += t.Today(action.At)
		}
		history := players.Histories.At(t.ID).Open(t.Txn)
		board, err := t.OpenArchive(ref.Series, ref.Date, history.Data, action.At, t.words)
		if !t.Repeat {
			history.Save(t.Txn, store.Stamp{})
		}
		return board, err
	})
}

// Calendar returns a month of the player's results, or the nearest month that their calendar has.
func (s Boards) Calendar(ctx context.Context, action core.Action, puzzle wordle.Puzzle, month calendar.Month) (sheet player.Sheet, err error) {
	err = s.act(ctx, action, players.ToLook, func(t turn) error {
		series, err := t.series(puzzle)
		if err != nil {
			return err
		}
		sheet = player.Sheet{
			Puzzle: series.Puzzle, Entries: t.Entries(series, players.Histories.At(t.ID).Open(t.Txn).Data),
			Words: libraries.SpanOf(t.World.Reader, series), Dates: t.World.WordDates(series),
			Today: t.Today(action.At), Tiles: t.Settings.Tiles, Losses: t.TakeLosses(t.Visit),
		}
		first, last := sheet.Months()
		sheet.Month = min(max(month, first), last)
		return nil
	})
	return sheet, err
}
