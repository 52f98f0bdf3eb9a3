package wordle

import (
	"cmp"
	"slices"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// DrawBoard draws a player's private board, with notice by its buttons.
func DrawBoard(v view.View, board player.Board, notice string) discord.Message {
	return v.WithTilesThatFit(func(v view.View) discord.Message { return drawInTiles(v, board, notice) })
}

func drawInTiles(v view.View, board player.Board, notice string) discord.Message {
	game := board.Game
	pen := v.ForGame(game).PenFor(board.Tiles)
	tag := view.When(board.Ref.Mode == player.Challenge, challengeTag(v, board.Ref.ID))
	embed := discord.Embed{Title: view.Dotted(boardName(v, board.Ref, game), tag, hardMode(v, game))}
	var buttons []discord.Component
	switch {
	case board.Spent:
		embed.Color = view.Grey
		embed.Description = view.Lines(v.Say("board.spent"), nextWord(v, board))
		buttons = view.Row(practiceButton(v, board.Ref.Series.Puzzle.Length(), board.Ref.Series.Puzzle.Language()))
	case game.Over():
		embed.Color, embed.Description = endColour(game), pen.InReadingOrder(pen.Grid(game), ending(v, board, pen))
		buttons = endButtons(v, board)
	default:
		embed.Color = view.Amber
		embed.Description = view.Paragraphs(
			progress(v, board, pen), pen.Grid(game), pen.Keyboard(game), hint(v, board, pen),
			introduction(v, board, pen),
		)
		buttons = view.Row(guessButton(v, toAskGuess, boardOf(board.Ref), game))
		if board.Note.Hint != "" && !game.Hinted {
			buttons = append(buttons, v.Button(discord.Grey, "button.hint", toTakeHint.ID(boardOf(board.Ref))))
		}
		if board.First {
			buttons = append(buttons, v.HomeButton())
		}
	}
	if board.First && board.Tiles == "" && len(game.Guesses) <= 1 {
		embed.Description = view.Paragraphs(embed.Description, view.Small(v.Say("board.tiles_tip")))
	}
	message := view.Panel(notice, embed, buttons)
	if board.Spent || game.Over() {
		// Practice may ask a question, whose last row must be the one that lands on it.
		message.Rows = slices.Insert(message.Rows, 0, waysOn(v, board))
	}
	// A screen reader starts at the top.
	message.Content = view.When(pen.Text, notice)
	return message
}

// waysOn leads from a finished board to the leaderboard, to some of what is left to play today, and home.
func waysOn(v view.View, board player.Board) (buttons []discord.Component) {
	if v.HasLeaderboards {
		to := route.Leaderboard.With("by", string(player.ByStreak)).With("puzzle", string(board.Ref.Series.Puzzle))
		buttons = view.Row(v.LinkButton("button.leaderboard", to))
	}
	for _, game := range board.Agenda {
		// The next word of the board's own puzzle has its button in the row below.
		own := board.Ref.Mode == player.Daily && game.Puzzle == board.Ref.Series.Puzzle
		if game.Left() && !own && len(buttons) < 3 {
			buttons = append(buttons, v.DailyButton(game))
		}
	}
	return append(buttons, v.HomeButton())
}

func endColour(game wordle.Game) int {
	if game.Won() {
		return view.Green
	}
	return view.Grey
}

func hardMode(v view.View, game wordle.Game) string {
	if !game.Hard {
		return ""
	}
	return v.Say("puzzle.hard")
}

func progress(v view.View, board player.Board, pen view.Pen) string {
	if !board.Game.Started() {
		return view.Paragraphs(
			view.When(board.Stranded, v.Say("board.stranded")), streakKept(v, board.Streak, pen),
			v.Count("board.start", wordle.Attempts),
		)
	}
	left := v.Count("board.left", board.Game.Left())
	if board.Closes.IsZero() {
		return left
	}
	return view.Lines(left, v.Say("board.overtime", "When", view.Moment(board.Closes)))
}

// introduction explains the tiles in a player's first game. Squares have their
// meanings under the keyboard, once there is one.
func introduction(v view.View, board player.Board, pen view.Pen) string {
	started, lettered := board.Game.Started(), pen.Lettered()
	if !board.First || started && !lettered {
		return ""
	}
	return view.Lines(view.When(lettered && !started, v.Say("board.example")), pen.Legend(board.Game))
}

func ending(v view.View, board player.Board, pen view.Pen) string {
	game, answer := board.Game, v.DailyAnswer(board.Ref.Series.Puzzle, board.Game, board.Note)
	verdict := v.Say("board.lost", "Word", answer)
	if game.Won() {
		verdict = pen.Decorate("🎉", v.Count("board.won", game.Score(), "Word", answer))
	}
	verdict = view.Lines(
		view.Sentences(verdict, view.When(game.Hinted, v.Say("board.hint_used"))), meaning(v, board, pen),
	)
	if board.Ref.Mode != player.Daily {
		return verdict
	}
	return view.Lines(verdict, streakAfter(v, board, pen), nextWord(v, board))
}

func nextWord(v view.View, board player.Board) string {
	switch {
	case board.Last:
		return v.Say("board.last")
	case board.Next.IsZero():
		return v.Say("board.ready")
	}
	return v.Say("board.next", "When", view.Moment(board.Next))
}

func endButtons(v view.View, board player.Board) []discord.Component {
	id := boardOf(board.Ref)
	buttons := view.Row(v.Button(discord.Green, "button.share", toShare.ID(id)))
	if v.ForGame(board.Game).WordLanguage().IsAnswer(board.Game.Answer) {
		buttons = append(buttons, v.Button(discord.Grey, "button.analyse", toAnalyse.ID(id)))
	}
	if board.Ref.Mode == player.Archive {
		return append(buttons, monthButton(v, "button.archive", board.Ref.Series.Puzzle, board.Ref.Date.Month()))
	}
	if board.Ref.Mode == player.Daily && board.Next.IsZero() && !board.Last {
		return append(buttons, v.PlayButton(board.Ref.Series.Puzzle))
	}
	return append(buttons, practiceButton(v, board.Game.Length(), cmp.Or(board.Game.Language, language.EnglishCode)))
}

func hint(v view.View, board player.Board, pen view.Pen) string {
	if !board.Game.Hinted || board.Note.Hint == "" {
		return ""
	}
	return pen.Decorate("💡", v.Say("board.hint", "Text", view.Escape(board.Note.Hint)))
}

// meaning explains the answer of a game that is over. A server's own word has only the meaning
// that its admins gave it, since they may have a name or a special sense in mind.
func meaning(v view.View, board player.Board, pen view.Pen) string {
	if board.Ref.Series.Puzzle != wordle.ServerWords {
		return definition(v, board.Game.Answer, pen)
	}
	return view.When(
		board.Note.Meaning != "", pen.Decorate("📖", v.Say("board.meaning", "Text", view.Escape(board.Note.Meaning))),
	)
}

// definition explains a built-in answer, and links to more. It is empty for any other word.
func definition(v view.View, word string, pen view.Pen) string {
	text, link := pen.Language.Definition(word), pen.Language.Link(word)
	if !pen.Language.IsAnswer(word) || text+link == "" {
		return ""
	}
	return pen.Decorate("📖", view.Dotted(
		view.When(text != "", v.Say("board.meaning", "Text", view.Escape(text))),
		view.When(link != "", v.Say("board.link", "Link", link)),
	))
}
