package wordle

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/analysis"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/view"
)

const (
	toShare   route.With[boardID] = "ws"
	toAnalyse route.With[boardID] = "wn"
)

var finishing = chat.Feature{Controls: []chat.Control{
	chat.On(toShare, "share", share),
	chat.On(toAnalyse, "analyse", analyse, chat.AnalysisWork),
}}

// finishedBoard returns the board whose button was pressed, if its game is over.
func finishedBoard(ctx context.Context, r *chat.Request, id boardID) (player.Board, error) {
	p, err := r.Player(ctx)
	if err != nil {
		return player.Board{}, err
	}
	return p.Finished(id.in(r.Action.Server), r.Action.At)
}

func share(ctx context.Context, r *chat.Request, id boardID) (chat.Reply, error) {
	board, err := finishedBoard(ctx, r, id)
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Share(ctx, DrawShared(r.Public, r.Action.Name, board), id.in(r.Action.Server).SharedIn)
}

func analyse(ctx context.Context, r *chat.Request, id boardID) (chat.Reply, error) {
	board, err := finishedBoard(ctx, r, id)
	if err != nil {
		return chat.Reply{}, err
	}
	in, installed := r.Languages.Find(board.Game.Language)
	if !installed || !in.IsAnswer(board.Game.Answer) {
		return chat.Reply{}, r.Refuse("analysis.not_ours")
	}
	report, err := analysis.Review(ctx, board.Game, in)
	if err != nil {
		return chat.Reply{}, err
	}
	var others []recap.Group
	if board.Ref.Mode == player.Daily && r.Action.Server != 0 {
		others, err = r.Store.Results(ctx, r.Action.Server, board.Ref.Series.Puzzle, board.Ref.Date, r.Action.At)
		if err != nil {
			return chat.Reply{}, err
		}
	}
	return chat.Send(DrawAnalysis(r.View, board, report, others)), nil
}

// DrawShared draws a finished board for everyone: its score and squares, no letters.
func DrawShared(v view.View, name string, board player.Board) discord.Message {
	game, daily := board.Game, board.Ref.Mode == player.Daily
	pen, streak := v.ForGame(game).PenFor(board.Tiles), "🔥 "+v.Number(board.Streak.Current)
	if pen.Text {
		streak = v.Count("board.shared_streak", board.Streak.Current)
	}
	heading := view.Dotted(
		"**"+v.Person(name)+"**", boardName(v, board.Ref, game), "**"+view.Score(game.Score())+"**", hardMode(v, game),
		view.When(game.Hinted, v.Say("board.shared_hint")),
		view.When(daily && board.Streak.Current > 1, streak),
	)
	message := discord.Message{Content: view.Lines(heading, pen.Letterless(game))}
	if daily {
		message.Rows = append(message.Rows, view.Row(v.PlayButton(board.Ref.Series.Puzzle)))
	}
	return message
}
