package player

import (
	"cmp"
	"slices"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
)

// History has the results that have been retired from a player's own record, which every guess rewrites.
type History map[Series]Past

// Past has a series' results in the order of their dates.
type Past struct {
	Daily   wordle.Results `json:"daily,omitempty"`
	Archive wordle.Results `json:"archive,omitempty"`
	// Remarks go back as far as the results file does.
	Remarks []wordle.Remark `json:"remarks,omitempty"`
}

func (h History) add(series Series, archived bool, results ...wordle.Result) {
	past := h[series]
	list := &past.Daily
	if archived {
		list = &past.Archive
	}
	*list = append(*list, results...)
	slices.SortFunc(*list, func(a, b wordle.Result) int { return cmp.Compare(a.Date, b.Date) })
	h[series] = past
}

// Retires reports whether [Player.Retire] would move anything.
func (p *Player) Retires() bool {
	for _, track := range p.Dailies {
		if _, results, remarks := track.Stats.Retire(); results != nil || remarks != nil {
			return true
		}
	}
	return false
}

// Retire moves to history the daily results that no leaderboard needs, and the remarks.
func (p *Player) Retire(history History) {
	for series, track := range p.Dailies {
		stats, results, remarks := track.Stats.Retire()
		if results != nil {
			history.add(series, false, results...)
		}
		if remarks != nil {
			past := history[series]
			past.Remarks = slices.DeleteFunc(append(past.Remarks, remarks...), func(r wordle.Remark) bool {
				return r.Date < track.Date-resultsKeptFor
			})
			history[series] = past
		}
		track.Stats = stats
		p.Dailies[series] = track
	}
}

// Entry is a player's game of one date.
type Entry struct {
	// Score is zero while the game is under way.
	Score    int
	Archived bool
}

// Entries returns all of the player's games in a series.
func (p *Player) Entries(series Series, history History) map[calendar.Date]Entry {
	track, entries := p.Dailies[series], map[calendar.Date]Entry{}
	for _, result := range slices.Concat(history[series].Daily, track.Stats.Recent) {
		entries[result.Date] = Entry{Score: result.Score}
	}
	for _, result := range history[series].Archive {
		entries[result.Date] = Entry{result.Score, true}
	}
	for _, g := range p.Archive.Games {
		switch {
		case g.Series != series:
		case g.Game.Over():
			entries[g.Date] = Entry{g.Game.Score(), true}
		case g.Game.Started():
			entries[g.Date] = Entry{Archived: true}
		}
	}
	if track.InPlay() {
		entries[track.Date] = Entry{}
	}
	return entries
}

// Sheet is one month of a player's calendar.
type Sheet struct {
	Puzzle  wordle.Puzzle
	Month   calendar.Month
	Entries map[calendar.Date]Entry
	Words   wordle.Span
	// Dates tells those within Words that had none after all.
	Dates wordle.WordDates
	Today calendar.Date
	Tiles Tiles
	// Losses are news to give with the sheet.
	Losses []Loss
}

// Open reports whether the archive has a game of that date for the player.
func (s Sheet) Open(date calendar.Date) bool {
	return s.Words.Has(date) && date < s.Today && s.Entries[date].Score == 0 && !s.Dates.Lacks(date)
}

// Months returns the first and last that the calendar has.
func (s Sheet) Months() (first, last calendar.Month) {
	earliest := min(cmp.Or(s.Words.Since, s.Today), s.Today)
	for date := range s.Entries {
		earliest = min(earliest, date)
	}
	return earliest.Month(), s.Today.Month()
}
