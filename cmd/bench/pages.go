package main

import (
	"context"
	"fmt"
	"time"

	"tilebot/internal/fakediscord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/control"
)

// A leaderboard is a command, its option by, and the measure that this stands for.
type leaderboard struct {
	command, by string
	measure     player.Measure
}

var leaderboards = []leaderboard{
	{"wordle leaderboard", "streak", player.ByStreak},
	{"wordle leaderboard", "today", player.ByToday},
	{"wordle leaderboard", "wins", player.ByWins},
	{"wordle leaderboard", "average", player.ByAverage},
	{"wordle leaderboard", "points", player.ByPoints},
	{"wordle leaderboard", "coop", player.ByCoop},
	{"wordle leaderboard", "races", player.ByRaces},
	{"memory leaderboard", "today", player.ByDailyMoves},
	{"memory leaderboard", "best", player.ByBestMoves},
	{"memory leaderboard", "duels", player.ByDuelsWon},
	{"memory leaderboard", "party", player.ByParty},
}

// A depth is a page of a leaderboard, and how often to read it for one figure.
type depth struct {
	name          string
	number, reads int
}

var (
	firstPage = depth{"first page", 0, 21}
	deepPage  = depth{"page 100", 99, 5}
	lastPage  = depth{"last page", 100_000, 1}
)

// pageReader is not the player whose waits are timed.
const pageReader = 5

// comparePages times pages of every leaderboard on each subject.
func (l *lab) comparePages(ctx context.Context, subjects ...*subject) error {
	for _, d := range []depth{firstPage, deepPage, lastPage} {
		for _, board := range leaderboards {
			var trials []trial
			for _, s := range subjects {
				name := fmt.Sprintf("%s by:%s, %s, %s", board.command, board.by, d.name, s.storeName())
				trials = append(trials, trial{name, func(int) (time.Duration, error) { return s.timePage(ctx, board, d) }})
			}
			if err := l.compare(trials...); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *subject) readEveryBoard(ctx context.Context, d depth) error {
	for _, board := range leaderboards {
		if _, err := s.timePage(ctx, board, d); err != nil {
			return err
		}
	}
	return nil
}

// timePage returns the median time to call up a leaderboard, or to turn to a later page of it.
func (s *subject) timePage(ctx context.Context, board leaderboard, d depth) (time.Duration, error) {
	by, reader := fakediscord.String("by", board.by), s.player(pageReader)
	if d == firstPage {
		return s.timeCommand(ctx, d.reads, onBoard, board.command, by)
	}
	shown, err := s.ask(ctx, "Page 1 ", func() *fakediscord.Interaction { return reader.Command(board.command, by) })
	if err != nil {
		return 0, err
	}
	var puzzle uint64
	if board.measure.ByPuzzle() {
		puzzle = wordle.CodeOf(wordle.English5)
	}
	turn := control.TurnPage.ID(uint64(playerID(pageReader)), control.Measure(board.measure), puzzle, uint64(d.number))
	times := make([]time.Duration, d.reads)
	for i := range times {
		began := time.Now()
		if _, err := s.ask(ctx, onBoard, func() *fakediscord.Interaction { return reader.Forge(shown.Message, turn) }); err != nil {
			return 0, err
		}
		times[i] = time.Since(began)
	}
	return median(times), nil
}
