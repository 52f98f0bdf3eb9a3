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
	// play is the custom ID of its Play button, unless it is of a puzzle.
	play  string
	words func(reader) wording
}

// wording is how one leaderboard reads. The month of a monthly one is put before about.
type wording struct {
	title, about string
	figure       func(int) string
	// empty is for a board with nobody on it, and absent for one without the reader.
	empty, absent string
}

// reader is whoever has called up a ranking.
type reader struct {
	view.View
	player.Ranking
	name string
}

func (r reader) addressed(id string) string { return r.Say(id, "Name", r.name) }

func (r reader) ofPuzzle(title string) string {
	return view.Dotted(r.Say(title), r.PuzzleName(r.Puzzle))
}

// counted writes figures in a unit, which names a message.
func (r reader) counted(unit string) func(int) string {
	return func(n int) string { return r.Count(unit, n) }
}

// table has every leaderboard. Posted buttons name one by its place, counted from 1, so a new one goes last.
var table = []board{
	{player.ByStreak, "wordle", chat.Named("streak", "choice.streak"), "", func(r reader) wording {
		return wording{
			r.ofPuzzle("leaderboard.streak"), r.Say("leaderboard.streak_about"), r.counted("unit.days"),
			r.Say("leaderboard.streak_empty"), r.addressed("leaderboard.streak_absent"),
		}
	}},
	{player.ByToday, "wordle", chat.Named("today", "choice.today"), "", func(r reader) wording {
		return wording{
			view.Dotted(r.DailyName(r.Puzzle, r.Date, 0), r.Say("leaderboard.today")), r.Day(r.Date), view.Score,
			r.Say("leaderboard.today_empty"), r.addressed("leaderboard.today_absent"),
		}
	}},
	{player.ByWins, "wordle", chat.Named("wins", "choice.wins"), "", func(r reader) wording {
		return wording{
			r.ofPuzzle("leaderboard.wins"), "", r.counted("unit.wins"),
			r.Say("leaderboard.wins_empty"), r.addressed("leaderboard.wins_absent"),
		}
	}},
	{player.ByAverage, "wordle", chat.Named("average", "choice.average"), "", func(r reader) wording {
		return wording{
			r.ofPuzzle("leaderboard.average"),
			r.Count("leaderboard.average_about", wordle.AverageOver, "Loss", r.Number(wordle.Lost)),
			func(hundredths int) string { return r.Language.Decimal(float64(hundredths)/100, 2) },
			r.Count("leaderboard.average_empty", wordle.AverageFrom),
			r.Count("leaderboard.average_absent", wordle.AverageFrom, "Name", r.name),
		}
	}},
	{player.ByDailyMoves, "memory", chat.Named("today", "choice.daily_deal"), route.DailyDeal.ID(), func(r reader) wording {
		return wording{
			r.Say("leaderboard.deal"), r.Day(r.Date), r.counted("unit.moves"),
			r.Say("leaderboard.deal_empty"), r.addressed("leaderboard.deal_absent"),
		}
	}},
	{player.ByBestMoves, "memory", chat.Named("best", "choice.best"), route.PlayMedium.ID(), func(r reader) wording {
		return wording{
			r.Say("leaderboard.best"), r.Say("leaderboard.best_about"), r.counted("unit.moves"),
			r.Say("leaderboard.best_empty"), r.addressed("leaderboard.best_absent"),
		}
	}},
	{player.ByDuelsWon, "memory", chat.Named("duels", "choice.duels"), string(route.Together), func(r reader) wording {
		return wording{
			r.Say("leaderboard.duels"), r.Count("leaderboard.duels_about", memory.RankedPerDay), r.counted("unit.wins"),
			r.Say("leaderboard.duels_empty"), r.addressed("leaderboard.duels_absent"),
		}
	}},
	{player.ByCoop, "wordle", chat.Named("coop", "choice.coop"), string(route.Together), func(r reader) wording {
		return wording{
			r.Say("leaderboard.coop"), "", r.counted("unit.points"),
			r.Say("leaderboard.coop_empty"), r.addressed("leaderboard.coop_absent"),
		}
	}},
	{player.ByRaces, "wordle", chat.Named("races", "choice.races"), string(route.Together), func(r reader) wording {
		return wording{
			r.Say("leaderboard.races"), "", r.counted("unit.wins"),
			r.Say("leaderboard.races_empty"), r.addressed("leaderboard.races_absent"),
		}
	}},
	{player.ByParty, "memory", chat.Named("party", "choice.party"), string(route.Together), func(r reader) wording {
		return wording{
			r.Say("leaderboard.party"), "", r.counted("unit.pairs"),
			r.Say("leaderboard.party_empty"), r.addressed("leaderboard.party_absent"),
		}
	}},
	{player.ByPoints, "wordle", chat.Named("points", "choice.points"), "", func(r reader) wording {
		return wording{
			r.ofPuzzle("leaderboard.points"), r.Say("leaderboard.points_about"), r.counted("unit.points"),
			r.Say("leaderboard.points_empty"), r.addressed("leaderboard.wins_absent"),
		}
	}},
}

func placeOf(measure player.Measure) int {
	return 1 + slices.IndexFunc(table, func(b board) bool { return b.measure == measure })
}
