package wordle

import (
	"context"
	"errors"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

const (
	toPractise        route.With[wordForm]    = "wr"
	toConfirmPractice route.With[newPractice] = "wy"
)

var practice = chat.Feature{
	Commands: []chat.Command{chat.Slash(
		"wordle practice", "command.practice", practiseByCommand, chat.Anyone, formOptions...,
	)},
	Controls: []chat.Control{
		chat.On(toPractise, "practice button", practiseByButton),
		chat.On(toConfirmPractice, "practice button", confirmPractice),
	},
}

type newPractice struct {
	GiveUp   ids.Action
	Length   int
	Language language.Code `arg:"added"`
}

func practiseByCommand(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	return practise(ctx, r, askedForm(r), player.PracticeWish{Untouched: r.Pressed()}, discord.Send)
}

// A button takes an untouched game, so that both halves of a double click show the same one.

func practiseByButton(ctx context.Context, r *chat.Request, word wordForm) (chat.Reply, error) {
	return practise(ctx, r, word.form(), player.PracticeWish{Untouched: true}, discord.Send)
}

func confirmPractice(ctx context.Context, r *chat.Request, next newPractice) (chat.Reply, error) {
	wish := player.PracticeWish{GiveUp: next.GiveUp, Untouched: true}
	return practise(ctx, r, wordForm{next.Length, next.Language}.form(), wish, discord.Update)
}

func practise(
	ctx context.Context, r *chat.Request, form player.Form, wish player.PracticeWish, how discord.CallbackType,
) (chat.Reply, error) {
	word, err := randomWord(r, form)
	if err != nil {
		return chat.Reply{}, err
	}
	board, err := r.Store.StartPractice(ctx, r.Action, word, wish)
	switch {
	case errors.Is(err, player.ErrPracticeUnderWay):
		r.Losses = board.Losses
		return r.AskToGiveUp(
			r.Count("question.practice", board.Game.Left()), chat.OverCancel, toResume.ID(boardOf(board.Ref)),
			"button.start_over", toConfirmPractice.ID(newPractice{board.Ref.ID, word.Length(), form.Language}),
		).Refusing(), nil
	case err != nil:
		return chat.Reply{}, err
	}
	reply := sendBoard(r, board)
	reply.Type = how
	return reply, nil
}

// practiceButton offers a game like one of that length and language, as far as there is such a game.
func practiceButton(v view.View, length int, in language.Code) discord.Component {
	if length < language.MinLength || length > language.MaxLength {
		length = wordle.English5.Length()
	}
	return v.Button(discord.Grey, "button.practice", toPractise.ID(wordForm{length, in}))
}
