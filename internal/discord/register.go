package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// Register makes commands the app's global slash commands of those names, and leaves
// its other commands as they are. It writes only if something differs, since that
// route's limit can mean a wait of minutes. It returns the IDs of all the app's slash
// commands, by name.
func (c *Client) Register(ctx context.Context, app ID, commands []Command) (map[string]ID, error) {
	path := appPath(app) + "/commands"
	listed, err := get[[]json.RawMessage](ctx, c, path+"?with_localizations=true")
	if err != nil {
		return nil, err
	}
	var all []json.RawMessage
	for _, command := range commands {
		all = append(all, mustJSON(command))
	}
	current := 0
	for _, raw := range listed {
		found, whole := readCommand(raw)
		switch i := slices.IndexFunc(commands, found.isVersionOf); {
		case i < 0:
			// The write replaces the whole list, and is refused if it drops an Entry Point.
			all = append(all, raw)
		case whole && bytes.Equal(mustJSON(found.Command), all[i]):
			current++
		}
	}
	if current < len(commands) {
		listed, err = decode[[]json.RawMessage](c.call(ctx, asBot(http.MethodPut, path).with(mustJSON(all))))
	}
	ids := map[string]ID{}
	for _, raw := range listed {
		if found, _ := readCommand(raw); found.Type == discordgo.ChatApplicationCommand {
			ids[found.Name] = found.ID
		}
	}
	return ids, err
}

// listedCommand is a command of any type, as Discord lists it.
type listedCommand struct {
	Command
	ID   ID
	Type discordgo.ApplicationCommandType
	// Discord takes a number here, and gives back a string.
	Permissions uint64 `json:"default_member_permissions,string"`
}

// readCommand skips a field that does not fit, and then the command is not whole.
func readCommand(raw json.RawMessage) (listed listedCommand, whole bool) {
	err := json.Unmarshal(raw, &listed)
	listed.Command.Permissions = listed.Permissions
	return listed, err == nil
}

func (l listedCommand) isVersionOf(command Command) bool {
	return l.Type == discordgo.ChatApplicationCommand && l.Name == command.Name
}
