package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/game/analysis"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/internal/view/control"
	"tilebot/state"
)

// puzzle returns the puzzle option, which is empty if it was left out.
func (r *request) puzzle() (wordle.Puzzle, error) {
	name, given := discord.Option[string](r.in, "puzzle")
	if given && !wordle.Puzzle(name).Among(r.languages) {
		return "", r.badChoice("puzzle")
	}
	return wordle.Puzzle(name), nil
}

func playByCommand(ctx context.Context, r *request) (Reply, error) {
	puzzle, err := r.puzzle()
	if err != nil {
		return Reply{}, err
	}
	return r.play(ctx, puzzle)
}

// playByButton takes a button in a DM that names no puzzle, such as a reminder's, to mean the player's own.
func playByButton(ctx context.Context, r *request) (Reply, error) {
	if puzzle := wordle.PuzzleCoded(r.args[0]); puzzle != "" || r.in.Context != discord.InBotDM {
		return r.play(ctx, puzzle)
	}
	p, err := r.store.Player(ctx, r.action.Player, r.action.At)
	if err != nil {
		return Reply{}, err
	}
	series := p.Plays(player.Series{}, func(series player.Series) bool { return series.Puzzle.Among(r.languages) }, r.action.At)
	if series.Server != 0 {
		return send(r.view.PlayThere(series.Server)), nil
	}
	return r.play(ctx, series.Puzzle)
}

// play shows a daily board, or says why it cannot. Either way it leads to the player's other games.
func (r *request) play(ctx context.Context, puzzle wordle.Puzzle) (Reply, error) {
	p, err := r.store.Player(ctx, r.action.Player, r.action.At)
	if err != nil {
		return Reply{}, err
	}
	board, err := r.store.OpenBoard(ctx, r.action, puzzle)
	var reply Reply
	switch text, refused := r.wordRefusal(r.orNoWord(board, err)); {
	case refused:
		reply = send(view.Notice(text)).refusing()
	case err != nil:
		return Reply{}, err
	default:
		reply = send(r.board(board, ""))
	}
	others := slices.DeleteFunc(p.Unfinished(r.action.Server, r.action.At), func(l player.Listing) bool { return l.Ref == board.Ref })
	reply.Message = r.view.WithOtherGames(reply.Message, others)
	return reply, nil
}

func resumeByButton(ctx context.Context, r *request) (Reply, error) { return r.resume(ctx, r.args) }

func resumeByList(ctx context.Context, r *request) (Reply, error) {
	route, args := control.Parse(strings.Join(r.in.Data.Values, ""))
	if route != control.Resume || len(args) != r.controls[route].args {
		return Reply{}, errUnknown
	}
	return r.resume(ctx, args)
}

func (r *request) resume(ctx context.Context, args []uint64) (Reply, error) {
	return r.resumed(r.store.ResumeBoard(ctx, r.action, control.Ref(args, r.action.Server)))
}

func takeHint(ctx context.Context, r *request) (Reply, error) {
	board, err := r.store.TakeHint(ctx, r.action, control.Ref(r.args, r.action.Server))
	if err == nil && board.Note.Hint == "" && !board.Game.Over() {
		return update(r.board(board, r.view.Say("board.no_hint"))).refusing(), nil
	}
	return r.resumed(board, err)
}

func (r *request) resumed(board player.Board, err error) (Reply, error) {
	switch {
	case errors.Is(err, player.ErrDatePassed):
		return update(r.board(board, r.view.Say("board.date_passed"))).refusing(), nil
	case err != nil:
		return Reply{}, r.orNoWord(board, err)
	}
	return update(r.board(board, "")), nil
}

func guessByCommand(ctx context.Context, r *request) (Reply, error) {
	puzzle, err := r.puzzle()
	if err != nil {
		return Reply{}, err
	}
	var ref player.Ref
	if puzzle != "" {
		ref = player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: puzzle}}
	}
	typed, _ := discord.Option[string](r.in, "word")
	return r.guess(ctx, ref, typed)
}

// askGuess reads no store: a text box cannot follow a deferred reply.
func askGuess(_ context.Context, r *request) (Reply, error) {
	return r.ask(r.view.GuessBox(control.Ref(r.args, r.action.Server), int(min(r.args[2], language.MaxOwnLength)))), nil
}

func guessByBox(ctx context.Context, r *request) (Reply, error) {
	return r.guess(ctx, control.Ref(r.args, r.action.Server), r.in.Typed())
}

func (r *request) guess(ctx context.Context, ref player.Ref, typed string) (Reply, error) {
	board, err := r.store.Guess(ctx, r.action, ref, typed)
	switch aimed, _ := errors.AsType[player.TogetherError](err); aimed.Kind {
	case together.RaceGame:
		return r.guessInRace(ctx, aimed.Game, typed)
	case together.CoopGame:
		// The word may be meant for their own board, so it must not be posted unasked.
		return send(r.view.CoopOrDaily(aimed.Game)).refusing(), nil
	}
	return r.guessed(ctx, board, typed, err)
}

func placeGuess(ctx context.Context, r *request) (Reply, error) {
	board, word, err := r.store.PlaceGuess(ctx, r.action, control.Ref(r.args, r.action.Server), r.args[2])
	return r.guessed(ctx, board, word, err)
}

// cancelGuess leaves the board up if a choice came first.
func cancelGuess(ctx context.Context, r *request) (Reply, error) {
	if cancelled, err := r.store.CancelGuess(ctx, r.action, r.args[0]); err != nil || !cancelled {
		return acknowledge(), err
	}
	return dismiss(ctx, r)
}

// guessed answers a guess by how the rules took it.
func (r *request) guessed(ctx context.Context, board player.Board, typed string, err error) (Reply, error) {
	var refusal wordle.Refusal
	var which player.WhichBoardError
	var misfit player.NoFitError
	switch {
	case errors.As(err, &misfit):
		return send(r.view.FitsNone(strings.TrimSpace(typed), misfit.Boards)).refusing(), nil
	case errors.As(err, &which) && which.Refused != nil:
		reply, err := r.guessed(ctx, board, typed, which.Refused)
		reply.Message = r.view.WithChoices(reply.Message, strings.TrimSpace(typed), r.action.ID, which.Choices)
		return reply, err
	case errors.As(err, &which):
		r.losses = board.Losses
		return send(r.view.WhichBoard(strings.TrimSpace(typed), r.action.ID, which.Choices)).refusing(), nil
	case errors.As(err, &refusal):
		word, _, _ := player.Fold(typed, board.Game, r.languages)
		return r.show(r.board(board, r.view.Refused(refusal, word, board.Game))).refusing(), nil
	case errors.Is(err, player.ErrDatePassed):
		return r.show(r.board(board, r.view.Say("guess.date_passed"))).refusing(), nil
	case errors.Is(err, player.ErrGuessGone):
		return r.show(r.board(board, r.view.Say("guess.gone"))).refusing(), nil
	case errors.Is(err, player.ErrBoardGone):
		return r.show(view.Notice(r.view.Say("board.gone"))).refusing(), nil
	case err != nil:
		return Reply{}, r.orNoWord(board, err)
	}
	reply := r.show(r.board(board, ""))
	if board.Ref.Mode == player.Challenge && board.Game.Over() {
		reply.Live = r.challengePost(ctx, board.Ref.ID)
	}
	return reply, nil
}

// finishedBoard returns the board whose button was pressed, if its game is over.
func (r *request) finishedBoard(ctx context.Context) (player.Board, error) {
	p, err := r.store.Player(ctx, r.action.Player, r.action.At)
	if err != nil {
		return player.Board{}, err
	}
	return p.Finished(control.Ref(r.args, r.action.Server), r.action.At)
}

func analyse(ctx context.Context, r *request) (Reply, error) {
	board, err := r.finishedBoard(ctx)
	if err != nil {
		return Reply{}, err
	}
	in, installed := r.languages.Find(board.Game.Language)
	if !installed || !in.IsAnswer(board.Game.Answer) {
		return Reply{}, r.mistake("analysis.not_ours")
	}
	report, err := analysis.Review(ctx, board.Game, in)
	if err != nil {
		return Reply{}, err
	}
	var others []state.ScoreGroup
	if board.Ref.Mode == player.Daily && r.action.Server != 0 {
		if others, err = r.store.Results(ctx, r.action.Server, board.Ref.Series.Puzzle, board.Ref.Date, r.action.At); err != nil {
			return Reply{}, err
		}
	}
	return send(r.view.Analysis(board, report, others)), nil
}

func help(ctx context.Context, r *request) (Reply, error) {
	visitor, err := r.visit(ctx)
	if err != nil {
		return Reply{}, err
	}
	return send(r.view.Help(visitor.Settings.Tiles)), nil
}
