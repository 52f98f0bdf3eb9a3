package leaderboards

import (
	"context"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
)

var (
	// Days has the dates on which each server played.
	Days = store.Declare[ids.Server](&Schema, store.Kind[Played]{
		Name: "days", Review: core.ServerReview, Blank: func() Played { return Played{} },
	})
	// daysJob recounts a server's latest days, after a member is hidden or put back.
	daysJob = store.DeclareJob(&Schema, store.JobKind{Name: "days"})
)

// Played holds a server's dates, by puzzle.
type Played map[wordle.Puzzle]Dates

// Dates are those on which anyone in a server played a puzzle, and won it.
type Dates struct {
	Played recap.Days `json:"played,omitempty"`
	Won    recap.Days `json:"won,omitempty"`
	// Known spares keeping all the dates of a long streak.
	Known recap.Tally `json:",inline"`
}

// Quiet reports whether a server has been so quiet up to a date that it gets no recap of it.
func (p Played) Quiet(date calendar.Date) bool {
	for _, dates := range p {
		if !dates.Played.Quiet(date) {
			return false
		}
	}
	return true
}

// noteDays adds the dates of a member's results to their server's own.
func noteDays(t *store.Txn, server ids.Server, rows []player.Row) {
	Days.At(server).Change(t, func(played *Played) {
		for _, row := range rows {
			if row.Ranking.Measure != player.ByToday {
				continue
			}
			dates := (*played)[row.Ranking.Puzzle]
			dates.Played = dates.Played.With(row.Ranking.Date)
			if row.Figure != wordle.Lost {
				dates.Won = dates.Won.With(row.Ranking.Date)
			}
			(*played)[row.Ranking.Puzzle] = dates
		}
	})
}

// Runners returns how this package's jobs are run.
func (l Leaderboards) Runners() store.Runners { return store.Runners{daysJob: l.recountDays} }

// recountDays makes a server's record of its days agree with who is on its leaderboards,
// for each date whose results those still hold.
func (l Leaderboards) recountDays(ctx context.Context, job store.Job, now time.Time) error {
	server := ids.Server(job.Owner)
	_, err := Days.At(server).Update(ctx, l.DB, store.Stamp{}, func(t *store.Txn, r *store.Record[Played]) error {
		// Those of a language that has been removed stay as they are.
		for _, puzzle := range wordle.Puzzles(l.Languages()) {
			dates := r.Data[puzzle]
			for _, date := range player.DatesWithRows(now) {
				groups := Groups(&t.Reader, server, Scores(puzzle, date), now)
				dates.Played, dates.Won = dates.Played.Without(date), dates.Won.Without(date)
				if len(groups) > 0 {
					dates.Played = dates.Played.With(date)
				}
				if recap.AnyWon(groups) {
					dates.Won = dates.Won.With(date)
				}
			}
			r.Data[puzzle] = dates
			if len(dates.Played) == 0 && len(dates.Won) == 0 {
				delete(r.Data, puzzle)
			}
		}
		t.Drop(job)
		return nil
	})
	return err
}
