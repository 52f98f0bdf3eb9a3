// Package leaderboard shows how players have done: the leaderboards of both games, and each player's stats.
package leaderboard

import (
	"cmp"
	"context"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state"
)

const (
	toTurnPage route.With[pageTurn] = "lp"
	toPostPage route.With[pagePost] = "lo"
)

// Feature has the commands and controls of leaderboards and stats.
var Feature = chat.Feature{
	Commands: []chat.Command{
		command("wordle", "option.wordle_by", player.ByPoints, chat.WhichPuzzle, chat.InPrivate, period),
		command("memory", "option.memory_by", player.ByParty, chat.InPrivate, period),
		chat.Screen("leaderboard", pickPage, chat.InServer, anyBoard(), chat.WhichPuzzle, period, whose),
		chat.Slash("wordle stats", "command.wordle_stats", stats("/wordle stats"), chat.Anyone, whose, chat.WhichPuzzle),
		chat.Slash("memory stats", "command.memory_stats", stats("/memory stats"), chat.Anyone, whose),
		chat.Screen("stats", stats("/stats"), chat.Anyone, whose, chat.WhichPuzzle).
			OnMembers("Stats", "rightclick.stats"),
	},
	Controls: []chat.Control{
		chat.On(toTurnPage, "leaderboard page", turnPage, chat.InServer),
		chat.On(toPostPage, "leaderboard page", postPage, chat.InServer),
	},
}

var period = chat.Choose(
	"period", "option.period", chat.Named("this", "choice.this_month"), chat.Named("last", "choice.last_month"),
)

// pageID names a page. Board is a place in [table].
type pageID struct {
	Board  int
	Puzzle wordle.Puzzle
	Number int
}

// In a control, Month is set if it was over when that was drawn.
type (
	pageTurn struct {
		Asker   ids.Player
		Page    pageID
		Private bool           `arg:"omitzero"`
		Month   calendar.Month `arg:"omitzero"`
	}
	pagePost struct {
		Page  pageID
		Month calendar.Month `arg:"omitzero"`
	}
)

// lastPage bounds the rows that a page number in a custom ID can make us read.
const lastPage = 100_000

// command returns a game's leaderboard command. It ranks by monthly if only a period is given.
func command(game, byDescription string, monthly player.Measure, options ...chat.Option) chat.Command {
	var choices []chat.Choice
	places := map[string]int{}
	for i, board := range table {
		if board.game == game {
			choices, places[board.choice.Value] = append(choices, board.choice), i+1
		}
	}
	run := func(ctx context.Context, r *chat.Request) (chat.Reply, error) {
		id := pageID{Board: places[cmp.Or(r.Option("by"), choices[0].Value)], Puzzle: r.Puzzle()}
		if r.Option("by") == "" && r.Option("period") != "" {
			id.Board = placeOf(monthly)
		}
		page, err := readPage(ctx, r, id, r.Option("period") == "last", 0)
		if err != nil {
			return chat.Reply{}, err
		}
		return sendPage(r, page, r.WantsPrivate()), nil
	}
	options = slices.Insert(options, 0, chat.Choose("by", byDescription, choices...))
	return chat.Slash(game+" leaderboard", "command.leaderboard", run, chat.InServer|chat.Public, options...)
}

func sendPage(r *chat.Request, page player.Page, private bool) chat.Reply {
	reply := chat.Send(drawPage(r, page, private))
	if page.Hidden {
		reply = reply.WithNotice(r.Say("hidden.you"))
	}
	return reply
}

// turnPage turns the message for whoever called it up. Anyone else gets a private
// copy, so that two readers do not turn each other's pages.
func turnPage(ctx context.Context, r *chat.Request, turn pageTurn) (chat.Reply, error) {
	page, err := readPage(ctx, r, turn.Page, turn.Month != 0, turn.Month)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case turn.Asker == r.Action.Player:
		return chat.Update(drawPage(r, page, turn.Private)), nil
	}
	return chat.Send(drawPage(r, page, true)), nil
}

// postPage shows everyone the page that a private leaderboard is at, once.
func postPage(ctx context.Context, r *chat.Request, post pagePost) (chat.Reply, error) {
	page, err := readPage(ctx, r, post.Page, post.Month != 0, post.Month)
	if err != nil {
		return chat.Reply{}, err
	}
	switch first, err := r.Store.Once(ctx, r.Action, r.Action.Press); {
	case err != nil:
		return chat.Reply{}, err
	case !first:
		return chat.Reply{}, r.Refuse("leaderboard.posted")
	}
	return chat.Send(drawPage(r, page, false)), nil
}

// readPage returns a page. past asks for the month before the player's, which must be month if that is set.
func readPage(
	ctx context.Context, r *chat.Request, id pageID, past bool, month calendar.Month,
) (page player.Page, _ error) {
	if id.Board < 1 || id.Board > len(table) {
		return page, chat.ErrUnknown
	}
	measure := table[id.Board-1].measure
	if past && !measure.Monthly() {
		return page, r.Refuse("leaderboard.not_monthly")
	}
	visitor, err := r.Visit(ctx)
	if err != nil {
		return page, err
	}
	ranking, last := player.Ranking{Measure: measure, Date: visitor.Today}, visitor.Today.Month()-1
	if month != 0 && month < last {
		return page, r.Refuse("leaderboard.month_gone")
	}
	if past {
		ranking.Date = cmp.Or(month, last).Last()
	}
	switch {
	case !measure.ByPuzzle():
	case past && id.Puzzle == "":
		ranking.Puzzle, err = r.Store.SeasonPuzzle(ctx, r.Action.Server, ranking.Date.Month())
		if err != nil {
			return page, err
		}
	default:
		ranking.Puzzle = cmp.Or(id.Puzzle, visitor.Puzzle)
	}
	page, err = r.Store.Page(ctx, state.PageRequest{
		Scope: r.Action.Server, Ranking: ranking, Number: min(id.Number, lastPage), Player: r.Action.Player,
		At: r.Action.At,
	})
	page.Past = past
	return page, err
}

// drawPage draws a page for the player who has called it up. A private one can be posted.
func drawPage(r *chat.Request, page player.Page, private bool) discord.Message {
	v, asker := r.SeenBy(private), r.Action.Player
	id := pageID{placeOf(page.Ranking.Measure), page.Ranking.Puzzle, page.Number}
	board := table[id.Board-1]
	wording := board.words(reader{v, page.Ranking, v.Person(r.Action.Name)})
	if board.measure.Monthly() {
		wording.about = view.Dotted(v.Month(page.Ranking.Date), wording.about)
	}
	var month calendar.Month
	if page.Past {
		month = page.Ranking.Date.Month()
		wording.title = view.Dotted(wording.title, v.Say("leaderboard.past"))
		wording.empty, wording.absent = v.Say("leaderboard.past_empty"), ""
	}
	line := func(l player.Line) string {
		return v.RankLine(l.Rank, l.Name, wording.figure(l.Figure)) + view.When(l.Player == asker, " ◂")
	}
	own := page.Own
	own.Name = r.Action.Name
	var ownLine string
	switch {
	case page.Total == 0:
		ownLine = wording.empty
	case page.Hidden:
	case own.Rank == 0:
		ownLine = wording.absent
	case !slices.ContainsFunc(page.Lines, func(l player.Line) bool { return l.Player == asker }):
		ownLine = line(own)
	}
	var buttons []discord.Component
	if page.Pages() > 1 {
		wording.about = view.Dotted(
			wording.about, v.PageOf(page.Number, page.Pages()), v.Count("unit.players", page.Total),
		)
		buttons = v.PageButtons(page.Number, page.Pages(), func(to int) string {
			return toTurnPage.ID(pageTurn{asker, pageID{id.Board, id.Puzzle, to}, private, month})
		})
	}
	if private {
		buttons = append(buttons, v.Button(discord.Green, "button.post", toPostPage.ID(pagePost{id, month})))
	}
	message := discord.Message{Private: private, Embeds: []discord.Embed{{
		Title: wording.title, Color: view.Amber, Footer: discord.Footer{Text: wording.about},
		Description: view.Paragraphs(view.Lines(view.Each(page.Lines, line)...), ownLine),
	}}}
	// A new message's foot lands on the button that led to it. So Post stays above the menus, and Play,
	// which may ask a question, below them.
	if len(buttons) > 0 {
		message.Rows = append(message.Rows, buttons)
	}
	play := v.Button(discord.Blurple, "button.play", cmp.Or(board.play, route.Play.ID(id.Puzzle)))
	message.Rows = append(append(message.Rows, pageMenus(v, page, asker)...), view.Row(play, v.HomeButton()))
	return message
}
