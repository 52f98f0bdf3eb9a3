package main

import (
	"context"
	"fmt"
	"os"

	"tilebot/internal/demo"
)

type demoCommand struct {
	Port uint16 `help:"Port of the page on 127.0.0.1. A free one unless you say." placeholder:"PORT"`
}

// Run takes no settings from the file or the environment: they could name a real store.
func (d demoCommand) Run(ctx context.Context) error {
	return demo.Run(ctx, demo.Options{Port: d.Port, Version: buildVersion(), Log: os.Stderr, Ready: func(url string) {
		fmt.Printf("The demo is ready. Play at %s\nCtrl-C stops it and deletes its games.\n", url)
	}})
}
