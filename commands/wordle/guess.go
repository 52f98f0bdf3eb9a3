package wordle

import (
	"context"
	"errors"
	"fmt"

	"tilebot/internal/chat"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// heldGuess is a typed word that waits to be told its board.
type heldGuess struct {
	Board boardID
	Held  ids.Action
}

func guessByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	var ref player.Ref
	if puzzle := r.Puzzle(); puzzle != "" {
		ref = player.Ref{Mode: player.Daily, Series: player.Series{Puzzle: puzzle}}
	}
	return guess(ctx, r, ref, r.Option("word"))
}

func guessByBox(ctx context.Context, r *chat.Request, id boardID) (chat.Reply, error) {
	return guess(ctx, r, id.in(r.Action.Server), r.In.Typed())
}

func guess(ctx context.Context, r *chat.Request, ref player.Ref, typed string) (chat.Reply, error) {
	board, err := r.Store.Guess(ctx, r.Action, ref, typed)
	r.Moved(ctx, err)
	switch aimed, _ := errors.AsType[player.TogetherError](err); aimed.Kind {
	case wordle.RaceGame:
		return guessInRace(ctx, r, aimed.Game, typed)
	case wordle.CoopGame:
		// The word may be meant for their own board, so it must not be posted unasked.
		where := r.Say("coop.typed", "Channel", view.Channel(aimed.Game.Channel))
		return chat.Send(view.Notice(where, view.Row(r.PlayButton("")))).Refusing(), nil
	}
	return guessed(ctx, r, board, typed, err)
}

func placeGuess(ctx context.Context, r *chat.Request, guess heldGuess) (chat.Reply, error) {
	board, word, err := r.Store.PlaceGuess(ctx, r.Action, guess.Board.in(r.Action.Server), guess.Held)
	return guessed(ctx, r, board, word, err)
}

// cancelGuess leaves the board up if a choice came first.
func cancelGuess(ctx context.Context, r *chat.Request, held ids.Action) (chat.Reply, error) {
	if cancelled, err := r.Store.CancelGuess(ctx, r.Action, held); err != nil || !cancelled {
		return chat.Acknowledge(), err
	}
	return chat.Dismiss(ctx, r)
}

// guessed answers a guess by how the rules took it.
func guessed(ctx context.Context, r *chat.Request, board player.Board, typed string, err error) (chat.Reply, error) {
	var refusal wordle.Refusal
	var which player.WhichBoardError
	var misfit player.NoFitError
	var over player.ChallengeOverError
	switch {
	case errors.As(err, &over):
		return showChallengeOver(r, board, over), nil
	case errors.As(err, &misfit):
		return chat.Send(fitsNone(r.View, typed, misfit.Boards)).Refusing(), nil
	case errors.As(err, &which) && which.Refused != nil:
		reply, err := guessed(ctx, r, board, typed, which.Refused)
		reply.Message = withChoices(r.View, reply.Message, typed, r.Action.ID, which.Choices)
		return reply, err
	case errors.As(err, &which):
		r.Losses = board.Losses
		return chat.Send(whichBoard(r.View, typed, r.Action.ID, which.Choices)).Refusing(), nil
	case errors.As(err, &refusal):
		word, _, _ := player.Fold(typed, board.Game, r.Languages)
		return showBoard(r, board, WordRefused(r.View, refusal, word, board.Game)), nil
	case errors.Is(err, player.ErrDatePassed):
		return showBoard(r, board, r.Say("guess.date_passed")), nil
	case errors.Is(err, player.ErrGuessGone):
		return showBoard(r, board, r.Say("guess.gone")), nil
	case errors.Is(err, player.ErrBoardGone):
		return r.Show(view.Notice(r.Say("board.gone"))).Refusing(), nil
	case err != nil:
		return chat.Reply{}, orNoWord(r, board, err)
	}
	reply := showBoard(r, board, "")
	if board.FirstWin {
		reply.FollowUp = offerHabit(ctx, r)
	}
	if board.Ref.Mode == player.Challenge && board.Game.Over() {
		reply.Live = challengePost(ctx, r, board.Ref.ID)
	}
	return reply, nil
}

// WordRefused words why a folded word was not scored in game.
func WordRefused(v view.View, refusal wordle.Refusal, word string, game wordle.Game) string {
	v = v.ForGame(game)
	shown, letter := fmt.Sprintf("%.32s", v.Upper(word)), v.Upper(string(refusal.Letter))
	var cause string
	switch refusal.Cause {
	case wordle.GameOver:
		return v.Say("guess.over")
	case wordle.NotLetters:
		cause = v.Say("guess.not_letters", "Letters", v.Alphabet())
	case wordle.WrongLength:
		cause = v.Count("guess.wrong_length", language.Length(word), "Word", shown, "Length", v.Number(game.Length()))
	case wordle.AlreadyTried:
		cause = v.Say("guess.tried", "Word", shown)
	case wordle.NotListed:
		cause = v.Say("guess.not_listed", "Word", shown)
	case wordle.HardPlace:
		cause = v.Say("guess.hard_place", "Place", v.Number(refusal.Place), "Letter", letter)
	case wordle.HardCount:
		if cause = v.Say("guess.hard_letter", "Letter", letter); refusal.Count > 1 {
			cause = v.Count("guess.hard_copies", refusal.Count, "Letter", letter)
		}
	}
	return view.Sentences(cause, v.Say("guess.free"))
}
