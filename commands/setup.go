package commands

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
	"tilebot/internal/view"
	"tilebot/state"
)

// postBudget leaves a slow post time to be reported, and the rest saved.
const postBudget = 5 * time.Second

func setUp(ctx context.Context, r *request) (_ Reply, err error) {
	var setup state.Setup
	if setup.Puzzle, err = r.puzzle(); err != nil {
		return Reply{}, err
	}
	zone, zoneGiven, err := r.zone()
	if err != nil {
		return Reply{}, err
	}
	setup.Zone, setup.DefaultZone = zone, zoneGiven && zone == ""
	if hour, given := discord.Option[int](r.in, "hour"); given {
		if hour < 0 || hour > 23 {
			return Reply{}, r.mistake("setup.bad_hour")
		}
		setup.Hour = &hour
	}
	if setup, err = r.withOwnPuzzle(setup); err != nil {
		return Reply{}, err
	}
	channel, _ := discord.Option[discord.ID](r.in, "channel")
	results, _ := discord.Option[discord.ID](r.in, "results")
	setup.Channel, setup.Results = uint64(channel), uint64(results)
	code, err := r.language()
	var question *discord.Message
	// The language comes first, so that all that follows is said in it.
	if code != "" {
		question, err = r.changeLanguage(ctx, code, 0, 0)
	}
	switch {
	case err != nil:
		return Reply{}, err
	case question != nil && len(r.in.Data.Options[0].Options) == 1:
		return send(*question).refusing(), nil
	}
	setup, notice := r.withChampion(ctx, setup)
	if _, pings := r.in.Role("ping"); code != "" && setup == (state.Setup{}) && !pings {
		notice = cmp.Or(notice, r.view.Say("settings.saved"))
	}
	reply, err := r.apply(ctx, setup, notice)
	reply.FollowUp = question
	return reply, err
}

// The values of the guesses option.
const (
	listedGuesses = "dictionary"
	anyGuesses    = "any"
)

// withOwnPuzzle adds to setup the options that are about the server's own puzzle.
func (r *request) withOwnPuzzle(setup state.Setup) (state.Setup, error) {
	if typed, given := discord.Option[string](r.in, "days"); given {
		if setup.Days = r.view.ReadDays(typed); setup.Days == 0 {
			return setup, r.mistake("setup.bad_days", "Text", view.Escape(typed))
		}
	}
	if guesses, given := discord.Option[string](r.in, "guesses"); given {
		if guesses != listedGuesses && guesses != anyGuesses {
			return setup, r.badChoice("guesses")
		}
		setup.AnyGuess = new(guesses == anyGuesses)
	}
	return setup, nil
}

func suggestDays(_ context.Context, r *request, typed string) []discord.Choice {
	return r.view.DayChoices(r.view.ReadDays(typed))
}

func turnRecapOff(ctx context.Context, r *request) (Reply, error) {
	return r.apply(ctx, state.Setup{RecapOff: true}, "")
}

func turnResultsOff(ctx context.Context, r *request) (Reply, error) {
	return r.apply(ctx, state.Setup{ResultsOff: true}, "")
}

func resumeRecap(ctx context.Context, r *request) (Reply, error) {
	server, err := r.store.Server(ctx, r.action.Server)
	if err != nil {
		return Reply{}, err
	}
	return r.apply(ctx, state.Setup{Channel: server.Recap.Channel}, "")
}

// apply saves setup, less a channel that will not take a post. refusals is of what it lacks already.
func (r *request) apply(ctx context.Context, setup state.Setup, refusals string) (Reply, error) {
	setup, notice, err := r.withoutRefusedChannels(ctx, setup)
	if err != nil {
		return Reply{}, err
	}
	setup, unpinged, err := r.withPing(ctx, setup)
	if err != nil {
		return Reply{}, err
	}
	server, err := r.store.SetUp(ctx, r.action, setup)
	if err != nil {
		return Reply{}, err
	}
	if notice = view.Lines(notice, unpinged, refusals); notice == "" && setup != (state.Setup{}) {
		notice = r.view.Say("settings.saved")
	}
	// The settings are saved, so a failure to read what follows must not say otherwise.
	if library, err := r.store.Library(ctx, r.action.Server); err == nil {
		shelf := r.shelfOf(library, server)
		notice = view.Sentences(notice, r.view.LackOfWords(shelf), r.view.OnDaysOff(shelf, library.Words))
	}
	if _, installed := r.languages.Find(server.Language); !installed {
		notice = view.Sentences(notice, r.view.Say("language.gone"))
	}
	champion, _ := r.store.Champion(ctx, r.action.Server)
	panel := view.Panel{
		Puzzle: server.Puzzle, Zone: server.Zone, Recap: server.Recap, Results: server.Results, DaysOff: server.DaysOff, AnyGuess: server.AnyGuess,
		Ping: server.Ping, Champion: champion.Role, ChampionBarred: champion.Barred, Stuck: champion.Stuck,
	}
	if resting, _ := r.store.Resting(ctx, r.action.Server, calendar.DateOf(server.Recap.Next, server.Zone)-1); resting {
		panel.Wakes = (calendar.DateOf(r.action.At, server.Zone) + 1).At(server.Recap.Hour, server.Zone)
	}
	return r.show(r.view.Setup(panel, notice)), nil
}

// withoutRefusedChannels returns setup less the channels that the bot cannot use, and says why not.
func (r *request) withoutRefusedChannels(ctx context.Context, setup state.Setup) (_ state.Setup, refusals string, err error) {
	if setup.Channel == 0 && setup.Results == 0 {
		return setup, "", nil
	}
	if owner, err := r.store.Owner(ctx); err != nil || owner != 0 && owner != uint64(r.in.ApplicationID) {
		setup.Channel, setup.Results = 0, 0
		return setup, r.view.Say("setup.other_app"), err
	}
	if setup.Channel != 0 {
		if refusals, err = r.tryChannel(ctx, setup); refusals != "" {
			setup.Channel = 0
		}
	}
	// The day's post follows at once, so a test post would only be a second one.
	if results := discord.ID(setup.Results); results != 0 && !r.in.BotMayPost(results) {
		refusal := r.view.Say("setup.results_refused", "Channel", view.Channel(setup.Results))
		if r.in.LacksBot(results) {
			refusal = r.botMissing()
		}
		setup.Results, refusals = 0, view.Lines(slices.Compact([]string{refusals, refusal})...)
	}
	return setup, refusals, err
}

func (r *request) botMissing() string {
	return r.view.Say("setup.bot_missing", "Link", discord.InviteLink(r.in.ApplicationID))
}

// tryChannel announces the recap in setup's channel, or says why it cannot go there.
func (r *request) tryChannel(ctx context.Context, setup state.Setup) (refusal string, err error) {
	welcome, err := r.welcome(ctx, setup)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, postBudget)
	defer cancel()
	channel := discord.ID(setup.Channel)
	switch err := r.discord.Post(ctx, channel, strconv.FormatUint(r.action.Press, 10), welcome); {
	case discord.Barred(err) && r.in.LacksBot(channel):
		return r.botMissing(), nil
	case discord.Barred(err) && r.in.Data.Resolved.Channels[channel].IsThread():
		return r.view.Say("setup.thread_refused", "Channel", view.Channel(setup.Channel)), nil
	case discord.Barred(err):
		return r.view.Say("setup.channel_refused", "Channel", view.Channel(setup.Channel)), nil
	case err != nil:
		return r.view.Say("setup.post_failed"), nil
	}
	return "", nil
}

// welcome returns the post that announces the recap as setup will leave it.
func (r *request) welcome(ctx context.Context, setup state.Setup) (discord.Message, error) {
	server, err := r.store.Server(ctx, r.action.Server)
	if err == nil && setup.Zone != "" {
		server.Zone, err = calendar.LoadZone(setup.Zone)
	}
	if err != nil {
		return discord.Message{}, err
	}
	if setup.DefaultZone {
		server.Zone = r.store.DefaultZone()
	}
	if setup.Hour != nil {
		server.Recap.Hour = *setup.Hour
	}
	return r.public.RecapWelcome(server.Recap.Hour, server.Zone), nil
}
