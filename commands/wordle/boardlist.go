package wordle

import (
	"slices"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

// listed tells one of a player's boards from the others. It holds their latest guess.
func listed(v view.View, l player.Listing) string {
	var progress string
	switch {
	case l.Game.Over():
		progress = v.Say("boards.finished")
	case l.Game.Started():
		progress = v.ForGame(l.Game).Upper(l.Game.Guesses[len(l.Game.Guesses)-1])
	}
	if l.Ref.Mode == player.Challenge {
		return view.Dotted(boardName(v, l.Ref, wordle.Game{}), challengeTag(v, l.Ref.ID), progress)
	}
	return view.Dotted(boardName(v, l.Ref, l.Game), progress)
}

// withOtherGames adds to a private message the way to each of the player's unfinished games.
func withOtherGames(v view.View, message discord.Message, games []player.Listing) discord.Message {
	if len(games) == 0 {
		return message
	}
	if heading := v.Count("boards.others", len(games)); len(message.Embeds) > 0 {
		message.Embeds[0].Description = view.Paragraphs(message.Embeds[0].Description, heading)
	} else {
		message.Content = view.Paragraphs(message.Content, heading)
	}
	// The message's own last row stays last, where a question that it leads to expects it.
	rows := gameRows(v, games)
	own := message.Rows[max(0, len(message.Rows)+len(rows)-view.RowsPerMessage):]
	message.Rows = slices.Concat(rows, own)
	return message
}

func gameRows(v view.View, games []player.Listing) (rows [][]discord.Component) {
	if len(games) <= view.ButtonsPerRow {
		return append(rows, boardButtons(v, games, toResume.ID))
	}
	for some := range slices.Chunk(games, discord.MaxChoices) {
		list := v.Menu("boards.pick", toPickBoard.ID(len(rows)))
		for _, game := range some {
			list.Options = append(list.Options, discord.SelectOption{
				Label: discord.Cut(listed(v, game), 100), Value: toResume.ID(boardOf(game.Ref)),
			})
		}
		rows = append(rows, view.Row(list))
	}
	// A player's limit on challenges keeps within this. A store of format 1 may hold more.
	return rows[:min(len(rows), view.RowsPerMessage-1)]
}

func boardButtons(v view.View, games []player.Listing, id func(boardID) string) (buttons []discord.Component) {
	for _, game := range games {
		label := discord.Cut(listed(v, game), 80)
		buttons = append(buttons, discord.Component{
			Type: discord.Button, Style: discord.Grey, Label: label, CustomID: id(boardOf(game.Ref)),
		})
	}
	return buttons
}

// spread lays out buttons in up to four rows, which leaves one. Few get a row each, and so can be read in full.
func spread(buttons []discord.Component) [][]discord.Component {
	const rows = view.RowsPerMessage - 1
	return slices.Collect(slices.Chunk(buttons, (len(buttons)+rows-1)/rows))
}

// typedWord returns what someone typed for one of boards, fit to print.
func typedWord(v view.View, typed string, boards []player.Listing) string {
	return view.Escape(v.ForGame(boards[0].Game).Upper(discord.Cut(strings.TrimSpace(typed), 32)))
}

// whichBoard asks which board the guess that is held under that ID is for.
func whichBoard(v view.View, word string, held ids.Action, choices []player.Listing) discord.Message {
	cancel := v.Button(discord.Grey, "button.cancel", toCancelGuess.ID(held))
	rows := append(placeButtons(v, choices, held), view.Row(cancel))
	return view.Notice(v.Say("boards.which", "Word", typedWord(v, word, choices)), rows...)
}

// withChoices adds to a board that has refused a guess the others on which it can be played.
func withChoices(
	v view.View, board discord.Message, word string, held ids.Action, choices []player.Listing,
) discord.Message {
	notice := &board.Embeds[len(board.Embeds)-1].Description
	*notice = view.Lines(*notice, v.Say("boards.meant", "Word", typedWord(v, word, choices)))
	// A finished board gives up its ways on, since the choices may need four rows.
	board.Rows = board.Rows[len(board.Rows)-1:]
	board.Rows = append(board.Rows, placeButtons(v, choices, held)...)
	return board
}

// fitsNone refuses a guess, and leads to each board that it could have been for.
func fitsNone(v view.View, word string, boards []player.Listing) discord.Message {
	return view.Notice(
		v.Say("boards.fits_none", "Word", typedWord(v, word, boards)), spread(boardButtons(v, boards, toResume.ID))...,
	)
}

func placeButtons(v view.View, choices []player.Listing, held ids.Action) [][]discord.Component {
	return spread(boardButtons(v, choices, func(board boardID) string {
		return toPlaceGuess.ID(heldGuess{board, held})
	}))
}
