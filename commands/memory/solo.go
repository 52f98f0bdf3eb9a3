package memory

import (
	"context"
	"errors"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state/cards"
)

const (
	toFlip           route.With[soloCard]      = "mf"
	toRestart        route.With[soloBoard]     = "mr"
	toConfirmRestart route.With[restartAnswer] = "mx"
	toNewGame        route.Plain               = "mn"
	toResumeGame     route.With[resumeAnswer]  = "mk"
	toConfirmDeal    route.With[dealAnswer]    = "my"
)

var solos = chat.Feature{
	Commands: []chat.Command{
		chat.Slash(
			"memory play", "command.memory_play", playMemory, chat.Public|chat.Guards,
			sizeOption, themeOption, chat.InPrivate,
		),
	},
	Controls: []chat.Control{
		chat.On(toFlip, "flip", flipping(false), chat.MovesFirst),
		chat.On(toRestart, "restart", restart),
		chat.On(toConfirmRestart, "restart", confirmRestart),
		chat.OnPlain(toNewGame, "new game", dealUnless()),
		chat.OnPlain(route.PlayMedium, "new game", dealUnless(memory.Medium)),
		chat.On(toResumeGame, "new game", resumeGame),
		chat.On(toConfirmDeal, "new game", confirmDeal),
	},
}

// soloBoard is a player's game in one of the messages that it has been drawn in.
type soloBoard struct {
	Owner  ids.Player
	Button memory.Button
}

type soloCard struct {
	Board soloBoard
	Card  memory.Card
}

// flipping returns the handler of the cards of a daily deal, or of any other game.
func flipping(daily bool) func(context.Context, *chat.Request, soloCard) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, card soloCard) (chat.Reply, error) {
		flip := cards.Flip{Daily: daily, Button: card.Board.Button, Card: card.Card, MissShows: r.MissShows}
		return pressSolo(ctx, r, card.Board, daily, func() (cards.Solo, error) {
			return r.Store.FlipSolo(ctx, r.Action, flip)
		})
	}
}

func restart(ctx context.Context, r *chat.Request, board soloBoard) (chat.Reply, error) {
	return pressSolo(ctx, r, board, false, func() (cards.Solo, error) {
		return r.Store.Restart(ctx, r.Action, board.Button, false)
	})
}

func pressSolo(
	ctx context.Context, r *chat.Request, board soloBoard, daily bool, press func() (cards.Solo, error),
) (chat.Reply, error) {
	var game cards.Solo
	var err error
	if board.Owner == r.Action.Player {
		game, err = press()
	} else if game, err = r.Store.Solo(ctx, board.Owner, daily); err == nil {
		// Anyone's press takes down a board that is out of use.
		if err = game.Admit(board.Button, r.Action.At); err == nil || errors.Is(err, memory.ErrStale) {
			err = memory.ErrBystander
		}
	}
	r.Moved(ctx, err)
	switch {
	case errors.Is(err, memory.ErrUnderWay):
		return askRestart(r, game.Solo, board.Button).Refusing(), nil
	case errors.Is(err, memory.ErrMoved):
		return chat.Update(gameMoved(r.InPlace(), daily)).Refusing(), nil
	case errors.Is(err, memory.ErrExpired) && daily:
		v := r.InPlace()
		return chat.Update(view.Notice(v.Say("memory.daily_over"), v.Onward("", todaysDealButton(v)))).Refusing(), nil
	}
	return pressed(r, err, func() chat.Reply { return paintSolo(r, discord.Update, game, board.Button.Message) })
}

// pressed answers a press on a memory board by how the rules took it.
func pressed(r *chat.Request, err error, redraw func() chat.Reply) (chat.Reply, error) {
	var refusal memory.Refusal
	if err != nil && !errors.As(err, &refusal) {
		return chat.Reply{}, err
	}
	switch refusal {
	case "":
		return redraw(), nil
	case memory.ErrDuringMiss:
		// Whoever painted the miss will turn it back; more paints would only race.
		return chat.Acknowledge().Refusing(), nil
	case memory.ErrExpired:
		return chat.Update(gameExpired(r.InPlace())).Refusing(), nil
	case memory.ErrBystander:
		return chat.Send(view.Notice(r.Say("memory.bystander"), newGameRow(r.View))).Refusing(), nil
	default:
		return redraw().Refusing(), nil
	}
}

// missEnds returns when the miss that a table shows is turned back, or zero if it shows none.
func missEnds(table memory.Table, now time.Time) time.Time {
	if table.MissShows(now) {
		return table.MissEnds
	}
	return time.Time{}
}

// paintSolo paints the acting player's game into the message with that number.
func paintSolo(r *chat.Request, how discord.CallbackType, game cards.Solo, message ids.Action) chat.Reply {
	daily := game.Date != 0
	v := r.SeenBy(daily || game.Private)
	sight := func(game cards.Solo) (chat.Frame, func() discord.Message) {
		if game.Message != message {
			return chat.Frame{}, func() discord.Message { return gameMoved(v, daily) }
		}
		now := r.NowAfter(game.Touched)
		return chat.Frame{Version: game.Revision, Until: missEnds(game.Table, now)}, func() discord.Message {
			return DrawSolo(v, r.Action.Player, game.Solo, now)
		}
	}
	return chat.Paint(r, how, game, sight, func(ctx context.Context) (cards.Solo, error) {
		return r.Store.Solo(ctx, r.Action.Player, daily)
	})
}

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
	status := lastMove(v, table)
	if table.Cleared() {
		var by player.Measure
		switch {
		case game.Late:
			controls = append(controls, todaysDealButton(v))
		case daily:
			by = player.ByDailyMoves
		case table.Size == memory.Medium:
			by = player.ByBestMoves
		}
		status, controls = cleared(v, table, game), v.Onward(by, controls...)
	}
	pairs := table.Size.Pairs()
	tally := func(found, moves int) string {
		return view.Dotted(v.Count("memory.pairs", pairs, "Found", v.Number(found)), v.Count("unit.moves", moves))
	}
	const manyMoves = 999
	content := view.Lines(
		heading(title, tally(table.Found, table.Moves), tally(pairs, manyMoves)),
		view.Small(v.Say("memory.par", "Par", v.Language.Decimal(table.Size.Par(), 1))),
		steady(2, status), table.faces(),
	)
	id := func(card memory.Card) string { return flip.ID(soloCard{board, card}) }
	return discord.Message{
		Content: content, Rows: cardRows(table, id, true, controls...), Private: daily || game.Private,
	}
}

func cleared(v view.View, table cardTable, game memory.Solo) string {
	note := v.Duration(table.Took)
	switch {
	case game.Late:
		note = v.Say("memory.daily_late")
	case game.Best == memory.Finish{Moves: table.Moves, Took: table.Took}:
		note = view.Dotted(note, v.Say("memory.new_best"))
	case game.Best.Moves > 0:
		note = view.Dotted(note, v.Say("memory.best", "Moves", v.Count("unit.moves", game.Best.Moves)))
	}
	return view.Lines(view.When(!table.look.Text, "🎉 ")+v.Count("memory.cleared", table.Moves), note)
}

// gameExpired replaces a game that is no longer kept.
func gameExpired(v view.View) discord.Message {
	return view.Post(v.Say("memory.expired"), v.Onward("", newGameRow(v)...))
}

func newGameRow(v view.View) []discord.Component {
	return view.Row(v.Button(discord.Blurple, "button.new_game", toNewGame.ID()))
}

// gameMoved replaces a board whose game has gone on, or given way, in a newer message.
func gameMoved(v view.View, daily bool) discord.Message {
	if daily {
		return view.Notice(v.Say("memory.moved"), v.Onward("", todaysDealButton(v)))
	}
	return view.Post(v.Say("memory.moved"), v.Onward(""))
}
