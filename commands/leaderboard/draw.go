package leaderboard

import (
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/view"
)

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
	switch {
	case page.Ranking.Puzzle != "":
		buttons = append(buttons, v.PlayButton(page.Ranking.Puzzle))
	case board.play != "":
		buttons = append(buttons, v.Button(discord.Blurple, "button.play", board.play.ID()))
	}
	if private {
		buttons = append(buttons, v.Button(discord.Green, "button.post", toPostPage.ID(pagePost{id, month})))
	}
	message := discord.Message{Private: private, Embeds: []discord.Embed{{
		Title: wording.title, Color: view.Amber, Footer: discord.Footer{Text: wording.about},
		Description: view.Paragraphs(view.Lines(view.Each(page.Lines, line)...), ownLine),
	}}}
	if len(buttons) > 0 {
		message.Rows = append(message.Rows, buttons)
	}
	return message
}
