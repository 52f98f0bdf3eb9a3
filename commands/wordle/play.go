package wordle

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

const (
	toResume   route.With[boardID] = "wo"
	toTakeHint route.With[boardID] = "wi"
	// toPickBoard has the number of its select, whose values are IDs of toResume.
	toPickBoard   route.With[int]               = "wl"
	toAskGuess    route.With[guessBox[boardID]] = "wa"
	toGuess       route.With[boardID]           = "wg"
	toPlaceGuess  route.With[heldGuess]         = "wh"
	toCancelGuess route.With[ids.Action]        = "wx"
)

var playing = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("wordle guess", "command.guess", guessByCommand, chat.MovesFirst,
			chat.Required(chat.Text("word", "option.guess", 100)), chat.WhichPuzzle),
		chat.Slash("wordle play", "command.play", playByCommand, chat.Anyone, chat.WhichPuzzle),
	},
	Controls: []chat.Control{
		chat.On(route.Play, "play button", playByButton),
		chat.On(toResume, "resume", resume),
		chat.On(toPickBoard, "resume", resumeByList),
		chat.On(toTakeHint, "hint", takeHint),
		chat.On(toAskGuess, "guess button", askGuess, chat.Urgent),
		chat.On(toGuess, "guess box", guessByBox, chat.MovesFirst),
		chat.On(toPlaceGuess, "guess choice", placeGuess),
		chat.On(toCancelGuess, "guess choice", cancelGuess),
	},
	Refusals: []chat.Refusal{chat.Is(player.ErrStranded, "board.stranded"), chat.Is(player.ErrBoardGone, "board.gone")},
}

// showBoard answers with a board that came from the store, whose news the reply must give.
// refusal, if set, says why the board is not as the player asked.
func showBoard(r *chat.Request, board player.Board, refusal string) chat.Reply {
	r.Losses = board.Losses
	reply := r.Show(DrawBoard(r.View, board, refusal))
	reply.Refused = refusal != ""
	return reply
}

// sendBoard leaves the message whose button was pressed as it is.
func sendBoard(r *chat.Request, board player.Board) chat.Reply {
	r.Losses = board.Losses
	return chat.Send(DrawBoard(r.View, board, ""))
}

func playByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return play(ctx, r, r.Puzzle())
}

// playByButton takes a button in a DM that names no puzzle, such as a reminder's, to mean the player's own.
func playByButton(ctx context.Context, r *chat.Request, puzzle wordle.Puzzle) (chat.Reply, error) {
	if puzzle != "" || r.In.Context != discord.InBotDM {
		return play(ctx, r, puzzle)
	}
	p, err := r.Player(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	series := p.Plays(player.Series{}, func(series player.Series) bool {
		return series.Puzzle.Among(r.Languages)
	}, r.Action.At)
	if series.Server != 0 {
		return chat.Send(r.PlayThere(series.Server)), nil
	}
	return play(ctx, r, series.Puzzle)
}

// play shows a daily board, or says why it cannot. Either way it leads to the player's other games.
func play(ctx context.Context, r *chat.Request, puzzle wordle.Puzzle) (chat.Reply, error) {
	p, err := r.Player(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	board, err := r.Store.OpenBoard(ctx, r.Action, puzzle)
	var reply chat.Reply
	if err == nil {
		reply = sendBoard(r, board)
	} else if reply, err = r.Explain(orNoWord(r, board, err)); err != nil {
		return chat.Reply{}, err
	}
	others := slices.DeleteFunc(p.Unfinished(r.Action.Server, r.Action.At), func(l player.Listing) bool {
		return l.Ref == board.Ref
	})
	reply.Message = withOtherGames(r.View, reply.Message, others)
	return reply, nil
}

func resume(ctx context.Context, r *chat.Request, id boardID) (chat.Reply, error) {
	board, err := r.Store.ResumeBoard(ctx, r.Action, id.in(r.Action.Server))
	return resumed(r, board, err)
}

func resumeByList(ctx context.Context, r *chat.Request, _ int) (chat.Reply, error) {
	id, ok := toResume.Read(strings.Join(r.In.Data.Values, ""))
	if !ok {
		return chat.Reply{}, chat.ErrUnknown
	}
	return resume(ctx, r, id)
}

func takeHint(ctx context.Context, r *chat.Request, id boardID) (chat.Reply, error) {
	board, err := r.Store.TakeHint(ctx, r.Action, id.in(r.Action.Server))
	if err == nil && board.Note.Hint == "" && !board.Game.Over() {
		return showBoard(r, board, r.Say("board.no_hint")), nil
	}
	return resumed(r, board, err)
}

func resumed(r *chat.Request, board player.Board, err error) (chat.Reply, error) {
	switch {
	case errors.Is(err, player.ErrDatePassed):
		return showBoard(r, board, r.Say("board.date_passed")), nil
	case err != nil:
		return chat.Reply{}, orNoWord(r, board, err)
	}
	return showBoard(r, board, ""), nil
}

// orNoWord words err if it is that a server has no word today. board is the one that came with it, and
// knows when the next is due. Only an admin is told what to do about it.
func orNoWord(r *chat.Request, board player.Board, err error) error {
	switch {
	case !errors.As(err, new(player.NoWordError)):
		return err
	case board.Last:
		return chat.Mistake(view.Sentences(
			r.Say("puzzle.no_word_today"), view.When(r.May(discord.ManageServer), r.Say("puzzle.add_words")),
		))
	}
	return r.Refuse("puzzle.day_off", "When", view.Moment(board.Next))
}
