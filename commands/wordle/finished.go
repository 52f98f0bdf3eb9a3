package wordle

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/analysis"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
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

// DrawAnalysis reviews a finished board guess by guess. server has the results of its date there, if any.
func DrawAnalysis(v view.View, board player.Board, report analysis.Report, server []recap.Group) discord.Message {
	game := board.Game
	v = v.ForGame(game)
	pen, rows := v.PenFor(board.Tiles), game.Rows()
	parts := []string{view.Lines(
		"**"+scores(v, report.Skill, report.Luck)+"**", summary(v, game, report), comparison(v, game.Score(), server),
	)}
	for i, turn := range report.Turns {
		figures := view.Dotted(
			scores(v, turn.Skill, turn.Luck),
			view.When(turn.Verdict != analysis.Solved, v.Count("analysis.left", turn.After)),
		)
		parts = append(parts, view.Lines(pen.Row(game.Guesses[i], rows[i]), figures, verdict(v, turn)))
	}
	return view.Embedded(discord.Embed{
		Title: view.Dotted(boardName(v, board.Ref, game), v.Say("analysis.title")), Color: view.Blurple,
		Description: view.Paragraphs(parts...),
		Footer:      discord.Footer{Text: v.Say("analysis.method")},
	}, v.Onward(""))
}

func scores(v view.View, skill, luck int) string {
	return v.Say("analysis.scores", "Skill", v.Number(skill), "Luck", v.Number(luck))
}

func summary(v view.View, game wordle.Game, report analysis.Report) string {
	// An average can hide the one guess that threw away a clear share of the chance of winning.
	const skilful, unlucky, lucky, clearShare, certain = 80, 40, 60, 10, 100
	well := report.Skill >= skilful
	for i, turn := range report.Turns {
		if better := turn.Suggested; !game.Won() && better.Chance == certain && turn.Played.Chance < certain {
			return v.Say("analysis.sure_win", "Word", suggestion(v, turn), "Number", v.Number(i+1))
		}
		well = well && turn.Suggested.Chance-turn.Played.Chance < clearShare
	}
	switch {
	case well && report.Luck >= lucky && game.Won():
		return v.Say("analysis.good_lucky")
	case well && report.Luck <= unlucky:
		return v.Say("analysis.good_unlucky")
	case well:
		return v.Say("analysis.good")
	case report.Luck >= lucky:
		return v.Say("analysis.lucky")
	}
	return v.Say("analysis.room")
}

// comparison says nothing until someone else has a result.
func comparison(v view.View, score int, server []recap.Group) string {
	players, average := recap.Turnout(server)
	if players < 2 {
		return ""
	}
	yours := v.Count("analysis.yours", score)
	if score == wordle.Lost {
		yours = v.Say("analysis.yours_lost", "Loss", v.Number(wordle.Lost))
	}
	return view.Sentences(v.Count("analysis.server", players, "Average", v.Language.Decimal(average, 1)), yours)
}

func suggestion(v view.View, turn analysis.Turn) string {
	return v.Upper(v.WordLanguage().Spelled(turn.Suggested.Word))
}

func verdict(v view.View, turn analysis.Turn) string {
	word := suggestion(v, turn)
	switch turn.Verdict {
	case analysis.Solved:
		return v.Count("analysis.solved", turn.Before)
	case analysis.OnlyWord:
		return v.Say("analysis.only_word", "Word", word)
	case analysis.FairTry:
		return v.Say("analysis.fair_try")
	case analysis.CouldNotWin:
		return v.Say("analysis.could_not_win", "Word", word)
	case analysis.Opening:
		return v.Say("analysis.opening")
	case analysis.Best:
		return v.Say("analysis.best")
	case analysis.Safer:
		return v.Say(
			"analysis.safer", "Word", word, "Better", v.Number(turn.Suggested.Chance),
			"Yours", v.Number(turn.Played.Chance),
		)
	case analysis.Narrower:
		if turn.After <= turn.Suggested.Leaves {
			return v.Say("analysis.worked_out", "Word", word)
		}
		return v.Count("analysis.narrower", turn.Suggested.Leaves, "Word", word, "Yours", v.Number(turn.Played.Leaves))
	case analysis.Quicker:
		return v.Say("analysis.quicker", "Word", word)
	default:
		return v.Say("analysis.close")
	}
}
