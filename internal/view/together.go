package view

import (
	"fmt"
	"time"

	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
)

// ranking lists results a line each, as a leaderboard does.
func (v View) ranking(results []together.Result, figure func(together.Result) string) string {
	return v.fitLines(each(results, func(result together.Result) string { return v.rankLine(result.Rank, result.Name, figure(result)) }), 1200)
}

func (v View) rankLine(rank int, name, figure string) string {
	// The bold keeps Markdown from taking the ranks for a list and renumbering ties.
	return fmt.Sprintf("**%s.** %s · %s", v.number(rank), v.person(name), figure)
}

// aloneNote says so if a game that has ended earns no place on its server's leaderboard.
func (v View) aloneNote(game together.Gathering, outcome together.Outcome) string {
	return when(game.Server != 0 && len(outcome.Results) == 1, small(v.Say("together.alone")))
}

// HostingFull says that a player has begun as many shared games as they can.
func (v View) HostingFull(full player.HostingFullError) string {
	if full.Room.IsZero() {
		return v.Say("together.under_way", "Most", v.number(full.Limit))
	}
	return v.Say("together.today", "Most", v.number(full.Limit), "When", moment(full.Room))
}

// wholeSeconds rounds a wait up.
func wholeSeconds(wait time.Duration) int { return int((wait + time.Second - 1) / time.Second) }
