package leaderboard

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/boards"
	"tilebot/state/players"
)

var whose = chat.OptionOf(discord.UserOption, "player", "option.player")

// subject returns the player that a stats command is about, and their name.
func subject(ctx context.Context, r *chat.Request) (players.Visitor, *player.Player, string, error) {
	visitor, err := r.Visit(ctx)
	if err != nil {
		return visitor, nil, "", err
	}
	person, given := r.In.Person("player")
	if !given || ids.Player(person.User.ID) == r.Action.Player {
		person = r.In.Invoker()
	}
	p, err := r.Store.Player(ctx, ids.Player(person.User.ID), r.Action.At)
	if err != nil {
		return visitor, nil, "", err
	}
	// A link has no name with it.
	return visitor, p, cmp.Or(person.Name(), p.Servers[r.Action.Server].Name), nil
}

// stats returns the handler of the command that a link runs. It shows the game that it names, or else both.
func stats(to route.Link) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		puzzle := r.Puzzle()
		visitor, p, name, err := subject(ctx, r)
		if err != nil {
			return chat.Reply{}, err
		}
		here := func(other player.Series) bool {
			return other == player.SeriesOf(other.Puzzle, r.Action.Server) && other.Puzzle.Among(r.Languages)
		}
		series := player.SeriesOf(cmp.Or(puzzle, visitor.Puzzle), r.Action.Server)
		switch {
		case puzzle == wordle.ServerWords && r.Action.Server == 0:
			return chat.Reply{}, boards.ErrNoServer
		case puzzle == "":
			series = p.Plays(series, here, r.Action.At)
		}
		message := DrawWordleStats(r.View, name, p, series, visitor.Settings.Tiles)
		cards := drawMemoryStats(r.View, name, p)
		switch to {
		case "/memory stats":
			return r.Show(cards), nil
		case "/stats":
			message.Embeds = append(message.Embeds, cards.Embeds...)
		}
		var played []chat.Choice
		for _, other := range wordle.Puzzles(r.Languages) {
			if other == series.Puzzle || p.Dailies[player.SeriesOf(other, r.Action.Server)].Stats.Played() > 0 {
				played = append(played, chat.Verbatim(string(other), r.PuzzleName(other)))
			}
		}
		if len(played) > 1 {
			whose, given := discord.Option[discord.ID](r.In, "player")
			link, puzzles := to.With("player", view.When(given, whose.String())), chat.Choose("puzzle", "", played...)
			menu := chat.Menu(r.View, "label.puzzle", link, puzzles, string(series.Puzzle))
			message.Rows = slices.Insert(message.Rows, 0, menu)
		}
		return r.Show(message), nil
	}
}

// DrawWordleStats draws someone's figures in a puzzle, for a viewer with that setting.
func DrawWordleStats(
	v view.View, name string, p *player.Player, series player.Series, setting player.Tiles,
) discord.Message {
	puzzle, stats, streak := series.Puzzle, p.Dailies[series].Stats, p.Dailies[series].Streak
	embed := discord.Embed{Title: view.Dotted(v.Say("stats.wordle"), v.PuzzleName(puzzle)), Color: view.Blurple}
	coop, races := p.Together.Tallies[wordle.CoopGame], p.Together.Tallies[wordle.RaceGame]
	others := view.Lines(
		view.When(p.Archive.Played > 0, v.Say(
			"stats.archive", "Played", v.Number(p.Archive.Played), "Won", v.Number(p.Archive.Won),
		)),
		view.When(coop.Played > 0, v.Say(
			"stats.coop", "Played", v.Number(coop.Played), "Solved", v.Number(coop.Won),
			"Points", v.Count("unit.points", coop.Points),
		)),
		view.When(races.Played > 0, v.Say("stats.races", "Played", v.Number(races.Played), "Won", v.Number(races.Won))),
	)
	if stats.Played() == 0 {
		embed.Description = view.Paragraphs(v.Say("stats.none", "Name", v.Person(name)), others)
		return view.Embedded(embed, view.Row(v.PlayButton(puzzle), v.HomeButton()))
	}
	draw := chart
	if setting == player.Text {
		draw = chartInWords
	}
	embed.Description = view.Lines(
		"**"+v.Person(name)+"**",
		v.Say("stats.played", "Played", v.Number(stats.Played()), "Percent", v.Number(winRate(stats))),
		v.Say("stats.streak", "Current", v.Number(streak.Current), "Best", v.Number(streak.Best)),
		view.When(!p.NoFreezes, view.Dotted(
			v.Freezes(streak),
			view.When(streak.FreezesSpent > 0, v.Say("stats.spent", "Spent", v.Number(streak.FreezesSpent))),
		)),
		draw(v, stats.Scores), others,
	)
	return view.Embedded(embed, view.Row(v.HomeButton()))
}

// winRate rounds to the nearest percent, but keeps 100 for the unbeaten.
func winRate(stats wordle.Stats) int {
	rate := (stats.Wins()*100 + stats.Played()/2) / stats.Played()
	if stats.Wins() < stats.Played() {
		return min(rate, 99)
	}
	return rate
}

func chart(v view.View, scores [wordle.Lost]int) string {
	const widest = 14
	most := slices.Max(scores[:])
	bars := make([]string, len(scores))
	for i, games := range scores {
		bars[i] = view.Score(i + 1)[:1] + " │" + strings.Repeat("█", (games*widest+most-1)/most) + " " + v.Number(games)
	}
	return view.Lines("```", view.Lines(bars...), "```")
}

func chartInWords(v view.View, scores [wordle.Lost]int) string {
	var told []string
	for i, games := range scores {
		switch {
		case games == 0:
		case i+1 == wordle.Lost:
			told = append(told, v.Say("stats.lost", "Games", v.Number(games)))
		default:
			told = append(told, v.Count("stats.won_in", i+1, "Games", v.Number(games)))
		}
	}
	return view.Lines(told...)
}

var bestMessages = map[memory.Size]string{
	memory.Small: "stats.best_small", memory.Medium: "stats.best_medium", memory.Large: "stats.best_large",
	memory.Huge: "stats.best_huge",
}

func drawMemoryStats(v view.View, name string, p *player.Player) discord.Message {
	embed := discord.Embed{Title: v.Say("stats.memory"), Color: view.Blurple}
	stats, parties := p.Memory, p.Together.Tallies[memory.PartyGame]
	buttons := view.Row(v.DailyButton(player.DailyGame{}), v.HomeButton())
	duels := stats.Won + stats.Drawn + stats.Lost
	if stats.Cleared+duels+parties.Played == 0 {
		embed.Description = v.Say("stats.memory_none", "Name", v.Person(name))
		return view.Embedded(embed, buttons)
	}
	bests := view.Each(memory.Sizes(), func(size memory.Size) string {
		best := stats.Best[size]
		return view.When(best.Moves > 0, v.Say(
			bestMessages[size], "Moves", v.Count("unit.moves", best.Moves), "Time", v.Duration(best.Took),
			"Par", v.Language.Decimal(size.Par(), 1),
		))
	})
	var daily string
	if n := len(stats.Dailies); n > 0 {
		latest := stats.Dailies[n-1]
		daily = v.Say("stats.deal", "Date", v.Day(latest.Date), "Moves", v.Count("unit.moves", latest.Moves))
	}
	embed.Description = view.Lines(
		"**"+v.Person(name)+"**", v.Say("stats.cleared", "Boards", v.Number(stats.Cleared)), view.Lines(bests...),
		daily,
		view.When(duels > 0, v.Say(
			"stats.duels", "Won", v.Number(stats.Won), "Drawn", v.Number(stats.Drawn), "Lost", v.Number(stats.Lost),
		)),
		view.When(stats.Unranked > 0, v.Say("stats.ranked", "Wins", v.Number(stats.RankedWins()))),
		view.When(parties.Played > 0, v.Say(
			"stats.parties", "Played", v.Number(parties.Played), "Won", v.Number(parties.Won),
			"Pairs", v.Count("unit.pairs", parties.Points),
		)),
	)
	return view.Embedded(embed, buttons)
}
