package memory

import (
	"context"
	"errors"
	"strings"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
	"tilebot/internal/game/once"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/view"
	"tilebot/state/cards"
)

const (
	toFlipParty    route.With[partyCard]  = "tf"
	toRefreshParty route.With[ids.Action] = "tr"
	toNextParty    route.With[ids.Action] = "tn"
)

var parties = chat.Feature{
	Commands: []chat.Command{
		chat.Slash("memory party", "command.party", openParty, chat.Company|chat.Public, sizeOption, themeOption),
	},
	Controls: []chat.Control{
		chat.On(toFlipParty, "party flip", flipParty),
		chat.On(toRefreshParty, "party", partyMode.Refresh),
		chat.On(toNextParty, "party", nextParty, chat.Company),
	},
}

type partyCard struct {
	Game ids.Action
	Card memory.Card
}

var partyMode = chat.Mode[memory.Party]{
	Games: cards.Parties, Common: (*memory.Party).Shared, Refused: refuseInParty,
	Draw: DrawParty, Changes: memory.Party.Changes,
}

func openParty(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	deal, err := askedDeal(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	party, err := newParty(ctx, r, deal)
	if err != nil {
		return chat.Reply{}, err
	}
	return partyMode.Show(r, party), nil
}

func newParty(ctx context.Context, r *chat.Request, deal memory.Deal) (memory.Party, error) {
	return partyMode.Begin(ctx, r, func(fresh together.SharedGame) memory.Party {
		return memory.NewParty(fresh, deal)
	})
}

func flipParty(ctx context.Context, r *chat.Request, card partyCard) (chat.Reply, error) {
	party, err := partyMode.Play(ctx, r, card.Game, func(party memory.Party) (memory.Party, error) {
		return party.Flip(r.Action.Member(), card.Card, r.Action.At, r.MissShows)
	})
	outOfTurn := errors.As(err, new(together.WaitError)) || errors.Is(err, together.ErrFull)
	if outOfTurn && toldAlready(ctx, r, card.Game) {
		return chat.Acknowledge().Refusing(), nil
	}
	return partyMode.Answer(r, party, err)
}

// toldAlready reports whether a press out of turn needs no note. Notes push the board off a phone's
// screen, so a player gets one a game, unless a screen reader is all that tells them of the board.
func toldAlready(ctx context.Context, r *chat.Request, game ids.Action) bool {
	if first, err := r.Store.Once(ctx, r.Action, once.KeyOf("turn "+game.Text())); first || err != nil {
		return false
	}
	p, err := r.Player(ctx)
	return err == nil && p.Settings.Tiles != player.Text
}

func refuseInParty(r *chat.Request, _ memory.Party, err error, redraw func() chat.Reply) (chat.Reply, error) {
	switch wait, waits := errors.AsType[together.WaitError](err); {
	case waits && wait.Holder == nil:
		return chat.Reply{}, chat.Mistake(r.Count("party.others_first", view.WholeSeconds(wait.Left)))
	case waits:
		return chat.Reply{}, chat.Mistake(r.Count(
			"party.wait", view.WholeSeconds(wait.Left), "Name", r.Person(wait.Holder.Name),
		))
	case errors.Is(err, together.ErrFull):
		return chat.Reply{}, chat.Mistake(r.Count("party.full", memory.MostGuests))
	case errors.Is(err, together.ErrExpired), errors.Is(err, together.ErrOver):
		return redraw().Refusing(), nil
	}
	return pressed(r, err, redraw)
}

// nextParty deals the same size and theme again, unless someone has done so from the same party.
func nextParty(ctx context.Context, r *chat.Request, id ids.Action) (chat.Reply, error) {
	next, mine, err := partyMode.Next(ctx, r, id, func(ended memory.Party) (memory.Party, error) {
		deal, err := r.Store.DealAgain(ctx, r.Action.Server, ended.Table.Size(), ended.Look)
		if err != nil {
			return memory.Party{}, err
		}
		return newParty(ctx, r, deal)
	})
	switch {
	case errors.Is(err, together.ErrExpired):
		return chat.Reply{}, r.Refuse("party.expired")
	case err != nil:
		return chat.Reply{}, err
	case !mine:
		return chat.Reply{}, r.Refuse("party.under_way")
	}
	return partyMode.Show(r, next), nil
}

// DrawParty draws a memory party as it looks at now.
func DrawParty(v view.View, party memory.Party, now time.Time) discord.Message {
	if party.Expired(now) {
		return view.Post(v.Say("party.expired"), v.Onward(""))
	}
	party.Look.Text = party.Needs.Text
	table, outcome := tableIn(v.Themes, party.TableAt(now).Sight(now), party.Look), party.Outcome()
	pairs := table.Size.Pairs()
	tally := func(found int) string { return v.Count("memory.pairs", pairs, "Found", v.Number(found)) }
	header := view.Lines(
		heading(v.Say("party.title"), tally(table.Found), tally(pairs)),
		steady(3, partyScores(v, outcome), partyStatus(v, party, table, now)),
	)
	controls := view.Row(v.Button(discord.Grey, "button.refresh", toRefreshParty.ID(party.ID)))
	if table.Cleared() {
		// Only a ranking of more than three players makes it taller.
		header = steady(strings.Count(header, "\n")+1, partyEnding(v, party, outcome))
		controls = v.Onward(player.ByParty, v.Button(discord.Blurple, "button.play_again", toNextParty.ID(party.ID)))
	}
	id := func(card memory.Card) string { return toFlipParty.ID(partyCard{party.ID, card}) }
	return view.Post(view.Lines(header, table.faces()), cardRows(table, id, true, controls...)...)
}

func partyEnding(v view.View, party memory.Party, outcome together.Outcome) string {
	for i, result := range outcome.Results {
		outcome.Results[i].Name = clipped(result.Name)
	}
	return view.Lines(
		view.When(!party.Look.Text, "🎉 ")+v.Say("party.over"),
		v.Ranking(outcome.Results, func(result together.Result) string { return v.Count("unit.pairs", result.Points) }),
		view.When(party.Server != 0 && len(outcome.Results) == 1, v.Say("party.alone")),
	)
}

// partyStatus says what was turned last, and whose move it is.
func partyStatus(v view.View, party memory.Party, table cardTable, now time.Time) string {
	if len(party.Members) == 0 {
		seconds := v.Number(view.WholeSeconds(memory.HoldLasts))
		return view.Lines(v.Say("party.open"), v.Say("party.rules", "Seconds", seconds))
	}
	switch mover := v.Person(clipped(party.Members[party.Mover].Name)); {
	case party.Held(now):
		return view.Lines(lastMove(v, table), v.Say("party.held", "Name", mover))
	case party.TimedOut(now):
		return view.Lines(v.Say("party.timed_out", "Name", mover), v.Say("party.open"))
	case party.Table.MissShows(now):
		return view.Lines(lastMove(v, table), v.Say("party.missing", "Name", mover))
	default:
		return view.Lines(lastMove(v, table), v.Say("party.missed", "Name", mover))
	}
}

// partyScores lists as many of the leaders as fit on a line.
func partyScores(v view.View, outcome together.Outcome) (line string) {
	const more = " …"
	for _, result := range outcome.Results {
		if result.Points == 0 {
			break
		}
		longer := view.Dotted(line, v.Person(clipped(result.Name))+" **"+v.Number(result.Points)+"**")
		if line != "" && span(longer+more) > headerRoom {
			return line + more
		}
		line = longer
	}
	return line
}
