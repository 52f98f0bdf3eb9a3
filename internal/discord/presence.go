package discord

import (
	"context"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"
)

const gatewayPath = "/gateway/bot"

// Removed reports whether a guild lacks the bot. That takes two answers which agree: the guild
// itself must be refused as unknown, and be missing from the bot's list. So neither an error nor
// a list that is cut short can make it true. A guild that has only the commands lacks the bot too.
func (c *Client) Removed(ctx context.Context, guild ID) (bool, error) {
	_, err := get[object](ctx, c, guildPath(guild))
	if !hasCode(err, discordgo.ErrCodeUnknownGuild, discordgo.ErrCodeMissingAccess) {
		return false, err
	}
	// Under large-bot sharding the list is in parts, and Discord does not say which one holds a guild.
	gateway, err := get[discordgo.GatewayBotResponse](ctx, c, gatewayPath)
	parts := gateway.SessionStartLimit.MaxConcurrency
	for part := 0; err == nil && part < max(1, parts); part++ {
		// The list is in the order of IDs, so this page starts where the guild would be.
		path := fmt.Sprintf("/users/@me/guilds?after=%d&limit=1", uint64(guild-1))
		if parts > 1 {
			path += fmt.Sprint("&shard=", part)
		}
		var page []object
		if page, err = get[[]object](ctx, c, path); slices.Contains(page, object{guild}) {
			return false, nil
		}
	}
	return err == nil, err
}
