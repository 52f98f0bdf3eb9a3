package view

import (
	"fmt"

	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
)

// Medals are for the first three places.
var Medals = [...]string{"🥇", "🥈", "🥉"}

// Ranking lists results a line each, as a leaderboard does.
func (v View) Ranking(results []together.Result, figure func(together.Result) string) string {
	return v.FitLines(Each(results, func(result together.Result) string {
		return v.RankLine(result.Rank, result.Name, figure(result))
	}), 1200)
}

// RankLine writes one line of a leaderboard.
func (v View) RankLine(rank int, name, figure string) string {
	// The bold keeps Markdown from taking the ranks for a list and renumbering ties.
	return fmt.Sprintf("**%s.** %s · %s", v.Number(rank), v.Person(name), figure)
}

// AloneNote says so if a game that has ended earns no place on its server's leaderboard.
func (v View) AloneNote(game together.SharedGame, outcome together.Outcome) string {
	return When(game.Server != 0 && len(outcome.Results) == 1, Small(v.Say("together.alone")))
}

// Onward is the row of a game that is over: its own buttons, the leaderboard that it is ranked by, if any, and home.
func (v View) Onward(by player.Measure, own ...discord.Component) []discord.Component {
	if v.HasLeaderboards && by != "" {
		own = append(own, v.LinkButton("button.leaderboard", route.Leaderboard.With("by", string(by))))
	}
	return append(own, v.HomeButton())
}

// ByScore lists players by score, with a crown for the best if they won, in
// about room code points.
func (v View) ByScore(groups []recap.Group, room int) string {
	return Lines(Each(groups, func(group recap.Group) string {
		crown := When(group.Score == groups[0].Score && group.Score != wordle.Lost, "👑 ")
		return crown + "**" + Score(group.Score) + "** " + v.Fit(
			Each(group.Names, v.Person), group.Count, room/len(groups),
		)
	})...)
}
