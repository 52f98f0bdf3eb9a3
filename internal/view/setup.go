package view

import (
	"cmp"
	"fmt"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/player"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view/control"
)

// Channel mentions a channel.
func Channel(id uint64) string { return fmt.Sprintf("<#%d>", id) }

// Role mentions a role.
func Role(id uint64) string { return fmt.Sprintf("<@&%d>", id) }

// Panel is a server's settings.
type Panel struct {
	Puzzle wordle.Puzzle
	Zone   *time.Location
	Recap  recap.Schedule
	// Wakes is set while the recap rests, and is when it would come if someone played today.
	Wakes          time.Time
	Results        recap.ResultsChannel
	Ping, Champion uint64
	ChampionBarred bool
	// Stuck is a former role of the champion's that could not be taken back.
	Stuck uint64
	// DaysOff and AnyGuess are for the server's own puzzle.
	DaysOff  calendar.Weekdays
	AnyGuess bool
}

// Setup shows admins their server's settings.
func (v View) Setup(panel Panel, notice string) discord.Message {
	puzzle, schedule, wakes, results := panel.Puzzle, panel.Recap, panel.Wakes, panel.Results
	choice := v.Say("setup.puzzle", "Puzzle", v.PuzzleName(puzzle))
	if puzzle == wordle.ServerWords {
		choice = v.Say("setup.server_puzzle")
	}
	status := v.Say("setup.recap_off", "Time", clockTime(schedule.Hour))
	buttons := row(v.hiddenButton())
	off := v.button(discord.Grey, "button.recap_off", control.RecapOff)
	switch {
	case schedule.Paused:
		status = v.Say("setup.recap_paused", "Channel", Channel(schedule.Channel))
		buttons = row(v.button(discord.Blurple, "button.recap_resume", control.RecapResume), off, v.hiddenButton())
	case schedule.Channel != 0 && !wakes.IsZero():
		status = v.Say("setup.recap_resting", "Channel", Channel(schedule.Channel), "Time", clockTime(schedule.Hour), "When", moment(wakes))
		buttons = append(buttons, off)
	case schedule.Channel != 0:
		status = v.Say("setup.recap_on", "Channel", Channel(schedule.Channel), "Time", clockTime(schedule.Hour), "When", moment(schedule.Next))
		buttons = append(buttons, off)
	}
	posting := v.Say("setup.results_off")
	switch {
	case results.Paused:
		posting = v.Say("setup.results_paused", "Channel", Channel(results.Channel))
	case results.Channel != 0:
		posting = v.Say("setup.results_on", "Channel", Channel(results.Channel))
	}
	// These rows are always there, so that nothing slides under a double click. Refresh comes
	// first, since another screen's Back leads here from that place.
	return noticed(notice, embedded(discord.Embed{
		Title: v.Say("setup.title"), Color: edgeBlurple,
		Description: paragraphs(
			lines(v.Say("setup.language", "Language", v.words().Name()), choice, v.ownPuzzle(panel), v.Say("settings.zone", "Zone", zoneName(panel.Zone)), status, posting, v.roles(panel)), small(v.Say("setup.how")),
		),
	},
		buttons, row(v.button(discord.Grey, "button.refresh", control.ShowSetup), v.offButton("button.results_off", control.ResultsOff, results.Channel)),
		row(v.offButton("button.ping_off", control.PingOff, panel.Ping), v.offButton("button.champion_off", control.ChampionOff, panel.Champion)),
	))
}

func (v View) ownPuzzle(panel Panel) string {
	guesses := v.Say("setup.guesses_listed")
	if panel.AnyGuess {
		guesses = v.Say("setup.guesses_any")
	}
	return lines(
		v.Say("setup.days", "Days", v.Days(panel.DaysOff.Others())), guesses,
		when(panel.Puzzle != wordle.ServerWords && (panel.DaysOff != 0 || panel.AnyGuess), v.Say("setup.own_not_default")),
	)
}

// offButton is disabled while its setting is zero.
func (v View) offButton(label string, route control.Route, setting uint64) discord.Component {
	button := v.button(discord.Grey, label, route)
	button.Disabled = setting == 0
	return button
}

func (v View) roles(panel Panel) string {
	ping, champion := v.Say("roles.ping_off"), v.Say("roles.champion_off")
	switch {
	case panel.Ping != 0 && panel.Recap.Channel == 0:
		ping = v.Say("roles.ping_waiting", "Role", Role(panel.Ping))
	case panel.Ping != 0:
		ping = v.Say("roles.ping_on", "Role", Role(panel.Ping))
	}
	switch {
	case panel.ChampionBarred:
		champion = Sentences(v.Say("roles.champion_barred", "Role", Role(panel.Champion)), v.Say("roles.two_factor"))
	case panel.Champion != 0:
		champion = v.Say("roles.champion_on", "Role", Role(panel.Champion))
	}
	return lines(ping, champion, when(panel.Stuck != 0, v.Say("roles.stuck", "Role", Role(panel.Stuck))))
}

// Hidden says that a member has been taken off the boards, or put back.
func (v View) Hidden(name string, hidden bool) discord.Message {
	notice := Notice(v.Say("hidden.back", "Name", v.person(name)))
	if hidden {
		notice = Notice(v.Say("hidden.done", "Name", v.person(name)))
	}
	notice.Rows = append(notice.Rows, row(v.hiddenButton()))
	return notice
}

func (v View) hiddenButton() discord.Component {
	return v.button(discord.Grey, "button.hidden", control.ListHidden, 0)
}

// HiddenList draws a page of the members that a server hides. A page past the end gives the last.
func (v View) HiddenList(members []player.Line, page int) discord.Message {
	const perPage = 20
	pages := max(1, (len(members)+perPage-1)/perPage)
	page = min(page, pages-1)
	// A mention can show as a bare number, so it is only for those whose name is not kept.
	names := each(members[page*perPage:min(len(members), (page+1)*perPage)], func(member player.Line) string {
		return cmp.Or(when(member.Name != "", v.person(member.Name)), fmt.Sprintf("<@%d>", member.Player))
	})
	embed := discord.Embed{
		Title: v.Say("button.hidden"), Color: edgeBlurple, Footer: discord.Footer{Text: when(pages > 1, v.pageOf(page, pages))},
		Description: paragraphs(cmp.Or(lines(each(names, func(name string) string { return "• " + name })...), v.Say("hidden.none")), small(v.Say("hidden.how"))),
	}
	var rows [][]discord.Component
	if pages > 1 {
		rows = append(rows, v.pageButtons(page, pages, func(to uint64) string { return control.ListHidden.ID(to) }))
	}
	return embedded(embed, append(rows, row(v.button(discord.Grey, "button.back", control.ShowSetup)))...)
}
