package setup

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/servers"
	"tilebot/state/setups"
)

// A new setting is an option here, a field that askedSetup fills, and a line in drawSetup.
var settingOptions = []chat.Option{
	chat.PuzzleOption("option.default_puzzle"),
	chat.ZoneOption("option.server_zone"),
	channelOption("channel", "option.channel"),
	chat.Number("hour", "option.hour", 0, 23),
	channelOption("results", "option.results"),
	chat.OptionOf(discord.RoleOption, "ping", "option.ping"),
	chat.OptionOf(discord.RoleOption, "champion", "option.champion"),
	chat.Suggested("days", "option.days", suggestDays),
	chat.Choose(
		"guesses", "option.guesses", chat.Named("dictionary", "choice.listed_guesses"),
		chat.Named(anyGuess, "choice.any_guesses"),
	),
	chat.LanguageOption("option.server_language"),
}

const anyGuess = "any"

// askedSetup returns what the options ask for, less the language and the roles.
func askedSetup(r *chat.Request) (setups.Setup, error) {
	zone, zoneGiven, err := r.Zone()
	channel, _ := discord.Option[discord.ID](r.In, "channel")
	results, _ := discord.Option[discord.ID](r.In, "results")
	setup := setups.Setup{
		Puzzle: r.Puzzle(), Zone: zone, DefaultZone: zoneGiven && zone == "",
		Channel: ids.Channel(channel), Results: ids.Channel(results),
	}
	if err != nil {
		return setup, err
	}
	if hour, given := discord.Option[int](r.In, "hour"); given {
		if hour < 0 || hour > 23 {
			return setup, r.Refuse("setup.bad_hour")
		}
		setup.Hour = &hour
	}
	if typed, given := discord.Option[string](r.In, "days"); given {
		setup.Days = readDays(r.View, typed)
		if setup.Days == 0 {
			return setup, r.Refuse("setup.bad_days", "Text", view.Escape(typed))
		}
	}
	if guesses := r.Option("guesses"); guesses != "" {
		setup.AnyGuess = new(guesses == anyGuess)
	}
	return setup, nil
}

func setUp(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	setup, err := askedSetup(r)
	if err != nil {
		return chat.Reply{}, err
	}
	code := language.Code(r.Option("language"))
	var question *discord.Message
	// The language comes first, so that all that follows is said in it.
	if code != "" {
		question, err = changeLanguage(ctx, r, languageAnswer{Language: code})
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case question != nil && r.OptionsGiven() == 1:
		return chat.Send(*question).Refusing(), nil
	}
	setup, notice := withChampion(ctx, r, setup)
	if _, pings := r.In.Role("ping"); code != "" && setup == (setups.Setup{}) && !pings {
		notice = cmp.Or(notice, r.Say("settings.saved"))
	}
	reply, err := apply(ctx, r, setup, notice)
	reply.FollowUp = question
	return reply, err
}

// applying returns the handler of a button that always makes the same change.
func applying(setup setups.Setup) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) { return apply(ctx, r, setup, "") }
}

// apply saves setup, less a channel that will not take a post. refusals is of what it lacks already.
func apply(ctx context.Context, r *chat.Request, setup setups.Setup, refusals string) (chat.Reply, error) {
	setup, notice, err := withoutRefusedChannels(ctx, r, setup)
	if err != nil {
		return chat.Reply{}, err
	}
	setup, unpinged, err := withPing(ctx, r, setup)
	if err != nil {
		return chat.Reply{}, err
	}
	server, err := r.Store.SetUp(ctx, r.Action, setup)
	if err != nil {
		return chat.Reply{}, err
	}
	if notice = view.Lines(notice, unpinged, refusals); notice == "" && setup != (setups.Setup{}) {
		notice = r.Say("settings.saved")
	}
	// The settings are saved, so a failure to read what follows must not say otherwise.
	if stored, err := r.Store.Library(ctx, r.Action.Server); err == nil {
		library := r.LibraryOf(stored, server)
		notice = view.Sentences(notice, r.LackOfWords(library), r.OnDaysOff(library, library.Words))
	}
	if _, installed := r.Languages.Find(server.Language); !installed {
		notice = view.Sentences(notice, r.Say("language.gone"))
	}
	panel := setupPanel{Server: server}
	panel.champion, _ = r.Store.Champion(ctx, r.Action.Server)
	if resting, _ := r.Store.Resting(ctx, r.Action.Server, calendar.DateOf(server.Recap.Next, server.Zone)-1); resting {
		panel.wakes = (calendar.DateOf(r.Action.At, server.Zone) + 1).At(server.Recap.Hour, server.Zone)
	}
	return r.Show(view.Noticed(notice, drawSetup(r.View, panel))), nil
}

// setupPanel is what a server's settings show.
type setupPanel struct {
	servers.Server
	champion recap.Crown
	// wakes is set while the recap rests, and is when it would come if someone played today.
	wakes time.Time
}

// drawSetup shows admins their server's settings.
func drawSetup(v view.View, panel setupPanel) discord.Message {
	puzzle, schedule, wakes, results := panel.Puzzle, panel.Recap, panel.wakes, panel.Results
	choice := v.Say("setup.puzzle", "Puzzle", v.PuzzleName(puzzle))
	if puzzle == wordle.ServerWords {
		choice = v.Say("setup.server_puzzle")
	}
	status := v.Say("setup.recap_off", "Time", view.ClockTime(schedule.Hour))
	buttons := view.Row(hiddenButton(v))
	off := v.Button(discord.Grey, "button.recap_off", toRecapOff.ID())
	switch {
	case schedule.Paused:
		status = v.Say("setup.recap_paused", "Channel", view.Channel(schedule.Channel))
		buttons = view.Row(v.Button(discord.Blurple, "button.recap_resume", toRecapResume.ID()), off, hiddenButton(v))
	case schedule.Channel != 0 && !wakes.IsZero():
		status = v.Say(
			"setup.recap_resting", "Channel", view.Channel(schedule.Channel), "Time", view.ClockTime(schedule.Hour),
			"When", view.Moment(wakes),
		)
		buttons = append(buttons, off)
	case schedule.Channel != 0:
		status = v.Say(
			"setup.recap_on", "Channel", view.Channel(schedule.Channel), "Time", view.ClockTime(schedule.Hour),
			"When", view.Moment(schedule.Next),
		)
		buttons = append(buttons, off)
	}
	posting := v.Say("setup.results_off")
	switch {
	case results.Paused:
		posting = v.Say("setup.results_paused", "Channel", view.Channel(results.Channel))
	case results.Channel != 0:
		posting = v.Say("setup.results_on", "Channel", view.Channel(results.Channel))
	}
	// These rows are always there, so that nothing slides under a double click. Refresh comes
	// first, since another screen's Back leads here from that place.
	return view.Embedded(discord.Embed{
		Title: v.Say("setup.title"), Color: view.Blurple,
		Description: view.Paragraphs(
			view.Lines(
				v.Say("setup.language", "Language", v.WordLanguage().Name()), choice, ownPuzzle(v, panel),
				v.Say("settings.zone", "Zone", view.ZoneName(panel.Zone)), status, posting, roleLines(v, panel),
			),
			view.Small(v.Say("setup.how")),
		),
	},
		buttons,
		view.Row(
			v.Button(discord.Grey, "button.refresh", toShowSetup.ID()),
			offButton(v, "button.results_off", toResultsOff, results.Channel != 0),
		),
		view.Row(
			offButton(v, "button.ping_off", toPingOff, panel.Ping != 0),
			offButton(v, "button.champion_off", toChampionOff, panel.champion.Role != 0),
		),
	)
}

func ownPuzzle(v view.View, panel setupPanel) string {
	guesses := v.Say("setup.guesses_listed")
	if panel.AnyGuess {
		guesses = v.Say("setup.guesses_any")
	}
	return view.Lines(
		v.Say("setup.days", "Days", writeDays(v, panel.DaysOff.Others())), guesses,
		view.When(
			panel.Puzzle != wordle.ServerWords && (panel.DaysOff != 0 || panel.AnyGuess),
			v.Say("setup.own_not_default"),
		),
	)
}

// offButton is disabled unless its setting is on.
func offButton(v view.View, label string, to route.Plain, on bool) discord.Component {
	button := v.Button(discord.Grey, label, to.ID())
	button.Disabled = !on
	return button
}
