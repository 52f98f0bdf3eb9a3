// Command tilebot is a self-hosted Discord bot for Wordle and Memory.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/redis/go-redis/v9/logging"

	"tilebot/bot"
)

type cli struct {
	Config string `help:"TOML file of settings. Environment variables win over it." placeholder:"FILE"`

	Run     runCommand     `cmd:"" default:"1" help:"Run the bot. This is the default."`
	Demo    demoCommand    `cmd:"" help:"Play in a browser, against a stand-in for Discord. Needs no token."`
	Check   checkCommand   `cmd:"" help:"Test the settings, the token and the store."`
	Export  exportCommand  `cmd:"" help:"Write all stored data to standard output."`
	Import  importCommand  `cmd:"" help:"Read an export from standard input into an empty store."`
	Version versionCommand `cmd:"" help:"Print the version, commit and data format."`
}

func (c *cli) options() (bot.Options, error) {
	config, err := bot.LoadConfig(c.Config)
	return bot.Options{Config: config, Version: buildVersion(), Out: os.Stdout, Log: os.Stderr}, err
}

type runCommand struct{}

func (runCommand) Run(ctx context.Context, c *cli) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	return bot.Run(ctx, options)
}

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context, c *cli) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	return bot.Check(ctx, options)
}

// exitRefused (EX_CONFIG) lets a supervisor tell a refusal by Discord, which a
// restart cannot cure, from any other failure.
const exitRefused = 78

func main() { os.Exit(run()) }

func run() int {
	defer startProfile()()
	// The client's own lines would only repeat the errors that it returns.
	logging.Disable()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	var c cli
	err := kong.Parse(&c, kong.Name("tilebot"), kong.Description("Wordle and Memory for Discord."), kong.BindFor(ctx)).Run(&c)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "tilebot:", strings.ReplaceAll(err.Error(), "\n", "; "))
	if refused := new(bot.RefusedError); errors.As(err, &refused) {
		return exitRefused
	}
	return 1
}
