package wordle

import (
	"tilebot/internal/discord"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

// DrawCoop draws a channel's board.
func DrawCoop(v view.View, coop wordle.Coop) discord.Message {
	return v.WithTilesThatFit(func(v view.View) discord.Message { return coopInTiles(v, coop) })
}

func coopInTiles(v view.View, coop wordle.Coop) discord.Message {
	game, board := coop.Game, coopBoard{coop.ID, coop.Drawing}
	pen := v.SharedPen(coop.Needs, game)
	var authors []string
	for i, points := range coop.RowPoints() {
		name := coop.Members[coop.Authors[i]].Name
		if pen.Text {
			authors = append(authors, v.Count("coop.author", points, "Name", v.Person(name)))
		} else {
			authors = append(authors, v.Brief(name)+view.When(points > 0, " +"+v.Number(points)))
		}
	}
	grid := pen.AnnotatedGrid(game, authors)
	embed := discord.Embed{Title: v.WithGame(v.Say("coop.title"), game), Color: view.Amber}
	buttons := view.Row(
		guessButton(v, toAskCoopGuess, board, game),
		v.Button(discord.Grey, "button.refresh", toRefreshCoop.ID(board)),
	)
	switch {
	case game.Over():
		embed.Color, embed.Description = endColour(game), pen.InReadingOrder(grid, coopEnding(v, coop, pen))
		next := toNextWord.ID(wordForm{game.Length(), pen.Language.Code()})
		buttons = view.Row(v.Button(discord.Blurple, "button.next_word", next))
	case game.Started():
		embed.Description = view.Paragraphs(v.Count("board.left", game.Left()), grid, pen.Keyboard(game))
	default:
		embed.Description = view.Paragraphs(v.Count("coop.start", game.Left()), grid, view.Lines(
			view.When(coop.Before > 0, pen.Decorate("🔥", v.Count("coop.run", coop.Before))),
			view.Small(v.Say("coop.rules", "Seconds", v.Number(view.WholeSeconds(wordle.CoopWait)),
				"Find", v.Number(wordle.FindPoints), "Place", v.Number(wordle.PlacePoints),
				"Solve", v.Number(wordle.SolvePoints))),
		))
	}
	return view.PublicEmbed(embed, buttons)
}

func coopEnding(v view.View, coop wordle.Coop, pen view.Pen) string {
	game, outcome := coop.Game, coop.Outcome()
	verdict, run := v.Say("board.lost", "Word", v.Answer(game)), v.Count("coop.run", coop.Run())
	switch {
	case game.Won():
		solver := coop.Members[coop.Authors[len(coop.Authors)-1]]
		verdict = pen.Decorate("🎉", v.Say("coop.won", "Name", v.Person(solver.Name), "Word", v.Answer(game)))
		run = pen.Decorate("🔥", run)
	case coop.Before > 0:
		run = v.Count("coop.run_ended", coop.Before)
	}
	return view.Paragraphs(view.Lines(verdict, definition(v, game.Answer, pen), run), view.Lines(
		v.Ranking(outcome.Results, func(result together.Result) string {
			return v.Count("unit.points", result.Points)
		}),
		v.AloneNote(coop.SharedGame, outcome),
	))
}

// coopMoved replaces a board that has gone on in a newer message.
func coopMoved(v view.View) discord.Message { return view.Post(v.Say("coop.moved")) }

// coopLapsed replaces a board that nobody has used for a day.
func coopLapsed(v view.View) discord.Message {
	again := toNextWord.ID(wordForm{Length: wordle.English5.Length()})
	return view.Post(v.Say("coop.lapsed"), view.Row(v.Button(discord.Blurple, "button.new_word", again)))
}
