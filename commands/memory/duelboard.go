package memory

import (
	"fmt"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/memory"
	"tilebot/internal/view"
)

// DrawDuel draws a duel as it looks at now.
func DrawDuel(v view.View, duel memory.Duel, now time.Time) discord.Message {
	host, guest := duel.Players[memory.Host], duel.Players[memory.Guest]
	hostName, guestName := v.Person(host.Name), v.Person(guest.Name)
	switch duel.Phase {
	case memory.Invited:
		return discord.Message{
			Content: "⚔️ " + v.Count(
				"duel.invite", duel.Table.Size().Pairs(), "Host", hostName, "Guest", fmt.Sprintf("<@%d>", guest.ID),
			),
			Ping: discord.ID(guest.ID),
			// Accept comes second, since Resign will appear in the first place.
			Rows: [][]discord.Component{view.Row(
				v.Button(discord.Grey, "button.decline", toDecline.ID(duel.ID)),
				v.Button(discord.Green, "button.accept", toAccept.ID(duel.ID)),
			)},
		}
	case memory.Declined:
		return view.Post(v.Say("duel.declined", "Host", hostName, "Guest", guestName))
	case memory.Withdrawn:
		return view.Post(v.Say("duel.withdrawn", "Host", hostName, "Guest", guestName))
	}
	table := tableIn(v.Themes, duel.Table.Sight(now), duel.Look)
	status, action := duelStatus(v, duel, now)
	id := func(card memory.Card) string { return toFlipDuel.ID(duelCard{duel.ID, duel.Turn, card}) }
	return discord.Message{
		Content: view.Lines(
			fmt.Sprintf("⚔️ **%s** %d – %d **%s**", hostName, host.Pairs, guest.Pairs, guestName),
			view.When(!duel.Decided() || len(table.Last) == 2, lastMove(v, table)), table.faces(), status,
		),
		Rows: cardRows(v, table, id, !duel.Decided(), action...),
	}
}

// duelStatus says whose turn it is or who won, and returns the control to offer.
func duelStatus(v view.View, duel memory.Duel, now time.Time) (string, []discord.Component) {
	mover, waiter := v.Person(duel.Players[duel.Mover()].Name), v.Person(duel.Players[1-duel.Mover()].Name)
	switch {
	case duel.Decided():
		ranks := v.Count("duel.ranks", memory.RankedPerDay)
		if !duel.Contested() {
			ranks = v.Say("duel.unranked")
		}
		return view.Lines(duelResult(v, duel), view.Small(view.Sentences(ranks, v.Say("duel.rematch")))), nil
	case !now.Before(duel.ClaimableAt()):
		claim := v.Button(discord.Blurple, "button.claim", toClaim.ID(duel.ID))
		return v.Say("duel.idle", "Mover", mover, "Waiter", waiter), view.Row(claim)
	}
	resign := v.Button(discord.Red, "button.resign", toResign.ID(duel.ID))
	return view.Lines(v.Say("duel.turn", "Mover", mover), view.Small(v.Say("duel.idle_rule"))), view.Row(resign)
}

func duelResult(v view.View, duel memory.Duel) string {
	winner, loser := v.Person(duel.Players[memory.Host].Name), v.Person(duel.Players[memory.Guest].Name)
	if duel.Winner == duel.Players[memory.Guest].ID {
		winner, loser = loser, winner
	}
	switch {
	case duel.Phase == memory.Resigned:
		return "🏆 " + v.Say("duel.resigned", "Winner", winner, "Loser", loser)
	case duel.Phase == memory.Claimed:
		return "🏆 " + v.Say("duel.claimed", "Winner", winner, "Loser", loser)
	case duel.Winner == 0:
		return "🤝 " + v.Say("duel.draw")
	}
	return "🏆 " + v.Say("duel.won", "Winner", winner)
}
