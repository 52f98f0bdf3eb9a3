package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// botProcess is one tilebot process of a subject.
type botProcess struct {
	*process
	// Each URL is empty unless the setup asks for it.
	endpoint, metrics string
}

// startBot starts the subject's next process.
func (l *lab) startBot(ctx context.Context, s *subject) (bot botProcess, err error) {
	env := slices.Clone(s.env)
	if s.http {
		address, err := freeAddress()
		if err != nil {
			return bot, err
		}
		env = append(env, "TILEBOT_TRANSPORT=http", "DISCORD_PUBLIC_KEY="+s.discord.PublicKey(), "TILEBOT_INTERACTIONS_LISTEN="+address.String())
		bot.endpoint = "http://" + address.String() + "/interactions"
	}
	if s.observed {
		address, err := freeAddress()
		if err != nil {
			return bot, err
		}
		env = append(env, "TILEBOT_LISTEN="+address.String())
		bot.metrics = "http://" + address.String() + "/metrics"
	}
	if l.Profile != "" {
		name := fmt.Sprintf("%d-players-embedded=%t-http=%t-process=%d.pprof", s.players, s.embedded, s.http, 1+len(s.bots))
		env = append(env, "CPU_PROFILE="+filepath.Join(l.Profile, name))
	}
	bot.process, err = l.start(ctx, "is ready", env, l.program(cmp.Or(s.program, "tilebot")))
	return bot, err
}

// counter returns a counter of the process, summed over its labels. One that
// the process does not show is an error, lest a renamed counter read as zero.
func (b botProcess) counter(ctx context.Context, name string) (int, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, b.metrics, nil)
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	sum, shown := 0, false
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		line := lines.Text()
		if !strings.HasPrefix(line, name+" ") && !strings.HasPrefix(line, name+"{") {
			continue
		}
		value, err := strconv.ParseFloat(line[strings.LastIndexByte(line, ' ')+1:], 64)
		if err != nil {
			return 0, err
		}
		sum, shown = sum+int(value), true
	}
	if lines.Err() == nil && !shown {
		return 0, fmt.Errorf("%s shows no %s", b.metrics, name)
	}
	return sum, lines.Err()
}

// conflicts returns how many transactions have run again, in all of the subject's processes.
func (s *subject) conflicts(ctx context.Context) (total int, _ error) {
	for _, bot := range s.bots {
		conflicts, err := bot.counter(ctx, "tilebot_transaction_conflicts_total")
		if err != nil {
			return 0, err
		}
		total += conflicts
	}
	return total, nil
}
