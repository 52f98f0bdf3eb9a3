package main

import (
	"context"
	"fmt"
	"os"

	"tilebot/internal/demo"
)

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
