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
	path := "/applications/" + app.String() + "/commands"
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
		switch i, same := match(raw, commands); {
		case i < 0:
			// The write replaces the whole list, and is refused if it drops an Entry Point.
			all = append(all, raw)
		case same:
			current++
		}
	}
	if current < len(commands) {
		listed, err = decode[[]json.RawMessage](c.call(ctx, asBot(http.MethodPut, path).with(mustJSON(all))))
	}
	return idsOf(listed), err
}

func idsOf(listed []json.RawMessage) map[string]ID {
	ids := map[string]ID{}
	for _, raw := range listed {
		var command struct {
			ID   ID
			Name string
			Type discordgo.ApplicationCommandType
		}
		if json.Unmarshal(raw, &command) == nil && command.Type == discordgo.ChatApplicationCommand {
			ids[command.Name] = command.ID
		}
	}
	return ids
}

// match returns the index of the command that a listed one is a version of, or -1,
// and whether the two agree in all that a [Command] says.
func match(raw json.RawMessage, commands []Command) (index int, same bool) {
	var listed struct {
		Command
		Type discordgo.ApplicationCommandType `json:"type"`
		// Discord takes a number here, and gives back a string.
		Permissions uint64 `json:"default_member_permissions,string"`
	}
	// A field that does not fit is skipped, and is a difference.
	err := json.Unmarshal(raw, &listed)
	listed.Command.Permissions = listed.Permissions
	index = slices.IndexFunc(commands, func(command Command) bool {
		return listed.Type == discordgo.ChatApplicationCommand && command.Name == listed.Name
	})
	return index, index >= 0 && err == nil && bytes.Equal(mustJSON(listed.Command), mustJSON(commands[index]))
}
