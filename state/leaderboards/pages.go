package leaderboards

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/core"
)

// live is a leaderboard with the bands that were live at some moment.
type live struct {
	*store.Reader
	scope   player.Scope
	measure player.Measure
	key     store.Key
	bands   []int64
}

func liveAt(r *store.Reader, scope player.Scope, ranking player.Ranking, now time.Time) live {
	l := live{r, scope, ranking.Measure, rowSets.At(scope, nameOf(ranking)), []int64{0}}
	for _, band := range r.Members(bandSets.At(scope, nameOf(ranking)), now.Unix()/60+1) {
		l.bands = append(l.bands, band.Score)
	}
	return l
}

// top returns how many live rows lie from one place to another, and the best of
// them, up to limit, ranked but not named.
func (l live) top(first, last, limit int) (lines []player.Line, total int) {
	ranges := make([]store.Range, len(l.bands))
	for i, band := range l.bands {
		ranges[i] = store.Range{Low: band*bandSize + int64(first), High: band*bandSize + int64(last)}
	}
	rows, total := l.Heads(l.key, ranges, limit)
	// This is how Redis orders them within a band.
	slices.SortFunc(rows, func(x, y store.Member) int {
		return cmp.Or(cmp.Compare(placeIn(x.Score), placeIn(y.Score)), cmp.Compare(x.Name, y.Name))
	})
	lines = make([]player.Line, min(limit, len(rows)))
	for i := range lines {
		id := ids.Parse[ids.Player](rows[i].Name)
		lines[i] = player.Line{Rank: i + 1, Player: id, Figure: placeOf(l.measure, placeIn(rows[i].Score))}
		if i > 0 && lines[i].Figure == lines[i-1].Figure {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines, total
}

// lineOf returns a player's line, unnamed; its Rank is zero if they have none.
func (l live) lineOf(id ids.Player) player.Line {
	score, listed := l.Score(l.key, id.Text())
	if !listed || !slices.Contains(l.bands, score/bandSize) {
		return player.Line{}
	}
	_, better := l.top(0, placeIn(score)-1, 0)
	return player.Line{Rank: better + 1, Player: id, Figure: placeOf(l.measure, placeIn(score))}
}

// named fills in the display names that players have in a scope.
func named(r *store.Reader, scope player.Scope, lines []player.Line) []player.Line {
	keys := make([]store.Key, len(lines))
	for i, line := range lines {
		keys[i] = members.At(scope, line.Player.Text()).Key
	}
	r.Load(keys...)
	for i, line := range lines {
		lines[i].Name = members.At(scope, line.Player.Text()).Read(r).Data.Name
	}
	return lines
}

// PageRequest asks for one page of a leaderboard.
type PageRequest struct {
	Scope   player.Scope
	Ranking player.Ranking
	// Number counts from 0; any past the end gives the last page.
	Number int
	// Player is whose own line to add, if anyone's.
	Player ids.Player
	At     time.Time
}

func (l Leaderboards) check(request PageRequest) error {
	ranking, leaderboard := request.Ranking, request.Ranking.Measure.Leaderboard()
	puzzle := core.Need(ranking.Puzzle == "", "a ranking without a puzzle")
	if ranking.Measure.ByPuzzle() {
		puzzle = l.CheckPuzzle(ranking.Puzzle)
	}
	return cmp.Or(
		core.Need(request.Number >= 0 && !request.At.IsZero(), "PageRequest.At, and a Number from 0"),
		core.Need(leaderboard.Measure != "", "a known measure"), puzzle,
		core.Need(leaderboard.Period == player.AllTime || ranking.Date > 0, "Ranking.Date"),
	)
}

// Page returns a page of a leaderboard as it stands at the request's time.
func (l Leaderboards) Page(ctx context.Context, request PageRequest) (player.Page, error) {
	r := l.DB.Reader(ctx)
	r.Fail(l.check(request))
	return ReadPage(r, request), r.Err()
}

// ReadPage reads such a page.
func ReadPage(r *store.Reader, request PageRequest) player.Page {
	// This is further than any leaderboard goes, and keeps the count of lines in an int.
	number := min(max(0, request.Number), math.MaxInt32/player.PageSize-1)
	leaderboard := liveAt(r, request.Scope, request.Ranking, request.At)
	lines, total := leaderboard.top(0, bandSize-1, (number+1)*player.PageSize)
	page := player.Page{Ranking: request.Ranking, Total: total}
	page.Number = min(number, page.Pages()-1)
	page.Lines = named(r, request.Scope, lines[page.Number*player.PageSize:])
	if request.Player != 0 {
		page.Own = leaderboard.lineOf(request.Player)
		page.Hidden = page.Own.Rank == 0 && hiddenMarks.At(request.Scope, request.Player.Text()).Read(r).Data.Hidden
	}
	return page
}

const (
	namesPerScore = 20
	streaksShown  = 3
	// streaksRead is how many of today's longest streaks are looked at for yesterday's.
	streaksRead = 100
)

// Groups returns a leaderboard of Wordle scores, score by score.
func Groups(r *store.Reader, scope player.Scope, ranking player.Ranking, now time.Time) (groups []recap.Group) {
	leaderboard := liveAt(r, scope, ranking, now)
	for score := 1; score <= wordle.Lost; score++ {
		lines, count := leaderboard.top(score, score, namesPerScore)
		group := recap.Group{Score: score, Count: count}
		for _, line := range named(r, scope, lines) {
			group.Names = append(group.Names, line.Name)
		}
		if count > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// Scores names the leaderboard of one date's scores in a puzzle.
func Scores(puzzle wordle.Puzzle, date calendar.Date) player.Ranking {
	return player.Ranking{Measure: player.ByToday, Puzzle: puzzle, Date: date}
}

// StreaksOn returns the longest live streaks of those who won on date, less their wins since.
func StreaksOn(r *store.Reader, server ids.Server, puzzle wordle.Puzzle, date calendar.Date, now time.Time) (streaks []recap.Streak) {
	lines, _ := liveAt(r, server, player.Ranking{Measure: player.ByStreak, Puzzle: puzzle}, now).top(0, bandSize-1, streaksRead)
	for _, line := range named(r, server, lines) {
		member, days := members.At(server, line.Player.Text()).Read(r).Data, line.Figure
		for later := date + 1; later <= date+2; later++ {
			if member.won(puzzle, later) {
				days--
			}
		}
		if days > 0 && member.won(puzzle, date) {
			streaks = append(streaks, recap.Streak{Name: line.Name, Days: days})
		}
	}
	slices.SortStableFunc(streaks, func(a, b recap.Streak) int { return b.Days - a.Days })
	return streaks[:min(len(streaks), streaksShown)]
}

// PlayedSince returns up to limit of the members who may have played on a date or later, and how
// many those are. It adds all whom the server hides.
func PlayedSince(r *store.Reader, server ids.Server, date calendar.Date, limit int, now time.Time) ([]ids.Player, int) {
	lowest := placeOf(player.OnRoster, player.RosterFrom(date))
	lines, total := liveAt(r, server, player.NeverPlayed.Ranking, now).top(0, lowest, limit)
	players := slices.Clone(hiddenLists.At(server).Read(r).Data)
	for _, line := range lines {
		players = append(players, line.Player)
	}
	slices.Sort(players)
	return slices.Compact(players), total
}
