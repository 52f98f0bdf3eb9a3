// Command bench measures the real tilebot, in a process of its own, through the
// stand-in for Discord. It needs Linux and redis-server, and is run from a
// checkout; docs/performance.md, capacity.md and bursts.md explain what it prints.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/redis/go-redis/v9/logging"
)

type options struct {
	Parts   []string      `arg:"" optional:"" enum:"moves,guesses,calls,servers,scale,soak,rush,crowd,reminders,imports,embedded,sizes,years,idle,trips,sweep,crash,source" help:"Parts to run, of ${enum}. The default is all."`
	Scale   float64       `default:"1" help:"Multiplies every count and duration."`
	Rounds  int           `default:"5" help:"Rounds of which to take the median."`
	Timeout time.Duration `default:"2h" help:"Give up after this long."`
	Against string        `type:"existingdir" placeholder:"DIR" help:"Another checkout, such as the last release, for parts moves, guesses, soak, idle, trips, sweep, crash and source to compare with."`
	Profile string        `type:"existingdir" placeholder:"DIR" help:"Write a CPU profile of each bot here. Profiling adds to the figures."`
}

var parts = []struct {
	name, title string
	run         func(context.Context, *lab) error
}{
	{"moves", "CPU per press", measureMoves},
	{"guesses", "CPU per guess", measureGuesses},
	{"calls", "Calls per move", measureCalls},
	{"servers", "A win by a player in many servers", measureServers},
	{"scale", "Many games and players on Redis", measureScale},
	{"soak", "Memory over a long run", measureSoak},
	{"rush", "Midnight rush and overload", measureRush},
	{"crowd", "A crowd on one board", measureCrowd},
	{"reminders", "A backlog of reminders", measureReminders},
	{"imports", "A flood of imports", measureImports},
	{"embedded", "The embedded store beside Redis", measureEmbedded},
	{"sizes", "The embedded store, small and large", measureSizes},
	{"years", "Three years of one server", measureYears},
	{"idle", "Commands of an idle bot", measureIdle},
	{"trips", "Round trips to Redis", measureTrips},
	{"sweep", "Timed work during a sweep", measureSweep},
	{"crash", "Timed work after a crash", measureCrash},
	{"source", "The product's own source", measureSource},
}

func main() {
	logging.Disable()
	var o options
	cli := kong.Parse(&o, kong.Name("bench"), kong.Description("Measure tilebot against an empty discordgo bot."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout)
	stop()
	cli.FatalIfErrorf(err)
}

func run(ctx context.Context, o options, out io.Writer) error {
	if o.Scale <= 0 || o.Rounds < 1 {
		return fmt.Errorf("--scale and --rounds must be above zero, not %g and %d", o.Scale, o.Rounds)
	}
	ctx, cancel := context.WithTimeout(ctx, o.Timeout)
	defer cancel()
	l, err := newLab(ctx, o, out)
	if err != nil {
		return err
	}
	defer l.close()
	for _, part := range parts {
		if len(o.Parts) > 0 && !slices.Contains(o.Parts, part.name) {
			continue
		}
		_, _ = fmt.Fprintf(out, "\n%s\n", part.title)
		err := part.run(ctx, l)
		l.stopAll()
		if err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}
