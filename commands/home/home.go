package home

import (
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
)

func showHome(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	visitor, agenda, err := r.Store.Agenda(ctx, r.Action)
	if err != nil {
		return chat.Reply{}, err
	}
	r.Losses = visitor.Losses
	pen := r.PenFor(visitor.Settings.Tiles)
	lines := view.Each(agenda, func(game player.DailyGame) string { return gameLine(r.View, game, pen) })
	// The first puzzle and the deal keep their buttons, which lead back to a result.
	var plays []discord.Component
	for i, game := range agenda {
		stays := i == 0 && game.Progress != player.DayOff || game.Puzzle == ""
		if stays || game.Left() && len(plays) < view.ButtonsPerRow-1 {
			plays = append(plays, r.DailyButton(game))
		}
	}
	rows := homeRows(r.View, plays)
	if r.Action.Server != 0 && r.May(discord.ManageServer) {
		rows[2] = append(rows[2], r.LinkButton("button.setup", route.Setup))
	}
	return r.Show(view.Embedded(discord.Embed{
		Title: r.Say("home.title"), Color: view.Blurple, Description: r.FitLines(lines, 2500),
	}, rows...)), nil
}

func homeRows(v view.View, plays []discord.Component) [][]discord.Component {
	return [][]discord.Component{plays, {
		v.LinkButton("button.wordle", "/wordle menu"), v.LinkButton("button.memory", "/memory menu"),
		v.LinkButton("button.together", route.Together),
	}, {
		v.LinkButton("button.leaderboard", route.Leaderboard), v.LinkButton("button.me", route.Settings),
		v.LinkButton("button.help", "/wordle help"),
	}}
}

var progressWords = [...]struct{ emoji, message string }{
	player.Waiting: {"⬜", "home.waiting"}, player.UnderWay: {"✏️", "home.under_way"}, player.Won: {"✅", "home.won"},
	player.Over: {"❌", "home.over"}, player.DayOff: {"▪️", "home.day_off"},
}

func gameLine(v view.View, game player.DailyGame, pen view.Pen) string {
	name, score := view.Dotted(v.Say("button.wordle"), v.PuzzleName(game.Puzzle)), view.Score(game.Score)
	if game.Puzzle == "" {
		name, score = view.Dotted(v.Say("button.memory"), v.Say("memory.daily")), v.Count("unit.moves", game.Score)
	}
	words := progressWords[game.Progress]
	return view.Lines("**"+name+"**", view.Dotted(
		pen.Decorate(words.emoji, v.Say(words.message)), view.When(game.Progress == player.Won, score),
		view.When(game.Streak > 0, pen.Decorate("🔥", v.Count("board.shared_streak", game.Streak))),
	))
}

// postPanel posts a home screen that holds nothing of any player or day, and so never needs an edit.
func postPanel(_ context.Context, r *chat.Request) (chat.Reply, error) {
	v := r.Public
	plays := view.Row(v.PlayButton(""), v.DailyButton(player.DailyGame{}), v.HomeButton())
	return chat.Send(view.PublicEmbed(discord.Embed{
		Title: v.Say("home.panel_title"), Color: view.Blurple, Description: v.Say("home.panel"),
	}, homeRows(v, plays)...)), nil
}

func showTogether(_ context.Context, r *chat.Request) (chat.Reply, error) {
	return r.Show(view.Embedded(discord.Embed{
		Title: r.Say("button.together"), Color: view.Blurple,
		Description: view.Paragraphs(r.Say("home.together"), view.Small(r.Say("home.together_more"))),
	}, r.Folded("label.in_channel",
		r.LinkButton("button.coop", "/wordle coop"), r.LinkButton("button.race", "/wordle race"),
		r.LinkButton("button.party", "/memory party"),
	), view.Row(
		r.LinkButton("button.challenge", "/wordle challenge"), r.LinkButton("rightclick.duel", "/memory duel|opponent"),
		r.HomeButton(),
	))), nil
}
