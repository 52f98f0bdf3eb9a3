package view

import (
	"fmt"
	"strconv"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// PuzzleName tells a puzzle from the others.
func (v View) PuzzleName(puzzle wordle.Puzzle) string {
	if puzzle == wordle.ServerWords {
		return v.Say("puzzle.server")
	}
	return v.withForm("", puzzle.Length(), puzzle.Language())
}

// DailyName names one date's game. length is zero where it is not known.
func (v View) DailyName(puzzle wordle.Puzzle, date calendar.Date, length int) string {
	number := strconv.Itoa(wordle.Number(date))
	if puzzle == wordle.ServerWords {
		return v.withForm(v.Say("puzzle.server_daily", "Number", number), length, v.Language.Code())
	}
	return Dotted(v.Say("puzzle.daily", "Number", number), v.PuzzleName(puzzle))
}

// WithGame adds to a name the length and language of a game's word.
func (v View) WithGame(name string, game wordle.Game) string {
	return v.withForm(name, game.Length(), game.Language)
}

// withForm adds to a name the length of a word, and its language unless that is the reader's.
func (v View) withForm(name string, length int, in language.Code) string {
	if length == 0 {
		return name
	}
	return Dotted(name, v.Count("unit.letters", length), v.LanguageName(in))
}

// PlayButton opens today's board of a puzzle. The empty one is the player's usual.
func (v View) PlayButton(puzzle wordle.Puzzle) discord.Component {
	return v.Button(discord.Blurple, "button.play", route.Play.ID(puzzle))
}

// NamedPlayButton is for a puzzle beside the main one.
func (v View) NamedPlayButton(puzzle wordle.Puzzle) discord.Component {
	button := v.Button(discord.Grey, "button.play_server", route.Play.ID(puzzle))
	if puzzle != wordle.ServerWords {
		label := Dotted(v.Count("button.play_letters", puzzle.Length()), v.LanguageName(puzzle.Language()))
		button.Label = discord.Cut(label, 80)
	}
	return button
}

// DailyButton opens one of today's games, and stands out if that is still to be played.
func (v View) DailyButton(game player.DailyGame) discord.Component {
	button := v.Button(discord.Grey, "button.todays_deal", route.DailyDeal.ID())
	if game.Puzzle != "" {
		button = v.NamedPlayButton(game.Puzzle)
	}
	if game.Left() {
		button.Style = discord.Blurple
	}
	return button
}

// PlayThere tells a player where a server's own word can be played.
func (v View) PlayThere(server ids.Server) discord.Message {
	return Notice(v.Say("reminder.play_there", "Link", ServerLink(server)))
}

// ServerLink returns the address that opens a server.
func ServerLink(server ids.Server) string {
	return fmt.Sprintf("https://discord.com/channels/%d", server)
}

// Losses tells a player of the games that they left unfinished, above any other notice.
func (v View) Losses(losses []player.Loss, notice string) string {
	return Paragraphs(Lines(Each(losses, func(loss player.Loss) string {
		name, answer := v.DailyName(loss.Puzzle, loss.Date, 0), v.DailyAnswer(loss.Puzzle, loss.Game, wordle.Note{})
		if loss.Forgiven {
			return v.Say("board.forgiven", "Game", name, "Word", answer)
		}
		return Sentences(
			v.Say("board.abandoned", "Game", name, "Word", answer),
			When(loss.Streak > 0, v.Count("board.streak_ended", loss.Streak)),
		)
	})...), notice)
}
