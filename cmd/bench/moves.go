package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tilebot/internal/fakediscord"
)

// presses times whole memory games, a different lot in each round.
func (s *subject) presses(ctx context.Context, name string, games int) trial {
	return trial{name, func(round int) (time.Duration, error) {
		return s.cpuPerAsk(s.process, func() error { return s.clearBoards(ctx, round*games, games) })
	}}
}

// guesses times whole Wordle games, on a new day in each round.
func (s *subject) guesses(ctx context.Context, name string, p *process, games int) trial {
	return trial{name, func(int) (time.Duration, error) {
		s.discord.Advance(24 * time.Hour)
		guesses, err := s.winningGame(ctx)
		if err != nil {
			return 0, err
		}
		return s.cpuPerAsk(p, func() error { return s.winGames(ctx, 0, games, guesses) })
	}}
}

func (l *lab) startDealt(ctx context.Context, setups ...setup) ([]*subject, error) {
	subjects, err := l.startSubjects(ctx, setups...)
	for _, s := range subjects {
		if err := s.deal(ctx); err != nil {
			return nil, err
		}
	}
	return subjects, err
}

// startBesideBaseline starts the baseline, and then each checkout in each setup, all with that many players.
func (l *lab) startBesideBaseline(ctx context.Context, players int, setups ...setup) ([]*subject, error) {
	all := []setup{{name: "baseline", players: players, baseline: true}}
	for _, base := range setups {
		for _, c := range l.checkouts() {
			one := base
			one.players, one.program = players, c.program
			if l.Against != "" {
				one.name, one.portable = base.name+", "+c.name, true
			}
			all = append(all, one)
		}
	}
	return l.startSubjects(ctx, all...)
}

func measureMoves(ctx context.Context, l *lab) error {
	subjects, err := l.startBesideBaseline(ctx, l.count(10_000),
		setup{name: "Redis", quickMisses: true},
		setup{name: "embedded store", quickMisses: true, embedded: true},
		setup{name: "Redis, HTTP transport", quickMisses: true, http: true},
	)
	if err != nil {
		return err
	}
	var atOnce, singly []trial
	for _, s := range subjects {
		if err := s.deal(ctx); err != nil {
			return err
		}
		atOnce = append(atOnce, s.presses(ctx, "press, "+s.name, l.count(400)))
		if !s.http {
			singly = append(singly, s.presses(ctx, "one press at a time, "+s.name, l.count(80)))
		}
	}
	if err := l.compare(atOnce...); err != nil {
		return err
	}
	for _, s := range subjects {
		s.turns = make(chan struct{}, 1)
	}
	return l.compare(singly...)
}

func measureGuesses(ctx context.Context, l *lab) error {
	// Everyone plays each day. Otherwise the sweep of missed days would count as the cost of guesses.
	players := l.count(5000)
	subjects, err := l.startBesideBaseline(ctx, players,
		setup{name: "Redis"},
		setup{name: "embedded store", embedded: true},
	)
	if err != nil {
		return err
	}
	baseline := subjects[0]
	bots := []trial{{"slash command, baseline", func(int) (time.Duration, error) {
		return baseline.cpuPerAsk(baseline.process, func() error { return baseline.deal(ctx) })
	}}}
	var redises []trial
	for _, s := range subjects[1:] {
		bots = append(bots, s.guesses(ctx, "guess, "+s.name, s.process, players))
		if !s.embedded {
			name := strings.Replace(s.name, "Redis", "Redis's own CPU", 1)
			redises = append(redises, s.guesses(ctx, "guess, "+name, s.redis.process, players))
		}
	}
	return l.compare(append(bots, redises...)...)
}

func measureCalls(ctx context.Context, l *lab) error {
	subjects, err := l.startDealt(ctx, setup{players: l.count(1000), quickMisses: true})
	if err != nil {
		return err
	}
	s := subjects[0]
	// With one connection to Redis at work, each read that it makes is a round trip.
	s.turns = make(chan struct{}, 1)
	var trips []float64
	flippers := s.players / 2 / l.Rounds
	for round := range l.Rounds {
		reads, err := s.redis.growth(ctx, "Stats", "total_reads_processed", func() error {
			for n := range flippers {
				if _, err := s.cardPlayer(round*flippers+n).press(ctx, 0); err != nil {
					return err
				}
				// The reread follows the answer.
				time.Sleep(5 * time.Millisecond)
			}
			return nil
		})
		if err != nil {
			return err
		}
		// One read is that of INFO itself.
		trips = append(trips, float64(reads-1)/float64(flippers))
	}
	l.report("Redis round trips per first flip", fmt.Sprintf("%.2f", median(trips)))

	calls := func(work func() error) (asked, answers, others int, err error) {
		before, askedBefore := s.discord.Stats(), s.asked.Load()
		err = work()
		time.Sleep(2 * quickMiss)
		after := s.discord.Stats()
		answers = after.Calls[fakediscord.KindCallback] - before.Calls[fakediscord.KindCallback]
		return int(s.asked.Load() - askedBefore), answers, after.Total() - before.Total() - answers, err
	}
	cardPlayers := make([]*cardPlayer, s.players/2)
	var presses, answers, others int
	reads, err := s.redis.growth(ctx, "Stats", "total_reads_processed", func() (err error) {
		presses, answers, others, err = calls(func() error {
			return forEach(ctx, 0, len(cardPlayers), func(ctx context.Context, n int) error {
				cardPlayers[n] = s.cardPlayer(s.players - 1 - n)
				return cardPlayers[n].clearBoard(ctx)
			})
		})
		return err
	})
	if err != nil {
		return err
	}
	l.report("Redis round trips per press in whole games", fmt.Sprintf("%.2f", float64(reads)/float64(presses)))
	missed := 0
	for _, p := range cardPlayers {
		missed += p.misses
	}
	l.report("Discord calls in whole memory games", fmt.Sprintf("%d answers to %d presses, and %d more for %d misses", answers, presses, others, missed))

	guesses, err := s.winningGame(ctx)
	if err != nil {
		return err
	}
	guessed, answers, others, err := calls(func() error { return s.winGames(ctx, 0, s.players/2, guesses) })
	l.report("Discord calls in whole Wordle games", fmt.Sprintf("%d answers to %d guesses, and %d more", answers, guessed, others))
	return err
}
