package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state/leaderboards"
)

func hide(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	member, given := r.In.Person("member")
	if !given {
		return chat.Reply{}, chat.ErrUnknown
	}
	hidden, err := r.Store.Hide(ctx, r.Action, ids.Player(member.User.ID))
	if errors.Is(err, leaderboards.ErrTooManyHidden) {
		return chat.Reply{}, chat.Mistake(r.Count("hidden.full", leaderboards.MostHidden))
	}
	done := r.Say("hidden.back", "Name", r.Person(member.Name()))
	if hidden {
		done = r.Say("hidden.done", "Name", r.Person(member.Name()))
	}
	return chat.Send(view.Notice(done, view.Row(hiddenButton(r.View)))), err
}

func hiddenButton(v view.View) discord.Component {
	return v.Button(discord.Grey, "button.hidden", toListHidden.ID(0))
}

// listHidden shows a page of the members that a server hides. A page past the end gives the last.
func listHidden(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	const perPage = 20
	members, err := r.Store.Hidden(ctx, r.Action.Server)
	pages := max(1, (len(members)+perPage-1)/perPage)
	page = min(page, pages-1)
	// A mention can show as a bare number, so it is only for those whose name is not kept.
	names := view.Each(members[page*perPage:min(len(members), (page+1)*perPage)], func(member player.Line) string {
		return "• " + cmp.Or(view.When(member.Name != "", r.Person(member.Name)), fmt.Sprintf("<@%d>", member.Player))
	})
	list := cmp.Or(view.Lines(names...), r.Say("hidden.none"))
	embed := discord.Embed{
		Title: r.Say("button.hidden"), Color: view.Blurple,
		Description: view.Paragraphs(list, view.Small(r.Say("hidden.how"))),
	}
	back := view.Row(r.Button(discord.Grey, "button.back", toShowSetup.ID()))
	if pages == 1 {
		return chat.Update(view.Embedded(embed, back)), err
	}
	embed.Footer.Text = r.PageOf(page, pages)
	return chat.Update(view.Embedded(embed, r.PageButtons(page, pages, toListHidden.ID), back)), err
}
