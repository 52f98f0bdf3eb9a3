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
	// Only a date's first change is kept, so a puzzle that comes and goes within it leaves no trace.
	if today := calendar.DateOf(action.At, zone); len(r.Data) == 0 || r.Data[len(r.Data)-1].On < today {
		r.Data = slices.DeleteFunc(r.Data, func(old puzzleChangeRecord) bool { return old.On.Month() < today.Month()-player.MonthsListed })
		r.Data = append(r.Data, puzzleChangeRecord{today, before})
		r.Save(t, store.Stamp{})
	}
	return nil
}

// defaultAfter returns the default puzzle as date ended. current is today's.
func defaultAfter(date calendar.Date, changes []puzzleChangeRecord, current Puzzle) Puzzle {
	if next := slices.IndexFunc(changes, func(change puzzleChangeRecord) bool { return change.On > date }); next >= 0 {
		return changes[next].From
	}
	return current
}

// Season returns the top of a month's points in a server. The season belongs to the puzzle that was played on
// the most dates while it was the default, or to the later of two. No score counts, so hiding a winner does not move it.
func (s *Store) Season(ctx context.Context, serverID uint64, month Month, now time.Time) (Page, error) {
	server, err := s.Server(ctx, serverID)
	if err != nil {
		return Page{}, err
	}
	changes, err := puzzleChanges.At(serverID).Fetch(ctx, s.db)
	if err != nil {
		return Page{}, err
	}
	dates, err := days.At(serverID).Fetch(ctx, s.db)
	if err != nil {
		return Page{}, err
	}
	season, played := server.Puzzle, map[Puzzle]int{}
	for date := (month - 1).Last() + 1; date <= month.Last(); date++ {
		first, last := defaultAfter(date-1, changes.Data, server.Puzzle), defaultAfter(date, changes.Data, server.Puzzle)
		for _, puzzle := range slices.Compact([]Puzzle{first, last}) {
			if dates.Data[puzzle].Played.days().RunTo(date) > 0 {
				played[puzzle]++
			}
			if puzzle.Among(s.languages) && played[puzzle] >= played[season] {
				season = puzzle
			}
		}
	}
	return s.Page(ctx, PageRequest{Scope: serverID, Ranking: Ranking{Measure: player.ByPoints, Puzzle: season, Date: month.Last()}, At: now})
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
