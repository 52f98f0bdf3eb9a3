package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strconv"

	"tilebot/bot"
	"tilebot/internal/demo"
	"tilebot/internal/store"
)

type command struct {
	name, help string
	run        func(*cli, context.Context) error
}

var commands = []command{
	{"run", "Run the bot. This is the default.", withOptions(bot.Run)},
	{"demo", "Play in a browser, against a stand-in for Discord. Needs no token.", (*cli).demo},
	{"check", "Test the settings, the token and the store.", withOptions(bot.Check)},
	{"export", "Write all stored data to standard output.", (*cli).export},
	{"import", "Read an export into an empty store.", (*cli).importData},
	{"adopt", "Make the token's app the one that posts the store's recaps.", withOptions(bot.Adopt)},
	{"version", "Print the version, commit and data format.", (*cli).version},
}

func usage() string {
	text := "Usage: tilebot [COMMAND] [FLAGS]\n\nWordle and Memory for Discord.\n\nCommands:\n"
	for _, c := range commands {
		text += fmt.Sprintf("  %-15s %s\n", c.name, c.help)
	}
	return text + `
Flags:
  --config FILE   TOML file of settings. Environment variables win over it.
  --file FILE     For import: the export to read. Default: standard input.
  --port PORT     For demo: the port of the page on 127.0.0.1. Default: a free one.
  --data DIR      For demo: keep its games in DIR, for the next run. Default: keep none.
`
}

// cli is a parsed command line.
type cli struct {
	command command
	config  string
	port    uint16
	file    string
	data    string
}

// parseCommandLine takes flags on either side of the command. It uses package
// flag because a parser that looks methods up by name stops the linker from
// dropping unused code, which would then sit in memory.
func parseCommandLine(args []string) (*cli, error) {
	c := &cli{command: commands[0]}
	flags := flag.NewFlagSet("tilebot", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.config, "config", "", "")
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
		return c, err
	}
	name := flags.Arg(0)
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	switch {
	case name == "help":
		return nil, flag.ErrHelp
	case i < 0:
		return nil, fmt.Errorf("there is no command %.40q", name)
	case name == "import":
		flags.StringVar(&c.file, "file", "", "")
	case name == "demo":
		flags.Func("data", "", func(dir string) error {
			if c.data = dir; dir == "" {
				return errors.New("it needs the name of a directory")
			}
			return nil
		})
		flags.Func("port", "", func(text string) error {
			port, err := strconv.ParseUint(text, 10, 16)
			if c.port = uint16(port); err != nil {
				return errors.New("a port is a number up to 65535")
			}
			return nil
		})
	}
	c.command = commands[i]
	if err := flags.Parse(flags.Args()[1:]); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("%s takes no argument such as %.40q", name, flags.Arg(0))
	}
	return c, nil
}

// withOptions makes a command of something that the bot does with its settings.
func withOptions(run func(context.Context, bot.Options) error) func(*cli, context.Context) error {
	return func(c *cli, ctx context.Context) error {
		config, err := bot.LoadConfig(c.config)
		if err != nil {
			return err
		}
		return run(ctx, bot.Options{Config: config, Version: buildVersion(), Out: os.Stdout, Log: os.Stderr})
	}
}

// demo takes no settings from the file or the environment: they could name a real store.
func (c *cli) demo(ctx context.Context) error {
	onStop := "Ctrl-C stops it and deletes its games. To keep games, run it with --data DIR."
	if c.data != "" {
		onStop = "Ctrl-C stops it. Its games are kept in " + c.data
	}
	return demo.Run(ctx, demo.Options{
		Port: c.port, DataDir: c.data, Version: buildVersion(), Log: os.Stderr,
		Ready: func(url string) { fmt.Printf("The demo is ready. Play at %s\n%s\n", url, onStop) },
	})
}

// A release sets these with -ldflags -X; other builds go by what Go recorded.
var version, commit string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(version, "dev")
}

func buildCommit() string {
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return cmp.Or(commit, "unknown")
}

func (*cli) version(context.Context) error {
	_, err := fmt.Printf("tilebot %s, commit %s, data format %d\n", buildVersion(), buildCommit(), store.Format)
	return err
}
