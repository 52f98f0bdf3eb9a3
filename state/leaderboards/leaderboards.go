// Package leaderboards keeps the leaderboards, whom a server hides from them, and the days on which it played.
//
// A leaderboard is one sorted set. A row's score is the minute at which it lapses, times bandSize, plus its
// place: a number that is lower for a better figure. The rows that lapse together thus form a band, in rank
// order, and a second small set lists the bands. A page merges the tops of the bands that are still live, so
// nothing has to be pruned when thousands of streaks end at once. Band 0 holds rows that never lapse.
//
// On Redis a page costs about the same for any number of players, though a deep page reads the pages before it.
package leaderboards

import (
	"maps"
	"slices"
	"strconv"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/store"
	"tilebot/state/posts"
)

// Schema has this package's kinds.
var Schema store.Schema

// Both are keyed by a scope and a leaderboard's name.
var (
	rowSets  = store.DeclareSets[player.Scope](&Schema, "board")
	bandSets = store.DeclareSets[player.Scope](&Schema, "lapses")
)

const (
	bandSize = 100_000_000
	// bandCycle, in minutes, is further ahead than any row lapses. The list of
	// bands is keyed modulo it, so new bands overwrite those long dead.
	bandCycle = 40 * 24 * 60
	// formerMonths is how many names format 1 used for months. It gave them to other months than this one would.
	formerMonths = 2
)

// Leaderboards keeps them.
type Leaderboards struct{ posts.Posts }

// placeOf returns the place of a figure, and also the figure of a place.
func placeOf(measure player.Measure, figure int) int {
	if measure.Leaderboard().MoreIsBetter {
		return bandSize - 1 - figure
	}
	return figure
}

func placeIn(score int64) int { return int(score % bandSize) }

func scoreOf(row player.Row) int64 {
	var band int64
	if !row.Until.IsZero() {
		band = row.Until.Unix() / 60
	}
	return band*bandSize + int64(placeOf(row.Ranking.Measure, row.Figure))
}

func stemOf(measure player.Measure, puzzle wordle.Puzzle) string {
	if puzzle == "" {
		return string(measure)
	}
	return string(puzzle) + ":" + string(measure)
}

// nameOf names the sorted set of a ranking. Periods take turns at a few names:
// the rows of one have lapsed before the next with its name begins.
func nameOf(ranking player.Ranking) string {
	name := stemOf(ranking.Measure, ranking.Puzzle)
	switch ranking.Measure.Leaderboard().Period {
	case player.OneDate:
		name += strconv.Itoa(int(ranking.Date) % player.DatesListed)
	case player.OneMonth:
		name += strconv.Itoa(formerMonths + int(ranking.Date.Month())%player.MonthsListed)
	}
	return name
}

// EraseLeaderboards deletes a server's lists of bands. Those outlast the rows, and without them no row shows.
func (l Leaderboards) EraseLeaderboards(t *store.Txn, server ids.Server) {
	// It may have played in a language that has been removed since.
	puzzles := slices.AppendSeq(wordle.Puzzles(l.Languages()), maps.Keys(Days.At(server).Open(t).Data))
	for _, leaderboard := range player.Leaderboards {
		of, turns := []wordle.Puzzle{""}, 0
		if leaderboard.Measure.ByPuzzle() {
			of = puzzles
		}
		if leaderboard.Period != player.AllTime {
			turns = max(player.DatesListed, formerMonths+player.MonthsListed)
		}
		for _, puzzle := range of {
			name := stemOf(leaderboard.Measure, puzzle)
			t.Delete(bandSets.At(server, name))
			for turn := range turns {
				t.Delete(bandSets.At(server, name+strconv.Itoa(turn)))
			}
		}
	}
}

// replaceRows changes a player's scores, by leaderboard, from one lot to another.
func replaceRows(t *store.Txn, scope player.Scope, id ids.Player, from, to map[string]int64) {
	for name := range from {
		if _, stays := to[name]; !stays {
			t.Remove(rowSets.At(scope, name), id.Text())
		}
	}
	for name, score := range to {
		if from[name] == score {
			continue
		}
		t.Add(rowSets.At(scope, name), id.Text(), score)
		if band := score / bandSize; band != from[name]/bandSize {
			t.Raise(bandSets.At(scope, name), strconv.FormatInt(band%bandCycle, 10), band)
		}
	}
}

// Everyone returns the players who have a row on a leaderboard, even one that has lapsed.
func Everyone(r *store.Reader, scope player.Scope, ranking player.Ranking) (players []ids.Player) {
	for _, row := range r.Members(rowSets.At(scope, nameOf(ranking)), 0) {
		players = append(players, ids.Parse[ids.Player](row.Name))
	}
	return players
}

// Roster names the set of all players whose record names a server.
func Roster(server ids.Server) store.Key {
	return rowSets.At(server, nameOf(player.NeverPlayed.Ranking))
}
