package main

import (
	"context"
	"fmt"
	"os"

	"tilebot/internal/demo"
)

// demo takes no settings from the file or the environment: they could name a real store.
func (c *cli) demo(ctx context.Context) error {
	return demo.Run(ctx, demo.Options{Port: c.port, Version: buildVersion(), Log: os.Stderr, Ready: func(url string) {
		fmt.Printf("The demo is ready. Play at %s\nCtrl-C stops it and deletes its games.\n", url)
	}})
}
