package memory

import (
	"context"
	"errors"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/memory"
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
	return partyMode.Press(ctx, r, card.Game, func(party memory.Party) (memory.Party, error) {
		return party.Flip(r.Action.Member(), card.Card, r.Action.At, r.MissShows)
	})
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
		return view.Post(v.Say("party.expired"))
	}
	party.Look.Text = party.Needs.Text
	table, outcome := tableIn(v.Themes, party.TableAt(now).Sight(now), party.Look), party.Outcome()
	heading := view.Dotted(
		"**"+v.Say("party.title")+"**", v.Count("memory.pairs", table.Size.Pairs(), "Found", v.Number(table.Found)),
	)
	content := view.Lines(heading, partyStatus(v, party, table, now), partyScores(v, outcome), table.faces())
	last := v.Button(discord.Grey, "button.refresh", toRefreshParty.ID(party.ID))
	if table.Cleared() {
		content = view.Lines(
			heading, table.faces(), view.When(!party.Look.Text, "🎉 ")+v.Say("party.over"),
			v.Ranking(outcome.Results, func(result together.Result) string {
				return v.Count("unit.pairs", result.Points)
			}),
			v.AloneNote(party.SharedGame, outcome),
		)
		last = v.Button(discord.Blurple, "button.play_again", toNextParty.ID(party.ID))
	}
	id := func(card memory.Card) string { return toFlipParty.ID(partyCard{party.ID, card}) }
	return view.Post(content, cardRows(v, table, id, true, last)...)
}

// partyStatus says what was turned last, and whose move it is.
func partyStatus(v view.View, party memory.Party, table cardTable, now time.Time) string {
	if len(party.Members) == 0 {
		return view.Lines(
			v.Say("party.start"),
			view.Small(v.Say("party.rules", "Seconds", v.Number(view.WholeSeconds(memory.HoldLasts)))),
		)
	}
	switch mover := v.Brief(party.Members[party.Mover].Name); {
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

func partyScores(v view.View, outcome together.Outcome) string {
	var scores []string
	for _, result := range outcome.Results {
		if result.Points > 0 {
			scores = append(scores, v.Brief(result.Name)+" **"+v.Number(result.Points)+"**")
		}
	}
	return view.Dotted(scores...)
}
