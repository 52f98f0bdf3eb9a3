package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
	"tilebot/state/leaderboards"
)

// These each do one thing, since a menu that toggled would undo a pick that came twice.
const (
	toHide   route.Link = "/setup hide"
	toUnhide route.Link = "/setup unhide"
)

var memberOption = chat.Required(chat.OptionOf(discord.UserOption, "member", "option.member"))

// hiding returns the handler that hides a member or puts them back, as hide says.
func hiding(hide func(was bool) bool) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		member, given := r.In.Person("member")
		if !given {
			return chat.Reply{}, chat.ErrUnknown
		}
		done := r.Say("hidden.back", "Name", r.Person(member.Name()))
		switch hidden, err := r.Store.SetHidden(ctx, r.Action, ids.Player(member.User.ID), hide); {
		case errors.Is(err, leaderboards.ErrTooManyHidden):
			return chat.Reply{}, chat.Mistake(r.Count("hidden.full", leaderboards.MostHidden))
		case err != nil:
			return chat.Reply{}, err
		case hidden:
			done = r.Say("hidden.done", "Name", r.Person(member.Name()))
		}
		reply, err := showHidden(ctx, r, leaderboards.MostHidden, done)
		if err != nil {
			// The change is saved, so a failure to read the list must not say otherwise.
			reply = r.Show(view.Notice(done))
		}
		return reply, nil
	}
}

func listHidden(ctx context.Context, r *chat.Request, page int) (chat.Reply, error) {
	return showHidden(ctx, r, page, "")
}

// showHidden shows a page of the members that a server hides. A page past the end gives the last.
func showHidden(ctx context.Context, r *chat.Request, page int, notice string) (chat.Reply, error) {
	const perPage = 10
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
	rows := [][]discord.Component{
		chat.Menu(r.View, "label.hide", toHide, memberOption, ""),
		chat.Menu(r.View, "label.unhide", toUnhide, memberOption, ""),
	}
	if pages > 1 {
		embed.Footer.Text, rows = r.PageOf(page, pages), append(rows, r.PageButtons(page, pages, toListHidden.ID))
	}
	return r.Show(view.Panel(notice, embed, append(rows, view.Row(r.LinkButton("button.back", route.Setup)))...)), err
}
