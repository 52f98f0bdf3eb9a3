package state

import (
	"context"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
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
	change := puzzleChangeRecord{calendar.DateOf(action.At, zone).Month(), before}
	if !slices.Contains(r.Data, change) {
		r.Data = append(slices.DeleteFunc(r.Data, func(old puzzleChangeRecord) bool { return old.Month < change.Month-player.MonthsListed }), change)
		r.Save(t, store.Stamp{})
	}
	return nil
}

// defaultsIn returns the puzzles that were a server's default during a month. current is today's.
func defaultsIn(month calendar.Month, changes []puzzleChangeRecord, current Puzzle) (puzzles []Puzzle) {
	for _, change := range changes {
		if change.Month >= month {
			puzzles = append(puzzles, change.From)
		}
		if change.Month > month {
			return puzzles
		}
	}
	return append(puzzles, current)
}

// Season returns the top of a month's points in a server. Of the puzzles that were its default
// during that month, the season belongs to the one whose first page has the most points.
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
	for _, puzzle := range defaultsIn(month, changes.Data, server.Puzzle) {
		if !puzzle.Among(s.languages) {
			continue
		}
		page, err := s.Page(ctx, PageRequest{Scope: serverID, Ranking: Ranking{Measure: player.ByPoints, Puzzle: puzzle, Date: month.Last()}, At: now})
		if err != nil {
			return season, err
		}
		if page.Sum() >= season.Sum() {
			season = page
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
	return recap.Podium{Month: month, Early: now.Before(recap.SeasonEnds(month)), Places: mapped(top, func(line player.Line) recap.Place {
		return recap.Place{Rank: line.Rank, Points: line.Figure, Player: line.Player, Name: line.Name}
	})}, nil
}
