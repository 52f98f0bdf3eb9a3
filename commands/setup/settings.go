package setup

import (
	"cmp"
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/chat/route"
	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/game/ids"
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
	notice := takeChampion(ctx, r, &setup)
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
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	notice, err := dropRefusedChannels(ctx, r, &setup, server)
	if err != nil {
		return chat.Reply{}, err
	}
	notice = view.Lines(notice, takePing(ctx, r, &setup, server), refusals)
	if server, err = r.Store.SetUp(ctx, r.Action, setup); err != nil {
		return chat.Reply{}, err
	}
	if notice == "" && setup != (setups.Setup{}) {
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
	return r.Show(view.Noticed(notice, drawSetup(ctx, r, server))), nil
}

// drawSetup shows admins their server's settings.
func drawSetup(ctx context.Context, r *chat.Request, server servers.Server) discord.Message {
	champion, _ := r.Store.Champion(ctx, r.Action.Server)
	puzzle := r.Say("setup.puzzle", "Puzzle", r.PuzzleName(server.Puzzle))
	if server.Puzzle == wordle.ServerWords {
		puzzle = r.Say("setup.server_puzzle")
	}
	guesses := r.Say("setup.guesses_listed")
	if server.AnyGuess {
		guesses = r.Say("setup.guesses_any")
	}
	idle := server.Puzzle != wordle.ServerWords && (server.DaysOff != 0 || server.AnyGuess)
	results := r.Say("setup.results_off")
	switch channel := view.Channel(server.Results.Channel); {
	case server.Results.Paused:
		results = r.Say("setup.results_paused", "Channel", channel)
	case server.Results.Channel != 0:
		results = r.Say("setup.results_on", "Channel", channel)
	}
	recap, buttons := recapStatus(ctx, r, server)
	settings := view.Lines(
		r.Say("setup.language", "Language", r.Words.Name()), puzzle,
		r.Say("setup.days", "Days", writeDays(r.View, server.DaysOff.Others())), guesses,
		view.When(idle, r.Say("setup.own_not_default")),
		r.Say("settings.zone", "Zone", view.ZoneName(server.Zone)), recap, results, roleLines(r.View, server, champion),
	)
	// These rows are always there, so that nothing slides under a double click. Refresh comes
	// first, since another screen's Back leads here from that place.
	return view.Embedded(discord.Embed{
		Title: r.Say("setup.title"), Color: view.Blurple,
		Description: view.Paragraphs(settings, view.Small(r.Say("setup.how"))),
	}, buttons, view.Row(
		r.Button(discord.Grey, "button.refresh", toShowSetup.ID()),
		offButton(r.View, "button.results_off", toResultsOff, server.Results.Channel != 0),
	), view.Row(
		offButton(r.View, "button.ping_off", toPingOff, server.Ping != 0),
		offButton(r.View, "button.champion_off", toChampionOff, champion.Role != 0),
	))
}

// recapStatus returns the recap's line, and the row that has its buttons.
func recapStatus(ctx context.Context, r *chat.Request, server servers.Server) (string, []discord.Component) {
	schedule, zone := server.Recap, server.Zone
	channel, hour := view.Channel(schedule.Channel), view.ClockTime(schedule.Hour)
	hidden, off := hiddenButton(r.View), r.Button(discord.Grey, "button.recap_off", toRecapOff.ID())
	switch {
	case schedule.Paused:
		resume := r.Button(discord.Blurple, "button.recap_resume", toRecapResume.ID())
		return r.Say("setup.recap_paused", "Channel", channel), view.Row(resume, off, hidden)
	case schedule.Channel == 0:
		return r.Say("setup.recap_off", "Time", hour), view.Row(hidden)
	}
	status := r.Say("setup.recap_on", "Channel", channel, "Time", hour, "When", view.Moment(schedule.Next))
	if resting, _ := r.Store.Resting(ctx, r.Action.Server, calendar.DateOf(schedule.Next, zone)-1); resting {
		// This is when it would come if someone played today.
		wakes := (calendar.DateOf(r.Action.At, zone) + 1).At(schedule.Hour, zone)
		status = r.Say("setup.recap_resting", "Channel", channel, "Time", hour, "When", view.Moment(wakes))
	}
	return status, view.Row(hidden, off)
}

// offButton is disabled unless its setting is on.
func offButton(v view.View, label string, to route.Plain, on bool) discord.Component {
	button := v.Button(discord.Grey, label, to.ID())
	button.Disabled = !on
	return button
}
