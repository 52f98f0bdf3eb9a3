package setup

import (
	"cmp"
	"context"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/game/ids"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/setups"
)

const listedGuess, anyGuess = "dictionary", "any"

// A new setting is an option here, a field that askedSetup fills, and a line and a menu of a [page].
var (
	puzzleOption   = chat.PuzzleOption("option.default_puzzle")
	recapOption    = channelOption("channel", "option.channel")
	hourOption     = chat.Number("hour", "option.hour", 0, 23)
	resultsOption  = channelOption("results", "option.results")
	pingOption     = chat.OptionOf(discord.RoleOption, "ping", "option.ping")
	championOption = chat.OptionOf(discord.RoleOption, "champion", "option.champion")
	languageOption = chat.LanguageOption("option.server_language")
	guessesOption  = chat.Choose(
		"guesses", "option.guesses", chat.Named(listedGuess, "choice.listed_guesses"),
		chat.Named(anyGuess, "choice.any_guesses"),
	)
	settingOptions = []chat.Option{
		puzzleOption, chat.ZoneOption("option.server_zone"), recapOption, hourOption, resultsOption, pingOption,
		championOption, chat.Suggested("days", "option.days", suggestDays), guessesOption, languageOption,
	}
)

// emptied reports whether the last pick has been taken out of an option's menu.
func emptied(r *chat.Request, o chat.Option) bool {
	id, given := discord.Option[discord.ID](r.In, o.Name)
	return given && id == 0
}

// askedSetup returns what the options ask for, less the language and any role that they name.
func askedSetup(r *chat.Request) (setups.Setup, error) {
	zone, zoneGiven, err := r.Zone()
	channel, _ := discord.Option[discord.ID](r.In, "channel")
	results, _ := discord.Option[discord.ID](r.In, "results")
	setup := setups.Setup{
		Puzzle: r.Puzzle(), Zone: zone, DefaultZone: zoneGiven && zone == "",
		Channel: ids.Channel(channel), Results: ids.Channel(results),
		RecapOff: emptied(r, recapOption), ResultsOff: emptied(r, resultsOption), PingOff: emptied(r, pingOption),
		ChampionOff: emptied(r, championOption),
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

func (draw page) setUp(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	setup, err := askedSetup(r)
	if err != nil {
		return chat.Reply{}, err
	}
	var question *discord.Message
	var told string
	// The language comes first, so that all that follows is said in it.
	if code := language.Code(r.Option("language")); code != "" {
		question, told, err = changeLanguage(ctx, r, languageAnswer{Language: code})
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case question != nil && r.OptionsGiven() == 1:
		return r.Show(*question).Refusing(), nil
	}
	reply, err := draw.apply(ctx, r, setup, told)
	reply.FollowUp = question
	return reply, err
}

// applying returns the handler of a button that always makes the same change.
func (draw page) applying(setup setups.Setup) chat.Handler {
	return func(ctx context.Context, r *chat.Request) (chat.Reply, error) { return draw.apply(ctx, r, setup, "") }
}

// apply saves setup, less the channels and roles that cannot serve. newLanguage tells of a change of that, if any.
func (draw page) apply(
	ctx context.Context, r *chat.Request, setup setups.Setup, newLanguage string,
) (chat.Reply, error) {
	server, err := r.Store.Server(ctx, r.Action.Server)
	if err != nil {
		return chat.Reply{}, err
	}
	notice, err := dropRefusedChannels(ctx, r, &setup, server)
	if err != nil {
		return chat.Reply{}, err
	}
	notice = view.Lines(notice, takePing(ctx, r, &setup, server), takeChampion(ctx, r, &setup), newLanguage)
	if server, err = r.Store.SetUp(ctx, r.Action, setup); err != nil {
		return chat.Reply{}, err
	}
	notice = cmp.Or(notice, view.When(setup != setups.Setup{}, r.Say("settings.saved")))
	ownWord := server.DaysOff != 0 || server.AnyGuess || setup.Days != 0 || setup.AnyGuess != nil
	// The settings are saved, so a failure to read what follows must not say otherwise.
	if stored, err := r.Store.Library(ctx, r.Action.Server); err == nil {
		library, hasWords := r.LibraryOf(stored, server), len(stored.Words) > 0
		ownWord = ownWord || hasWords
		newGuesses := newLanguage != "" && hasWords && !server.AnyGuess
		notice = view.Sentences(
			notice, view.When(newGuesses, r.Say("language.guesses", "Language", r.Words.Name())),
			r.LackOfWords(library), r.OnDaysOff(library, library.Words),
		)
	}
	if _, installed := r.Languages.Find(server.Language); !installed {
		notice = view.Sentences(notice, r.Say("language.gone"))
	}
	return draw.show(ctx, panel{Request: r, server: server, ownWord: ownWord}, notice), nil
}
