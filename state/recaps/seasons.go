package recaps

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/leaderboards"
	"tilebot/state/libraries"
	"tilebot/state/servers"
)

// puzzleChange says that a puzzle stopped being a server's default on a date.
type puzzleChange struct {
	On   calendar.Date `json:"on"`
	From wordle.Puzzle `json:"from"`
}

var puzzleChanges = store.Declare[ids.Server](&Schema, store.Kind[[]puzzleChange]{
	Name: "seasons", Review: core.ServerReview,
})

// NotePuzzle remembers the default puzzle that a server has just replaced.
func NotePuzzle(t *store.Txn, server ids.Server, replaced wordle.Puzzle, today calendar.Date) {
	puzzleChanges.At(server).Change(t, func(changes *[]puzzleChange) {
		// Only a date's first change is kept, so a puzzle that comes and goes within it leaves no trace.
		if len(*changes) == 0 || (*changes)[len(*changes)-1].On < today {
			isOld := func(old puzzleChange) bool { return old.On.Month() < today.Month()-player.MonthsListed }
			*changes = append(slices.DeleteFunc(*changes, isOld), puzzleChange{today, replaced})
		}
	})
}

// defaultAfter returns the default puzzle as date ended. current is today's.
func defaultAfter(date calendar.Date, changes []puzzleChange, current wordle.Puzzle) wordle.Puzzle {
	if next := slices.IndexFunc(changes, func(change puzzleChange) bool { return change.On > date }); next >= 0 {
		return changes[next].From
	}
	return current
}

// SeasonPuzzle returns the puzzle that a month's season belongs to: the one that was played on the most dates
// while it was the default, or the later of two. No score counts, so hiding a winner does not move it.
func (s Recaps) SeasonPuzzle(ctx context.Context, server ids.Server, month calendar.Month) (wordle.Puzzle, error) {
	r := s.DB.Reader(ctx)
	return s.seasonPuzzle(r, s.ReadServer(r, server), month), r.Err()
}

func (s Recaps) seasonPuzzle(r *store.Reader, server servers.Server, month calendar.Month) wordle.Puzzle {
	changes, dates := puzzleChanges.At(server.ID).Read(r).Data, leaderboards.Days.At(server.ID).Read(r).Data
	season, played := server.Puzzle, map[wordle.Puzzle]int{}
	for date := (month - 1).Last() + 1; date <= month.Last(); date++ {
		first, last := defaultAfter(date-1, changes, server.Puzzle), defaultAfter(date, changes, server.Puzzle)
		for _, puzzle := range slices.Compact([]wordle.Puzzle{first, last}) {
			if dates[puzzle].Played.RunTo(date) > 0 {
				played[puzzle]++
			}
			if puzzle.Among(s.Languages()) && played[puzzle] >= played[season] {
				season = puzzle
			}
		}
	}
	return season
}

func (s Recaps) podium(r *store.Reader, server servers.Server, month calendar.Month, now time.Time) recap.Podium {
	puzzle := s.seasonPuzzle(r, server, month)
	words := libraries.SpanOf(r, player.SeriesOf(puzzle, server.ID))
	// Format 1 kept 34 results and 7 words, so it has only part of such a month.
	if words.Cut && (month-1).Last()+1 < words.Since-(34-7) {
		return recap.Podium{Month: month}
	}
	podium := recap.Podium{Month: month, Puzzle: puzzle, Early: now.Before(recap.SeasonEnds(month))}
	ranking := player.Ranking{Measure: player.ByPoints, Puzzle: puzzle, Date: month.Last()}
	page := leaderboards.ReadPage(r, leaderboards.PageRequest{Scope: server.ID, Ranking: ranking, At: now})
	for _, line := range page.Lines {
		if line.Rank <= 3 {
			place := recap.Place{Rank: line.Rank, Points: line.Figure, Player: line.Player, Name: line.Name}
			podium.Places = append(podium.Places, place)
		}
	}
	return podium
}
