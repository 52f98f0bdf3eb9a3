package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// lab holds the programs under test and everything that a part has started.
type lab struct {
	options
	out io.Writer
	dir string
	// stops undoes what the current part has started.
	stops []func()
	// regulars is the export from which populations are cloned, once it is made.
	regulars []byte
	// portable is the like for a population that both checkouts can import.
	portable []byte
	// clusterNodes counts those started, each of which needs a file of its own.
	clusterNodes int
}

func newLab(ctx context.Context, o options, out io.Writer) (*lab, error) {
	dir, err := os.MkdirTemp("", "tilebot-bench-")
	if err != nil {
		return nil, err
	}
	l := &lab{options: o, out: out, dir: dir}
	args := []string{"-o", dir}
	if o.Profile != "" {
		args = append(args, "-tags", "cpuprofile")
	}
	err = build(ctx, ".", append(args, "tilebot/cmd/tilebot", "tilebot/cmd/bench/baseline")...)
	if err == nil && o.Against != "" {
		err = build(ctx, o.Against, "-o", l.program(otherBot), "tilebot/cmd/tilebot")
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// otherBot is the program built from --against.
const otherBot = "other"

// checkout is a version of tilebot to measure.
type checkout struct{ name, dir, program string }

// checkouts returns that of --against, if any, and then this one.
func (l *lab) checkouts() []checkout {
	this := checkout{"this checkout", ".", "tilebot"}
	if l.Against == "" {
		return []checkout{this}
	}
	return []checkout{{"other checkout", l.Against, otherBot}, this}
}

func build(ctx context.Context, dir string, args ...string) error {
	command := exec.CommandContext(ctx, "go", append([]string{"build"}, args...)...)
	command.Dir, command.Env = dir, append(os.Environ(), "CGO_ENABLED=0") // as releases are built
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build in %q (%w); it must be a checkout of tilebot:\n%s", dir, err, output)
	}
	return nil
}

func (l *lab) program(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) onStop(stop func()) { l.stops = append(l.stops, stop) }

func (l *lab) stopAll() {
	for _, stop := range slices.Backward(l.stops) {
		stop()
	}
	l.stops = nil
}

func (l *lab) close() {
	l.stopAll()
	_ = os.RemoveAll(l.dir)
}

// count scales a number of players or moves.
func (l *lab) count(n int) int { return max(10, int(float64(n)*l.Scale)) }

func (l *lab) duration(d time.Duration) time.Duration { return time.Duration(float64(d) * l.Scale) }

// report prints one line of results.
func (l *lab) report(measure, figure string) {
	_, _ = fmt.Fprintf(l.out, "  %-58s %s\n", measure, figure)
}

// trial is one thing to time, round after round.
type trial struct {
	name string
	run  func(round int) (time.Duration, error)
}

// compare runs the trials in turn in each round, after one round to warm up, so
// that a change in the machine's speed touches all alike. It reports each one's
// median, and the median of its ratios to the first trial of the same round.
func (l *lab) compare(trials ...trial) error {
	times, ratios := make([][]time.Duration, len(trials)), make([][]float64, len(trials))
	for round := range l.Rounds + 1 {
		for i, t := range trials {
			took, err := t.run(round)
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			if round > 0 {
				times[i] = append(times[i], took)
				ratios[i] = append(ratios[i], float64(took)/float64(times[0][round-1]))
			}
		}
	}
	for i, t := range trials {
		l.report(t.name, fmt.Sprintf("%s  %.2f x  (%.2f to %.2f)", milliseconds(median(times[i])), median(ratios[i]), slices.Min(ratios[i]), slices.Max(ratios[i])))
	}
	return nil
}

type figure interface{ ~int64 | ~float64 }

func median[T figure](values []T) T { return percentile(values, 50) }

func percentile[T figure](values []T, p int) T {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f ms", d.Seconds()*1000) }

func mebibytes(bytes uint64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
