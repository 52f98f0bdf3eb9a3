package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/view"
	"tilebot/state/cards"
)

const (
	toAccept        route.With[ids.Action]  = "da"
	toDecline       route.With[ids.Action]  = "dd"
	toFlipDuel      route.With[duelCard]    = "df"
	toClaim         route.With[ids.Action]  = "dc"
	toResign        route.With[ids.Action]  = "dr"
	toConfirmResign route.With[resignation] = "dy"
)

var opponentOption = chat.OptionOf(discord.UserOption, "opponent", "option.opponent")

var duels = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("memory duel", "command.duel", invite, chat.Company|chat.Public,
			chat.Labelled("label.opponent", chat.Required(opponentOption)), sizeOption, themeOption).OnMembers("Duel", "rightclick.duel"),
	},
	Controls: []chat.Control{
		chat.On(toAccept, "duel", accept),
		chat.On(toDecline, "duel", moving(memory.Duel.Decline)),
		chat.On(toFlipDuel, "duel flip", flipDuel),
		chat.On(toClaim, "duel", moving(memory.Duel.Claim)),
		chat.On(toResign, "duel", askResign),
		chat.On(toConfirmResign, "duel", resign),
	},
	Refusals: []chat.Refusal{chat.Is(memory.ErrOwnGuest, "duel.self")},
}

type duelCard struct {
	Duel ids.Action
	Turn int
	Card memory.Card
}

// resignation has the duel's post, if the bot can edit that.
type resignation struct {
	Duel ids.Action
	Post ids.Message
}

var duelMode = chat.Mode[memory.Duel]{
	Games: cards.Duels, Refused: refuseInDuel,
	Common: func(duel *memory.Duel) *together.SharedGame {
		return &together.SharedGame{Ref: together.Ref{ID: duel.ID}, Touched: duel.Touched}
	},
	Draw: func(v view.View, duel memory.Duel, now time.Time) discord.Message {
		if !duel.Dealt() {
			return gameExpired(v)
		}
		return DrawDuel(v, duel, now)
	},
	Changes: func(duel memory.Duel, now time.Time) time.Time { return missEnds(duel.Table, now) },
}

func invite(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	opponent, given := r.In.Person("opponent")
	switch {
	case !given:
		return chat.Reply{}, chat.ErrUnknown
	case opponent.User.Bot:
		return chat.Reply{}, r.Refuse("duel.bot")
	}
	deal, err := askedDeal(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	if _, err := r.Visit(ctx); err != nil {
		return chat.Reply{}, err
	}
	host := memory.Duellist{ID: r.Action.Player, Name: r.Action.Name}
	guest := memory.Duellist{ID: ids.Player(opponent.User.ID), Name: opponent.Name()}
	duel, err := duelMode.Play(ctx, r, r.Action.ID, func(memory.Duel) (memory.Duel, error) {
		return memory.Invite(r.Action.ID, host, guest, deal, r.Action.At)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return duelMode.Show(r, duel), nil
}

func accept(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	// The visit puts the guest on this server's leaderboards, where the result will show.
	if _, err := r.Visit(ctx); err != nil {
		return chat.Reply{}, err
	}
	return moving(memory.Duel.Accept)(ctx, r, id)
}

type duelMove func(memory.Duel, ids.Player, time.Time) (memory.Duel, error)

// moving returns the handler of a button that makes a move for whoever pressed it.
func moving(move duelMove) func(context.Context, *chat.Request, ids.Action) (chat.Reply, error) {
	return func(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
		duel, err := playDuel(ctx, r, id, move)
		return duelMode.Answer(r, duel, err)
	}
}

// playDuel makes a move for whoever pressed. One that decides the duel notes whether that is past the day's limit.
func playDuel(ctx context.Context, r *chat.Request, id ids.Action, move duelMove) (memory.Duel, error) {
	var winner *player.Player
	return duelMode.Play(ctx, r, id, func(duel memory.Duel) (memory.Duel, error) {
		duel, err := move(duel, r.Action.Player, r.Action.At)
		if err != nil || !duel.Decided() {
			return duel, err
		}
		seat := cmp.Or(duel.Winner, r.Action.Player)
		if winner == nil {
			if winner, err = r.Store.Player(ctx, seat, r.Action.At); err != nil {
				return duel, err
			}
		}
		duel.Surplus = !winner.Memory.HasRoomFor(seat, duel)
		return duel, nil
	})
}

func flipDuel(ctx context.Context, r *chat.Request, card duelCard) (chat.Reply, error) {
	duel, err := playDuel(ctx, r, card.Duel, func(duel memory.Duel, id ids.Player, at time.Time) (memory.Duel, error) {
		return duel.Flip(id, card.Turn, card.Card, at, r.MissShows)
	})
	waits := errors.Is(err, memory.ErrNotYourGo) && !duel.MayClaim(r.Action.Player, r.Action.At)
	if (waits || errors.Is(err, memory.ErrBystander)) && toldAlready(ctx, r, card.Duel) {
		return chat.Acknowledge().Refusing(), nil
	}
	return duelMode.Answer(r, duel, err)
}

func askResign(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	duel, err := duelMode.Read(ctx, r, id)
	if err == nil {
		_, err = duel.Resign(r.Action.Player, r.Action.At)
	}
	if err != nil {
		return duelMode.Answer(r, duel, err)
	}
	confirm := toConfirmResign.ID(resignation{id, r.PressedPost()})
	return r.AskToGiveUp(
		r.Say("question.resign"), chat.KeepFirst, route.Dismiss.ID(), "button.confirm_resign", confirm,
	), nil
}

func resign(ctx context.Context, r *chat.Request, answer resignation) (chat.Reply, error) {
	duel, err := playDuel(ctx, r, answer.Duel, memory.Duel.Resign)
	switch {
	case err == nil:
		return r.Settle("duel.you_resigned", duelMode.Redraw(r, duel), answer.Post), nil
	case !errors.As(err, new(memory.Refusal)):
		return chat.Reply{}, err
	case duel.Phase == memory.Resigned && duel.Winner != r.Action.Player:
		return r.Close("duel.you_resigned"), nil
	}
	return r.Close("question.outdated").Refusing(), nil
}

func refuseInDuel(r *chat.Request, duel memory.Duel, err error, redraw func() chat.Reply) (chat.Reply, error) {
	mover := duel.Players[duel.Mover()]
	switch {
	case errors.Is(err, memory.ErrNotIdle):
		return redraw().WithNotice(r.Say("duel.not_idle")).Refusing(), nil
	// Whoever may claim the win gets a redraw, which brings up the Claim button.
	case !errors.Is(err, memory.ErrNotYourGo), duel.MayClaim(r.Action.Player, r.Action.At):
		return pressed(r, err, redraw)
	case duel.Phase == memory.Invited:
		return chat.Reply{}, r.Refuse("duel.only_guest", "Guest", r.Person(duel.Players[memory.Guest].Name))
	case mover.ID == r.Action.Player:
		return chat.Reply{}, r.Refuse("duel.own_turn")
	}
	return chat.Reply{}, r.Refuse(
		"duel.wait", "Mover", r.Person(mover.Name), "Time", view.TimeOfDay(duel.ClaimableAt()),
	)
}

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
		return view.Post(v.Say("duel.declined", "Host", hostName, "Guest", guestName), v.Onward(""))
	case memory.Withdrawn:
		return view.Post(v.Say("duel.withdrawn", "Host", hostName, "Guest", guestName), v.Onward(""))
	}
	table := tableIn(v.Themes, duel.Table.Sight(now), duel.Look)
	names := [2]string{v.Person(clipped(host.Name)), v.Person(clipped(guest.Name))}
	mover, waiter := names[duel.Mover()], names[1-duel.Mover()]
	status, note := view.Lines(lastMove(v, table), v.Say("duel.turn", "Mover", mover)), v.Say("duel.idle_rule")
	controls := view.Row(v.Button(discord.Red, "button.resign", toResign.ID(duel.ID)))
	switch {
	case duel.Decided():
		status, note, controls = duelResult(v, duel, table, names), whyUnranked(v, duel), v.Onward(player.ByDuelsWon)
	case !now.Before(duel.ClaimableAt()):
		note = v.Say("duel.idle", "Mover", mover, "Waiter", waiter)
		controls = view.Row(v.Button(discord.Blurple, "button.claim", toClaim.ID(duel.ID)))
	}
	id := func(card memory.Card) string { return toFlipDuel.ID(duelCard{duel.ID, duel.Turn, card}) }
	return discord.Message{
		Content: view.Lines(
			fmt.Sprintf("⚔️ **%s** %d – %d **%s**", names[memory.Host], host.Pairs, guest.Pairs, names[memory.Guest]),
			view.Lines(view.Each(strings.Split(steady(2, note), "\n"), view.Small)...), steady(2, status), table.faces(),
		),
		Rows: cardRows(table, id, !duel.Decided(), controls...),
	}
}

func whyUnranked(v view.View, duel memory.Duel) string {
	switch {
	case !duel.Contested():
		return v.Say("duel.unranked")
	case duel.Surplus:
		return v.Say("duel.surplus", "Most", v.Number(memory.RankedPerDay))
	}
	return blank
}

func duelResult(v view.View, duel memory.Duel, table cardTable, names [2]string) string {
	winner, loser := names[memory.Host], names[memory.Guest]
	if duel.Winner == duel.Players[memory.Guest].ID {
		winner, loser = loser, winner
	}
	cause, result := lastMove(v, table), "🏆 "+v.Say("duel.won", "Winner", winner)
	switch {
	case duel.Phase == memory.Resigned:
		cause = v.Say("duel.resigned", "Loser", loser)
	case duel.Phase == memory.Claimed:
		cause = v.Say("party.timed_out", "Name", loser)
	case duel.Winner == 0:
		result = "🤝 " + v.Say("duel.draw")
	}
	return view.Lines(cause, result)
}
