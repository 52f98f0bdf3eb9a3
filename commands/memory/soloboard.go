package memory

import (
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
)

// DrawSolo draws owner's game as it looks at now.
func DrawSolo(v view.View, owner ids.Player, game memory.Solo, now time.Time) discord.Message {
	table := tableIn(v.Themes, game.Table.Sight(now), game.Look)
	board, daily := soloBoard{owner, memory.Button{Deal: game.Deal, Message: game.Message}}, game.Date != 0
	title, flip := v.Person(game.Name), toFlip
	controls := view.Row(v.Button(discord.Red, "button.restart", toRestart.ID(board)))
	if daily {
		// Share is there from the start, so that it cannot appear under the last card's double click.
		title, flip = v.Say("memory.daily"), toFlipDaily
		controls = view.Row(v.Button(discord.Green, "button.share", toShareDeal.ID(game.Date)))
		controls[0].Disabled = !table.Cleared()
	}
	content := view.Lines(
		view.Dotted(
			"**"+title+"**", v.Count("memory.pairs", table.Size.Pairs(), "Found", v.Number(table.Found)),
			v.Count("unit.moves", table.Moves),
		),
		lastMove(v, table), table.faces(),
	)
	switch {
	case game.Late:
		late := v.Say("memory.daily_late", "Date", v.Day(game.Date))
		content = view.Lines(content, cleared(v, table, game.Best), late)
		controls = append(controls, todaysDealButton(v))
	case table.Cleared():
		content = view.Lines(content, cleared(v, table, game.Best), view.When(daily, v.Say("memory.daily_done")))
	}
	id := func(card memory.Card) string { return flip.ID(soloCard{board, card}) }
	return discord.Message{
		Content: content, Rows: cardRows(v, table, id, true, controls...), Private: daily || game.Private,
	}
}

func cleared(v view.View, table cardTable, best memory.Finish) string {
	record := v.Count("memory.best", best.Moves, "Time", v.Duration(best.Took))
	if best == (memory.Finish{Moves: table.Moves, Took: table.Took}) {
		record = v.Say("memory.new_best")
	}
	return view.Lines(
		view.When(!table.look.Text, "🎉 ")+v.Count("memory.cleared", table.Moves, "Time", v.Duration(table.Took)),
		view.When(best.Moves > 0, record), v.Say("memory.par", "Par", v.Language.Decimal(table.Size.Par(), 1)),
	)
}

// gameExpired replaces a game that is no longer kept.
func gameExpired(v view.View) discord.Message {
	return view.Post(v.Say("memory.expired"), newGameRow(v))
}

func newGameRow(v view.View) []discord.Component {
	return view.Row(v.Button(discord.Blurple, "button.new_game", toNewGame.ID()))
}

// gameMoved replaces a board whose game has gone on, or given way, in a newer message.
func gameMoved(v view.View, daily bool) discord.Message {
	if daily {
		return view.Notice(v.Say("memory.daily_moved"))
	}
	return view.Post(v.Say("memory.moved"))
}
