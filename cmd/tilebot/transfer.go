package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"tilebot/internal/config"
	"tilebot/state"
)

const exported, imported = "Exported", "Imported"

func (c *cli) export(ctx context.Context) error {
	// A closed pipe must end it with an error, so that it removes any temporary copy of the store.
	signal.Ignore(syscall.SIGPIPE)
	return c.transfer(ctx, exported, func(store *state.Store, progress func(int)) error {
		return store.Export(ctx, os.Stdout, progress)
	})
}

func (c *cli) importData(ctx context.Context) (err error) {
	export := os.Stdin
	if c.file != "" {
		if export, err = os.Open(c.file); err != nil {
			return err
		}
		defer export.Close()
	}
	if isTerminal(export) {
		return errors.New("import needs an export to read: run tilebot import < FILE, or give --file")
	}
	return c.transfer(ctx, imported, func(store *state.Store, progress func(int)) error {
		return store.Import(ctx, interruptible(ctx, export), progress)
	})
}

// interruptible returns a reader that fails once ctx ends, even while source has nothing to give.
func interruptible(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// transfer runs move on the configured store, and counts its records on standard
// error: as they go by on a terminal, and otherwise at the end.
func (c *cli) transfer(ctx context.Context, verb string, move func(*state.Store, func(int)) error) error {
	loaded, err := config.Load(c.config)
	if err != nil {
		return err
	}
	settings, err := config.Check(loaded)
	if err != nil {
		return err
	}
	where := settings.StoreOptions(settings.Logger(os.Stderr))
	where.Guest = verb == exported
	store, err := state.Open(ctx, where)
	if err != nil {
		return err
	}
	var records int
	var shown time.Time
	live := isTerminal(os.Stderr)
	err = move(store, func(n int) {
		if records = n; live && time.Since(shown) > 100*time.Millisecond {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "%s %d records\r", verb, n)
		}
	})
	if err := cmp.Or(store.Close(), err); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "%s %d records.\n", verb, records)
	return nil
}
