package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"tilebot/internal/store"
)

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
