// Command tilebot is a self-hosted Discord bot for Wordle and Memory.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/redis/go-redis/v9/logging"

	"tilebot/bot"
)

const (
	exitUsage = 2
	// exitRefused (EX_CONFIG) lets a supervisor tell a refusal by Discord, which a
	// restart cannot cure, from any other failure.
	exitRefused = 78
)

func main() { os.Exit(run()) }

func run() int {
	defer startProfile()()
	c, err := parseCommandLine(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage())
		return 0
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "tilebot: %v; see tilebot --help\n", err)
		return exitUsage
	}

	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
	// The client's own lines would only repeat the errors that it returns.
	logging.Disable()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	if err = c.command.run(c, ctx); err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "tilebot:", strings.ReplaceAll(err.Error(), "\n", "; "))
	if _, refused := errors.AsType[*bot.RefusedError](err); refused {
		return exitRefused
	}
	return 1
}
