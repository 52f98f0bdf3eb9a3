package commands

import (
	"context"
	"time"

	"tilebot/commands/home"
	"tilebot/commands/leaderboard"
	"tilebot/commands/material"
	"tilebot/commands/memory"
	"tilebot/commands/setup"
	"tilebot/commands/wordle"
	"tilebot/internal/chat"
	"tilebot/internal/game/recap"
	"tilebot/state/posts"
	"tilebot/state/reminders"
)

// features is the whole conversation. A slash command lists its subcommands in this order.
var features = chat.Join(
	chat.Common,
	wordle.Feature,
	memory.Feature,
	leaderboard.Feature,
	home.Feature,
	material.Feature,
	setup.Feature,
)

// slashCommands has the names of those that can be typed, each with the message that describes it.
var slashCommands = []struct{ name, description string }{
	{"games", "command.games"},
	{"wordle", "command.wordle"},
	{"memory", "command.memory"},
	{"wordle-admin", "command.admin"},
	{"memory-admin", "command.memory_admin"},
}

// Draw returns what a post that the worker has claimed is to show at now, or nil if it needs no edit.
func (h *Handler) Draw(ctx context.Context, edit *posts.Edit, now time.Time) (*Message, error) {
	draw, known := features.Posts[edit.Shows]
	if !known {
		return nil, nil
	}
	return draw(ctx, h.bot.Store, h.bot.Views.For(edit.Language), edit, now)
}

// Remind returns the DM of a reminder that the worker has claimed.
func (h *Handler) Remind(dm *reminders.DM) Message {
	return home.DrawReminder(h.bot.Views.For(dm.Language), dm.Stakes, dm.Ends)
}

// Recap returns the post of a recap that the worker has claimed.
func (h *Handler) Recap(report *recap.Recap) Message {
	return setup.DrawRecap(h.bot.Views.For(report.Language), *report)
}
