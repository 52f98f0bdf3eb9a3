package e2e

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// The model keeps only what each player did and when, and works every board out
// afresh from that. It uses nothing of the bot's but the standard library.

const overtime = 30 * time.Minute

// dateIn returns the date on a wall calendar in zone, as its midnight in UTC.
func dateIn(zone *time.Location, t time.Time) time.Time {
	year, month, date := t.In(zone).Date()
	return time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
}

type pastGame struct {
	guesses   int
	won       bool
	lastGuess time.Time
	// zone is the one in which it was played.
	zone *time.Location
}

// history is what one player has done.
type history struct {
	name  string
	zone  *time.Location
	games map[time.Time]pastGame
	// left is the zone that the player left for one further east, at movedEast.
	left      *time.Location
	movedEast time.Time
	// visited holds the latest use of the bot in each server.
	visited map[int]time.Time
}

func (h *history) move(to *time.Location, now time.Time) {
	if isEast(to, h.zone, now) {
		h.left, h.movedEast = h.zone, now
	}
	h.zone = to
}

func isEast(zone, of *time.Location, now time.Time) bool {
	_, ahead := now.In(zone).Zone()
	_, behind := now.In(of).Zone()
	return ahead > behind
}

// score returns a date's score, or 0 if it has none yet.
func (h *history) score(date, now time.Time) int {
	game, played := h.games[date]
	switch {
	case !played:
		return 0
	case game.won:
		return game.guesses
	case dateIn(game.zone, game.lastGuess.Add(overtime)).After(date):
		now = now.Add(-overtime)
	}
	if game.guesses == 6 || dateIn(game.zone, now).After(date) {
		return lost
	}
	return 0
}

func (h *history) streak(now time.Time) (wins int) {
	stillOpen := dateIn(h.zone, now.Add(-overtime))
	gap, nextWin := false, now
	// After a move west, the latest game can be ahead of the calendar.
	for date := stillOpen.Add(2 * day); !date.Before(firstDate); date = date.Add(-day) {
		switch score := h.score(date, now); {
		case score == 0:
			gap = wins > 0 || date.Before(stillOpen)
		case score == lost, gap && !h.holds(date, nextWin):
			return wins
		default:
			wins, gap, nextWin = wins+1, false, h.games[date].lastGuess
		}
	}
	return wins
}

// holds reports whether the player moved east after a date's win, and by the zone
// that they left would still be in time for the next.
func (h *history) holds(won, until time.Time) bool {
	return h.movedEast.After(h.games[won].lastGuess) && !h.movedEast.After(until) &&
		!dateIn(h.left, until.Add(-overtime)).After(won.Add(day))
}

func (h *history) monthOf(today, now time.Time) (wins, points int) {
	for date := today.AddDate(0, 0, 1-today.Day()); date.Month() == today.Month(); date = date.Add(day) {
		if score := h.score(date, now); score > 0 && score != lost {
			wins, points = wins+1, points+7-score
		}
	}
	return wins, points
}

// average is in hundredths, and 0 with fewer than five games.
func (h *history) average(now time.Time) int {
	games, sum := 0, 0
	for date := dateIn(time.UTC, now).Add(day); games < 30 && !date.Before(firstDate); date = date.Add(-day) {
		if score := h.score(date, now); score > 0 {
			games, sum = games+1, sum+score
		}
	}
	if games < 5 {
		return 0
	}
	return int(math.Round(float64(100*sum) / float64(games)))
}

// figure returns what a board ranks the player by, lowest first, and how it shows
// that. Zero keeps them off it.
func (h *history) figure(by string, today, now time.Time) (int, string) {
	switch by {
	case "streak":
		days := h.streak(now)
		return -days, fmt.Sprint(days)
	case "wins":
		wins, _ := h.monthOf(today, now)
		return -wins, fmt.Sprint(wins)
	case "points":
		_, points := h.monthOf(today, now)
		return -points, fmt.Sprint(points)
	case "average":
		average := h.average(now)
		return average, fmt.Sprintf("%.2f", float64(average)/100)
	}
	score := h.score(today, now)
	return score, string("?123456X"[score]) + "/6"
}

// modelBoard returns a server's board, in the form of [ranking], for a reader
// whose date is today. Ties stay in the order of players.
func modelBoard(players []*history, server int, by string, today, now time.Time) []string {
	type line struct {
		order int
		text  string
	}
	var lines []line
	for _, h := range players {
		if dateIn(time.UTC, h.visited[server]).Add(30 * day).Before(dateIn(time.UTC, now)) {
			continue
		}
		if order, shown := h.figure(by, today, now); order != 0 {
			lines = append(lines, line{order, h.name + " " + shown})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.order, b.order) })
	var board []string
	for _, l := range lines {
		better := slices.IndexFunc(lines, func(other line) bool { return other.order == l.order })
		board = append(board, fmt.Sprint(better+1, " ", l.text))
	}
	return board
}
