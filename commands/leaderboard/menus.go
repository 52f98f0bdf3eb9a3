package leaderboard

import (
	"cmp"
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
)

// anyBoard offers the leaderboards of both games, each by its measure.
func anyBoard() chat.Option {
	var choices []chat.Choice
	for _, game := range []chat.Choice{chat.Named("wordle", "button.wordle"), chat.Named("memory", "button.memory")} {
		for _, board := range table {
			if board.game == game.Value {
				choices = append(choices, chat.Choice{Value: string(board.measure), Name: func(v view.View) string {
					return view.Dotted(game.Name(v), board.choice.Name(v))
				}})
			}
		}
	}
	return chat.Choose("by", "", choices...)
}

// pickPage answers a leaderboard's menus, and the buttons that lead to one. A public one changes only
// for the player who called it up. A finished game stays where it is, so that it can still be shared.
func pickPage(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	measure := cmp.Or(player.Measure(r.Option("by")), player.ByStreak)
	id := pageID{Board: placeOf(measure), Puzzle: r.Puzzle()}
	page, err := readPage(ctx, r, id, measure.Monthly() && r.Option("period") == "last", 0)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := sendPage(r, page, true)
	switch asker, _ := discord.Option[discord.ID](r.In, "player"); {
	case !r.In.OnPrivate() && ids.Player(asker) == r.Action.Player:
		return chat.Update(drawPage(r, page, false)), nil
	case r.In.OnPrivate() && asker != 0:
		return chat.Update(reply.Message), nil
	case r.In.OnPrivate() && r.Option("by") == "":
		reply.Type = discord.Update
	}
	return reply, nil
}

// pageMenus offers the other measures, and the puzzles and periods of the one that a page has.
func pageMenus(v view.View, page player.Page, asker ids.Player) [][]discord.Component {
	measure, puzzle, month := page.Ranking.Measure, string(page.Ranking.Puzzle), "this"
	if page.Past {
		month = "last"
	}
	here := route.Leaderboard.With("player", asker.Text()).With("by", string(measure)).With("puzzle", puzzle).
		With("period", month)
	rows := [][]discord.Component{chat.Menu(v, "label.by", here, anyBoard(), string(measure))}
	if measure.ByPuzzle() {
		rows = append(rows, chat.Menu(v, "label.puzzle", here, chat.WhichPuzzle, puzzle))
	}
	if measure.Monthly() {
		rows = append(rows, chat.Menu(v, "label.period", here, period, month))
	}
	return rows
}
