package leaderboard

import (
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

// board is a leaderboard that players can call up.
type board struct {
	measure player.Measure
	// game is the slash command that has it, among the choices of its option "by". A game's first is its default.
	game   string
	choice chat.Choice
	// play is the custom ID of its Play button, if it has one and is not of a puzzle.
	play  string
	words func(v view.View, ranking player.Ranking, asker string) wording
}

// wording is how one leaderboard reads to whoever called it up.
type wording struct {
	title, about string
	figure       func(int) string
	// empty is for a board with nobody on it, and absent for one without the asker.
	empty, absent string
}

// table has every leaderboard. Posted buttons name one by its place, counted from 1, so a new one goes last.
var table = []board{
	{player.ByStreak, "wordle", chat.Named("streak", "choice.streak"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				view.Dotted(v.Say("leaderboard.streak"), v.PuzzleName(of.Puzzle)), v.Say("leaderboard.streak_about"),
				counted(v, "unit.days"),
				v.Say("leaderboard.streak_empty"), v.Say("leaderboard.streak_absent", "Name", asker),
			}
		}},
	{player.ByToday, "wordle", chat.Named("today", "choice.today"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				view.Dotted(v.DailyName(of.Puzzle, of.Date, 0), v.Say("leaderboard.today")), v.Day(of.Date), view.Score,
				v.Say("leaderboard.today_empty"), v.Say("leaderboard.today_absent", "Name", asker),
			}
		}},
	{player.ByWins, "wordle", chat.Named("wins", "choice.wins"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				view.Dotted(v.Say("leaderboard.wins"), v.PuzzleName(of.Puzzle)), v.Month(of.Date),
				counted(v, "unit.wins"),
				v.Say("leaderboard.wins_empty"), v.Say("leaderboard.wins_absent", "Name", asker),
			}
		}},
	{player.ByAverage, "wordle", chat.Named("average", "choice.average"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				view.Dotted(v.Say("leaderboard.average"), v.PuzzleName(of.Puzzle)),
				v.Count("leaderboard.average_about", wordle.AverageOver, "Loss", v.Number(wordle.Lost)),
				func(hundredths int) string { return v.Language.Decimal(float64(hundredths)/100, 2) },
				v.Count("leaderboard.average_empty", wordle.AverageFrom),
				v.Count("leaderboard.average_absent", wordle.AverageFrom, "Name", asker),
			}
		}},
	{player.ByDailyMoves, "memory", chat.Named("today", "choice.daily_deal"), route.DailyDeal.ID(),
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.deal"), v.Day(of.Date), counted(v, "unit.moves"),
				v.Say("leaderboard.deal_empty"), v.Say("leaderboard.deal_absent", "Name", asker),
			}
		}},
	{player.ByBestMoves, "memory", chat.Named("best", "choice.best"), route.PlayMedium.ID(),
		func(v view.View, _ player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.best"), v.Say("leaderboard.best_about"), counted(v, "unit.moves"),
				v.Say("leaderboard.best_empty"), v.Say("leaderboard.best_absent", "Name", asker),
			}
		}},
	{player.ByDuelsWon, "memory", chat.Named("duels", "choice.duels"), "",
		func(v view.View, _ player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.duels"), v.Count("leaderboard.duels_about", memory.RankedPerDay),
				counted(v, "unit.wins"),
				v.Say("leaderboard.duels_empty"), v.Say("leaderboard.duels_absent", "Name", asker),
			}
		}},
	{player.ByCoop, "wordle", chat.Named("coop", "choice.coop"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.coop"), v.Month(of.Date), counted(v, "unit.points"),
				v.Say("leaderboard.coop_empty"), v.Say("leaderboard.coop_absent", "Name", asker),
			}
		}},
	{player.ByRaces, "wordle", chat.Named("races", "choice.races"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.races"), v.Month(of.Date), counted(v, "unit.wins"),
				v.Say("leaderboard.races_empty"), v.Say("leaderboard.races_absent", "Name", asker),
			}
		}},
	{player.ByParty, "memory", chat.Named("party", "choice.party"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				v.Say("leaderboard.party"), v.Month(of.Date), counted(v, "unit.pairs"),
				v.Say("leaderboard.party_empty"), v.Say("leaderboard.party_absent", "Name", asker),
			}
		}},
	{player.ByPoints, "wordle", chat.Named("points", "choice.points"), "",
		func(v view.View, of player.Ranking, asker string) wording {
			return wording{
				view.Dotted(v.Say("leaderboard.points"), v.PuzzleName(of.Puzzle)),
				view.Dotted(v.Month(of.Date), v.Say("leaderboard.points_about")), counted(v, "unit.points"),
				v.Say("leaderboard.points_empty"), v.Say("leaderboard.wins_absent", "Name", asker),
			}
		}},
}

func placeOf(measure player.Measure) int {
	return 1 + slices.IndexFunc(table, func(b board) bool { return b.measure == measure })
}

// counted writes figures in a unit, which names a message.
func counted(v view.View, unit string) func(int) string {
	return func(n int) string { return v.Count(unit, n) }
}
