package state

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
)

// notePuzzle comes with a change to a server's settings, and remembers the default puzzle that it has replaced.
func (s *Store) notePuzzle(t *store.Txn, action Action, before Puzzle, server serverRecord) error {
	if before == s.usualPuzzle(server) {
		return nil
	}
	zone, err := s.zoneOf(server)
	if err != nil {
		return err
	}
	r, err := puzzleChanges.At(action.Server).Open(t)
	if err != nil {
		return err
	}
	// A date counts for the puzzle that is the default at its end.
	if today := calendar.DateOf(action.At, zone); len(r.Data) == 0 || r.Data[len(r.Data)-1].On < today {
		r.Data = slices.DeleteFunc(r.Data, func(old puzzleChangeRecord) bool { return old.On.Month() < today.Month()-player.MonthsListed })
		r.Data = append(r.Data, puzzleChangeRecord{today, before})
		r.Save(t, store.Stamp{})
	}
	return nil
}

// defaultsIn returns the default puzzle of each date of a month. current is today's.
func defaultsIn(month calendar.Month, changes []puzzleChangeRecord, current Puzzle) (puzzles []Puzzle) {
	for date := (month - 1).Last() + 1; date <= month.Last(); date++ {
		puzzle := current
		if next := slices.IndexFunc(changes, func(change puzzleChangeRecord) bool { return change.On > date }); next >= 0 {
			puzzle = changes[next].From
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles
}

// Season returns the top of a month's points in a server. Of that month's default puzzles, the season belongs to
// the one whose leader has the most points, counting no more than could be won while it was the default.
func (s *Store) Season(ctx context.Context, serverID uint64, month Month, now time.Time) (season Page, err error) {
	server, err := s.Server(ctx, serverID)
	if err != nil {
		return season, err
	}
	changes, err := puzzleChanges.At(serverID).Fetch(ctx, s.db)
	if err != nil {
		return season, err
	}
	season.Ranking = Ranking{Measure: player.ByPoints, Puzzle: server.Puzzle, Date: month.Last()}
	defaults, days, most := defaultsIn(month, changes.Data, server.Puzzle), map[Puzzle]int{}, 0
	for _, puzzle := range defaults {
		days[puzzle]++
	}
	for _, puzzle := range slices.Compact(defaults) {
		if !puzzle.Among(s.languages) {
			continue
		}
		page, err := s.Page(ctx, PageRequest{Scope: serverID, Ranking: Ranking{Measure: player.ByPoints, Puzzle: puzzle, Date: month.Last()}, At: now})
		if err != nil {
			return season, err
		}
		lead := 0
		if len(page.Lines) > 0 {
			lead = min(page.Lines[0].Figure, days[puzzle]*wordle.Result{Score: 1}.Points())
		}
		if lead >= most {
			season, most = page, lead
		}
	}
	return season, nil
}

// podium returns the best of a month's season.
func (s *Store) podium(ctx context.Context, serverID uint64, month calendar.Month, now time.Time) (recap.Podium, error) {
	season, err := s.Season(ctx, serverID, month, now)
	if err != nil {
		return recap.Podium{}, err
	}
	past, err := s.pastOf(ctx, player.SeriesOf(season.Ranking.Puzzle, serverID))
	// Format 1 kept 34 results and 7 words, so it has only part of such a month.
	if err != nil || past.words.Cut && (month-1).Last()+1 < past.words.Since-(34-7) {
		return recap.Podium{Month: month}, err
	}
	top := slices.DeleteFunc(season.Lines, func(line player.Line) bool { return line.Rank > 3 })
	return recap.Podium{Month: month, Puzzle: season.Ranking.Puzzle, Early: now.Before(recap.SeasonEnds(month)), Places: mapped(top, func(line player.Line) recap.Place {
		return recap.Place{Rank: line.Rank, Points: line.Figure, Player: line.Player, Name: line.Name}
	})}, nil
}
