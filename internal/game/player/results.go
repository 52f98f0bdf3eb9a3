package player

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/wordle"
)

// A server's results file tells its admins how each member did on each date. It is not stored, but
// read from the members' own records, so it has nothing of those who have deleted theirs.

const (
	// ResultsDays is how many days back from today a results file goes.
	ResultsDays = 100
	// resultsKeptFor allows for a player whose date is ahead of their server's.
	resultsKeptFor = ResultsDays + 2
)

// ResultsFile is the daily games of a server's members, including those that it hides.
type ResultsFile struct {
	// Members has those with an attempt, by name.
	Members []MemberResults
	// Words lacks a built-in word that anyone can still play for rank.
	Words map[calendar.Date]string
}

// MemberResults is a member in a [ResultsFile].
type MemberResults struct {
	Player   ids.Player
	Name     string
	Attempts []Attempt
}

// Attempt is a daily game in a results file.
type Attempt struct {
	Date           calendar.Date
	Guesses        int
	Solved, Hinted bool
}

// Attempts returns a player's daily games from first to last, finished or not. It keeps to
// the dates on which server had the player on its leaderboards, or could have had.
func (p *Player) Attempts(
	server ids.Server, puzzle wordle.Puzzle, history History, first, last calendar.Date,
) (attempts []Attempt) {
	membership, member := p.Servers[server]
	if !member {
		return nil
	}
	series := SeriesOf(puzzle, server)
	track, byDate := p.Dailies[series], map[calendar.Date]Attempt{}
	for _, result := range slices.Concat(history[series].Daily, track.Stats.Recent) {
		byDate[result.Date] = Attempt{result.Date, min(result.Score, wordle.Attempts), result.Won(), false}
	}
	remarks := slices.Concat(history[series].Remarks, track.Stats.Remarks)
	if track.InPlay() {
		remarks = append(remarks, wordle.RemarkOn(track.Date, track.Game))
	}
	for _, remark := range remarks {
		attempt := byDate[remark.Date]
		guesses := cmp.Or(remark.LeftAt, attempt.Guesses)
		byDate[remark.Date] = Attempt{remark.Date, guesses, attempt.Solved, remark.Hinted}
	}
	if series.Server == 0 {
		// A built-in puzzle is played anywhere. Since is a date in UTC, which the player may be behind.
		first, last = max(first, membership.Since-1), min(last, membership.Seen+ListedFor)
	}
	for _, date := range slices.Sorted(maps.Keys(byDate)) {
		if first <= date && date <= last {
			attempts = append(attempts, byDate[date])
		}
	}
	return attempts
}

// NeverPlayed is the row on a server's roster of a player whom its results file lacks. The deletion of
// the server finds them by it.
var NeverPlayed = Row{Ranking: Ranking{Measure: OnRoster}}

// rosterRow returns a member's row on a server's roster, by which its results file finds those who have
// played a daily game. Its figure is a month, so that it seldom has to be written.
func (p *Player) rosterRow(server ids.Server, now time.Time) Row {
	membership := p.Servers[server]
	played := slices.ContainsFunc(p.followed(server), func(series Series) bool {
		track := p.Dailies[series]
		return track.InPlay() || len(track.Stats.Recent)+len(track.Stats.Remarks) > 0
	})
	if !played || !now.Before(membership.ends()) {
		return NeverPlayed
	}
	return Row{Ranking: NeverPlayed.Ranking, Figure: int(membership.Seen.Month())}
}

// RosterFrom returns the lowest figure on the roster of anyone who has an attempt on date or later.
func RosterFrom(date calendar.Date) int { return int((date - ListedFor).Month()) }
