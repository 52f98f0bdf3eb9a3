package commands

import (
	"context"
	"slices"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
)

// guardedFor covers a double click. Nobody gets a reply, reads it and presses again in less.
const guardedFor = 500 * time.Millisecond

// guard marks the buttons of a private reply on which the second half of its press must not count: the
// green ones, which post in public, and the last row after a success that has [chat.Guards]. The mark is
// the press's ID, so that no store is needed and both times are Discord's.
func (c *Call) guard(reply Reply) Reply {
	in, rows := c.request.In, reply.Message.Rows
	if in.Type != discord.ComponentUse || len(in.Data.Values) > 0 || !reply.Message.Private || c.traits.Has(chat.MovesFirst) {
		return reply
	}
	lastToo := c.traits.Has(chat.Guards) && !reply.Refused
	reply.Message.Rows = nil
	for n, row := range rows {
		row = slices.Clone(row)
		for i, button := range row {
			if !button.Disabled && (button.Style == discord.Green || lastToo && n == len(rows)-1) {
				row[i].CustomID = route.Opening(button.CustomID, c.request.Action.ID)
			}
		}
		reply.Message.Rows = append(reply.Message.Rows, row)
	}
	return reply
}

// plain returns the use of a control as the press of an unmarked button, if it stands for one. hasty
// says that it is the second half of the double click that drew the button.
func plain(in *Interaction) (_ *Interaction, hasty bool) {
	id, drawnBy := route.Opened(in.Data.CustomID)
	if id != route.Folded && (drawnBy == 0 || in.Type != discord.ComponentUse) {
		return in, false
	}
	press := *in
	if press.Data.CustomID = id; id == route.Folded {
		press.Data.CustomID, press.Data.Values = strings.Join(in.Data.Values, " "), nil
	}
	return &press, in.ID.Time().Sub(discord.ID(drawnBy).Time()) < guardedFor
}

func ignore(context.Context, *chat.Request) (Reply, error) { return chat.Acknowledge().Refusing(), nil }
