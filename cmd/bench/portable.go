package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// importPortable has the subject's program import the population into the store that setting names.
// A store that this checkout's code had filled could be in a format which that program refuses.
func (l *lab) importPortable(ctx context.Context, s *subject, setting string) (err error) {
	originals := min(regularsThatPlay, l.count(10*regularsThatPlay))
	if l.portable == nil {
		if l.portable, err = l.playPortable(ctx, originals); err != nil {
			return err
		}
	}
	_, err = l.transfer(ctx, s.program, "import", setting, cloneExport(l.portable, originals, s.players))
	return err
}

// playPortable has regulars play on the earlier checkout's bot, whose export the later one can read too.
func (l *lab) playPortable(ctx context.Context, regulars int) ([]byte, error) {
	s, err := l.startSubject(ctx, setup{players: regulars, newcomers: true, program: l.checkouts()[0].program})
	if err != nil {
		return nil, err
	}
	defer s.redis.stop()
	defer s.stop()
	for day := 1 - daysPlayed; day <= 0; day++ {
		s.discord.SetTime(lastDay.AddDate(0, 0, day))
		guesses, err := s.winningGame(ctx)
		if err == nil {
			err = s.winGames(ctx, 0, regulars, guesses)
		}
		if err != nil {
			return nil, err
		}
	}
	s.stop()
	export, err := l.transfer(ctx, s.program, "export", "REDIS_URL="+s.redis.url, nil)
	heartbeat, loser := []byte(`{"key":"pulse:`), fmt.Append(nil, playerID(regulars))
	var kept []byte
	for line := range bytes.Lines(export) {
		// The heartbeat would make an outage of the time until the next start, and whoever
		// lost each day to learn the word is no regular.
		if !bytes.HasPrefix(line, heartbeat) && !bytes.Contains(line, loser) {
			kept = append(kept, line...)
		}
	}
	return kept, err
}

// transfer runs a program's export or import on the store that setting names, and returns its output.
func (l *lab) transfer(ctx context.Context, program, command, setting string, input io.Reader) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, l.program(program), command)
	// A build for --profile needs a place for its profile.
	cmd.Env = []string{setting, "CPU_PROFILE=" + os.DevNull}
	cmd.Dir, cmd.Stdin, cmd.Stderr = l.dir, input, &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s failed (%w): %s", program, command, err, &complaints)
	}
	return output, nil
}

// onBothRedises returns base for each checkout, on one Redis and on a Cluster.
func (l *lab) onBothRedises(base setup) (all []setup) {
	for _, store := range []string{"one Redis", "Cluster"} {
		for _, c := range l.checkouts() {
			base.portable, base.program, base.cluster = true, c.program, store == "Cluster"
			base.name = store + ", " + c.name
			all = append(all, base)
		}
	}
	return all
}
