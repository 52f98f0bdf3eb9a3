package setup

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state/servers"
)

// Each of these takes the options of [route.Setup], and answers with its own page.
const (
	toRecap   route.Link = "/setup recap"
	toResults route.Link = "/setup results"
	toPuzzle  route.Link = "/setup puzzle"
)

// panel is an admin's request, with their server's settings.
type panel struct {
	*chat.Request
	server servers.Server
	crown  recap.Crown
	// resting says that the next recap will be left out, unless someone plays.
	resting bool
	// ownWord says that the settings of the server's own word are worth showing.
	ownWord bool
}

// page draws a part of the setup.
//
// The second half of a double click lands on the next page, so only menus change a setting. One of
// something that is paused shows no pick, since Discord sends nothing for a pick that it shows already.
type page func(panel) (text string, rows [][]discord.Component)

func (draw page) at(link route.Link) chat.Command {
	return chat.Screen(string(link[1:]), draw.setUp, chat.Admin, settingOptions...)
}

func (draw page) show(ctx context.Context, p panel, notice string) chat.Reply {
	// The settings are saved, so a failure to read these must not say otherwise.
	p.crown, _ = p.Store.Champion(ctx, p.server.ID)
	p.resting, _ = p.Store.Resting(ctx, p.server.ID, calendar.DateOf(p.server.Recap.Next, p.server.Zone)-1)
	text, rows := draw(p)
	embed := discord.Embed{Title: p.Say("setup.title"), Color: view.Blurple, Description: text}
	return p.Show(view.Panel(notice, embed, rows...))
}

func overview(p panel) (string, [][]discord.Component) {
	return view.Paragraphs(p.recapLines(), p.resultsLines(), p.puzzleLines()), [][]discord.Component{
		p.recapMenu(route.Setup),
		{
			p.LinkButton("button.recap", toRecap), p.LinkButton("button.results", toResults),
			p.LinkButton("button.setup_puzzle", toPuzzle),
		},
		{
			p.LinkButton("button.library", "/wordle-admin library"),
			p.LinkButton("button.decks", "/memory-admin decks"),
			p.Button(discord.Grey, "button.hidden", toListHidden.ID(0)),
		},
		p.Folded("label.panel", p.LinkButton("button.post_panel", "/wordle-admin panel")),
		append(view.Row(p.HomeButton()), p.resumeButton()...),
	}
}

func recapPage(p panel) (string, [][]discord.Component) {
	var hours []chat.Choice
	for hour := range 24 {
		hours = append(hours, chat.Verbatim(strconv.Itoa(hour), view.ClockTime(hour)))
	}
	hour := chat.Choose(hourOption.Name, "", hours...)
	return p.recapLines(), [][]discord.Component{
		p.recapMenu(toRecap),
		chat.Menu(p.View, "label.recap_hour", toRecap, hour, strconv.Itoa(p.server.Recap.Hour)),
		chat.Menu(p.View, "label.ping", toRecap, pingOption, p.server.Ping.Text()),
		p.Folded("label.turn_off",
			p.offButton("button.recap_off", toRecapOff, p.server.Recap.Channel != 0),
			p.offButton("button.ping_off", toPingOff, p.server.Ping != 0),
		),
		slices.Insert(view.Row(
			p.LinkButton("button.back", route.Setup), p.LinkButton("label.zone", toRecap.Asking("timezone")),
		), 1, p.resumeButton()...),
	}
}

func resultsPage(p panel) (string, [][]discord.Component) {
	return p.resultsLines(), [][]discord.Component{
		chat.Menu(p.View, "label.results", toResults, resultsOption, p.server.Results.Live().Text()),
		chat.Menu(p.View, "label.champion", toResults, championOption, view.When(!p.crown.Barred, p.crown.Role.Text())),
		p.Folded("label.turn_off",
			p.offButton("button.results_off", toResultsOff, p.server.Results.Channel != 0),
			p.offButton("button.champion_off", toChampionOff, p.crown.Role != 0),
		),
		{p.LinkButton("button.back", route.Setup), p.LinkButton("button.results_file", toResultsFile)},
	}
}

func puzzlePage(p panel) (string, [][]discord.Component) {
	rows := [][]discord.Component{
		chat.Menu(p.View, "label.server_language", toPuzzle, languageOption, string(p.Words.Code())),
		chat.Menu(p.View, "label.default_puzzle", toPuzzle, puzzleOption, string(p.server.Puzzle)),
	}
	if p.ownWord {
		guesses := cmp.Or(view.When(p.server.AnyGuess, anyGuess), listedGuess)
		rows = append(
			rows, daysMenu(p.View, p.server.DaysOff.Others()),
			chat.Menu(p.View, "label.guesses", toPuzzle, guessesOption, guesses),
		)
	}
	return p.puzzleLines(), append(rows, view.Row(p.LinkButton("button.back", route.Setup)))
}

func (p panel) recapMenu(to route.Link) []discord.Component {
	live := view.When(!p.server.Recap.Paused, p.server.Recap.Channel.Text())
	return chat.Menu(p.View, "label.recap_channel", to, recapOption, live)
}

func (p panel) resumeButton() []discord.Component {
	if !p.server.Recap.Paused {
		return nil
	}
	return view.Row(p.Button(discord.Blurple, "button.recap_resume", toRecapResume.ID()))
}

func (p panel) offButton(label string, to route.Plain, on bool) discord.Component {
	button := p.Button(discord.Grey, label, to.ID())
	button.Disabled = !on
	return button
}

func (p panel) recapLines() string {
	schedule, zone := p.server.Recap, p.server.Zone
	channel, hour := view.Channel(schedule.Channel), view.ClockTime(schedule.Hour)
	status := p.Say("setup.recap_on", "Channel", channel, "Time", hour, "When", view.Moment(schedule.Next))
	switch {
	case schedule.Paused:
		status = p.Say("setup.recap_paused", "Channel", channel)
	case schedule.Channel == 0:
		status = p.Say("setup.recap_off", "Time", hour)
	case p.resting:
		// This is when it would come if someone played today.
		wakes := (calendar.DateOf(p.Action.At, zone) + 1).At(schedule.Hour, zone)
		status = p.Say("setup.recap_resting", "Channel", channel, "Time", hour, "When", view.Moment(wakes))
	}
	return view.Lines(status, pingLine(p.View, p.server), p.Say("settings.zone", "Zone", view.ZoneName(zone)))
}

func (p panel) resultsLines() string {
	results := p.Say("setup.results_off")
	switch channel := view.Channel(p.server.Results.Channel); {
	case p.server.Results.Paused:
		results = p.Say("setup.results_paused", "Channel", channel)
	case p.server.Results.Channel != 0:
		results = p.Say("setup.results_on", "Channel", channel)
	}
	return view.Lines(results, championLines(p.View, p.crown))
}

func (p panel) puzzleLines() string {
	server, guesses := p.server, p.Say("setup.guesses_listed")
	if server.AnyGuess {
		guesses = p.Say("setup.guesses_any")
	}
	idle := server.Puzzle != wordle.ServerWords && (server.DaysOff != 0 || server.AnyGuess)
	return view.Lines(
		p.Say("setup.language", "Language", p.Words.Name()),
		p.Say("setup.puzzle", "Puzzle", p.PuzzleName(server.Puzzle)),
		view.When(p.ownWord, view.Lines(
			p.Say("setup.days", "Days", writeDays(p.View, server.DaysOff.Others())), guesses,
			view.When(idle, p.Say("setup.own_not_default")),
		)),
	)
}
