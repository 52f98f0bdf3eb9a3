// Package home is what belongs to a player whatever they play: the home screen, their settings,
// their reminder, the deletion of their data, and help.
package home

import (
	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/game/ids"
)

const (
	toShowSettings  route.Plain            = "ps"
	toAskErase      route.Plain            = "pa"
	toErase         route.Plain            = "pe"
	toStopReminders route.Plain            = "pr"
	toPlayThere     route.With[ids.Server] = "wt"
)

// Feature has the commands and controls of a player's home.
var Feature = chat.Feature{
	Commands: []chat.Command{
		chat.Screen("games", showHome, chat.Anyone),
		chat.Slash("wordle-admin panel", "command.panel", postPanel, chat.Admin|chat.Company|chat.Public),
		chat.Screen("together", showTogether, chat.Anyone),
		chat.Screen("zones", showZones, chat.Anyone),
		chat.Screen("data", showData, chat.Anyone),
		chat.Slash("wordle settings", "command.settings", settings, chat.Anyone, settingOptions...),
		chat.Slash("wordle help", "command.help", help, chat.Anyone),
		chat.Slash("memory help", "command.help", help, chat.Anyone),
	},
	Controls: []chat.Control{
		chat.OnPlain(toShowSettings, "settings", settings),
		chat.OnPlain(toAskErase, "settings", askErase),
		chat.OnPlain(toErase, "delete data", erase),
		chat.OnPlain(toStopReminders, "settings", stopReminders),
		chat.On(toPlayThere, "play button", playThere),
	},
}
