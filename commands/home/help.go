package home

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

func help(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	visitor, err := r.Visit(ctx)
	if err != nil {
		return chat.Reply{}, err
	}
	return r.Show(DrawHelp(r.View, visitor.Settings.Tiles)), nil
}

// DrawHelp gives the rules of both games in one screen.
func DrawHelp(v view.View, setting player.Tiles) discord.Message {
	pen, guess := v.ReadersPen(setting), v.Say("help.example_guess")
	if !v.Language.Spells(guess) {
		// The example has not been translated.
		pen = v.ForGame(wordle.Game{}).PenFor(setting)
	}
	return view.Embedded(discord.Embed{
		Title: v.Say("help.title"), Color: view.Blurple,
		Description: view.Paragraphs(
			view.Lines(
				v.Say("help.goal"), pen.Legend(wordle.Game{}), view.When(pen.Text, v.Say("help.marks_in_words")),
			),
			v.Say("help.example", "Row", pen.Row(guess, wordle.Score(v.Say("help.example_answer"), guess))),
			v.Say("help.daily"), v.Say("help.memory"),
		),
	}, view.Row(v.PlayButton(""), v.DailyButton(player.DailyGame{}), v.HomeButton()))
}
