package view

import (
	"slices"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view/control"
)

const (
	buttonsPerRow    = 5
	optionsPerSelect = 25
	rowsPerMessage   = 5
)

// listed tells one of a player's boards from the others. It holds their latest guess.
func (v View) listed(l player.Listing) string {
	var progress string
	switch {
	case l.Game.Over():
		progress = v.Say("boards.finished")
	case l.Game.Started():
		progress = v.in(l.Game).Upper(l.Game.Guesses[len(l.Game.Guesses)-1])
	}
	if l.Ref.Mode == player.Challenge {
		return dotted(v.boardName(l.Ref, wordle.Game{}), v.challengeTag(l.Ref.ID), progress)
	}
	return dotted(v.boardName(l.Ref, l.Game), progress)
}

// WithOtherGames adds to a private message the way to each of the player's unfinished games.
func (v View) WithOtherGames(message discord.Message, games []player.Listing) discord.Message {
	if len(games) == 0 {
		return message
	}
	if heading := v.Count("boards.others", len(games)); len(message.Embeds) > 0 {
		message.Embeds[0].Description = paragraphs(message.Embeds[0].Description, heading)
	} else {
		message.Content = paragraphs(message.Content, heading)
	}
	if len(games) <= buttonsPerRow {
		message.Rows = append(message.Rows, v.boardButtons(games, control.Resume))
		return message
	}
	for some := range slices.Chunk(games, optionsPerSelect) {
		list := discord.Component{Type: discord.Select, CustomID: control.PickBoard.ID(uint64(len(message.Rows))), Placeholder: v.Say("boards.pick")}
		for _, game := range some {
			list.Options = append(list.Options, discord.SelectOption{Label: discord.Cut(v.listed(game), 100), Value: control.Resume.ID(control.Board(game.Ref)...)})
		}
		message.Rows = append(message.Rows, row(list))
	}
	// A player's limit on challenges keeps within this. A store of format 1 may hold more.
	message.Rows = message.Rows[:min(len(message.Rows), rowsPerMessage)]
	return message
}

func (v View) boardButtons(games []player.Listing, route control.Route, args ...uint64) (buttons []discord.Component) {
	for _, game := range games {
		id := route.ID(append(control.Board(game.Ref), args...)...)
		buttons = append(buttons, discord.Component{Type: discord.Button, Style: discord.Grey, Label: discord.Cut(v.listed(game), 80), CustomID: id})
	}
	return buttons
}

// spread lays out buttons in up to four rows, which leaves one. Few get a row each, and so can be read in full.
func spread(buttons []discord.Component) [][]discord.Component {
	const rows = rowsPerMessage - 1
	return slices.Collect(slices.Chunk(buttons, (len(buttons)+rows-1)/rows))
}

// typedWord returns what someone typed for one of boards, fit to print.
func (v View) typedWord(typed string, boards []player.Listing) string {
	return Escape(v.in(boards[0].Game).Upper(discord.Cut(typed, 32)))
}

// WhichBoard asks which board the guess that is held under that ID is for.
func (v View) WhichBoard(word string, held uint64, choices []player.Listing) discord.Message {
	rows := spread(v.boardButtons(choices, control.PlaceGuess, held))
	return question(v.Say("boards.which", "Word", v.typedWord(word, choices)), append(rows, row(v.button(discord.Grey, "button.cancel", control.CancelGuess, held)))...)
}

// WithChoices adds to a board that has refused a guess the others on which it can be played. The
// refusal moves down beside them, since a press there spends the word.
func (v View) WithChoices(board discord.Message, word string, held uint64, choices []player.Listing) discord.Message {
	offer := lines(board.Content, v.Say("boards.meant", "Word", v.typedWord(word, choices)))
	board.Content, board.Embeds[0].Description = "", paragraphs(board.Embeds[0].Description, offer)
	board.Rows = append(board.Rows, spread(v.boardButtons(choices, control.PlaceGuess, held))...)
	return board
}

// FitsNone refuses a guess, and leads to each board that it could have been for.
func (v View) FitsNone(word string, boards []player.Listing) discord.Message {
	return question(v.Say("boards.fits_none", "Word", v.typedWord(word, boards)), spread(v.boardButtons(boards, control.Resume))...)
}

// Losses tells a player of the games that they left unfinished, above any other notice.
func (v View) Losses(losses []player.Loss, notice string) string {
	return paragraphs(lines(each(losses, func(loss player.Loss) string {
		name, answer := v.dailyName(loss.Puzzle, loss.Date, 0), v.dailyAnswer(loss.Puzzle, loss.Game, wordle.Note{})
		if loss.Forgiven {
			return v.Say("board.forgiven", "Game", name, "Word", answer)
		}
		return Sentences(
			v.Say("board.abandoned", "Game", name, "Word", answer),
			when(loss.Streak > 0, v.Count("board.streak_ended", loss.Streak)),
		)
	})...), notice)
}
