package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tilebot/internal/game/wordle"
	"tilebot/state"
)

func measureCrowd(ctx context.Context, l *lab) error {
	for _, hosting := range []setup{
		{name: "Redis, two processes", newcomers: true, observed: true, http: true, replicas: 1},
		{name: "embedded store", newcomers: true, observed: true, embedded: true},
	} {
		if err := l.measureCrowdsOn(ctx, hosting); err != nil {
			return fmt.Errorf("%s: %w", hosting.name, err)
		}
		l.stopAll()
	}
	return nil
}

func (l *lab) measureCrowdsOn(ctx context.Context, setup setup) error {
	subjects, err := l.startSubjects(ctx, setup)
	if err != nil {
		return err
	}
	s := subjects[0]
	// At any scale, there are more members than a game has room for.
	size, host := max(l.count(200), wordle.MostRacers+5), 0
	crowds := make([][]*crowd, len(crowdGames))
	for range l.Rounds {
		for i, game := range crowdGames {
			c, err := s.gather(ctx, game, host, size)
			if err == nil {
				err = c.pressAtOnce(ctx, l.duration(2*time.Second))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", game.name, err)
			}
			crowds[i], host = append(crowds[i], c), host+1+size
		}
	}
	// A process finishes its replies before it stops, and only then can the embedded store be read.
	for n, bot := range s.bots {
		if _, err := bot.counter(ctx, "tilebot_interactions_total"); err != nil {
			return fmt.Errorf("process %d took no part: %w", 1+n, err)
		}
		bot.stop()
	}
	store, err := state.Open(ctx, s.store)
	if err != nil {
		return err
	}
	defer store.Close()
	for i, game := range crowdGames {
		rounds := make([]crowdFigures, l.Rounds)
		for round, c := range crowds[i] {
			if rounds[round], err = c.audit(ctx, store); err != nil {
				return fmt.Errorf("%s: %w", game.name, err)
			}
		}
		l.reportCrowds(game, s.name, rounds)
	}
	return nil
}

// crowdFigures is what one crowd came to.
type crowdFigures struct {
	presses, counted, unanswered, conflicts int
	slowest                                 time.Duration
	// extent is the figure that the game's rules bound.
	extent int
}

// reportCrowds reports the worst round for each figure.
func (l *lab) reportCrowds(game crowdGame, hosting string, rounds []crowdFigures) {
	var presses, counted, extents []int
	var slowest []time.Duration
	var perPress, perMove float64
	unanswered := 0
	for _, f := range rounds {
		presses, counted, extents = append(presses, f.presses), append(counted, f.counted), append(extents, f.extent)
		slowest, unanswered = append(slowest, f.slowest), unanswered+f.unanswered
		perPress, perMove = max(perPress, float64(f.conflicts)/float64(f.presses)), max(perMove, float64(f.conflicts)/float64(f.counted))
	}
	l.report(game.name+", "+hosting, fmt.Sprintf("%s presses, %s counted, %s %s", span(presses), span(counted), span(extents), game.extent))
	l.report("  slowest answer", fmt.Sprintf("%s (in the median round %s), %d not within 3 s", milliseconds(slices.Max(slowest)), milliseconds(median(slowest)), unanswered))
	l.report("  conflict retries in the worst round", fmt.Sprintf("%.3f a press, %.2f a move that counted", perPress, perMove))
}

func span(counts []int) string {
	least, most := slices.Min(counts), slices.Max(counts)
	if least == most {
		return fmt.Sprint(most)
	}
	return fmt.Sprintf("%d to %d", least, most)
}
