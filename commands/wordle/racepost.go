package wordle

import (
	"slices"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/together"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
)

// squaresPerEmbed keeps each text under the 100 emoji at which some clients stop drawing them.
const squaresPerEmbed = 80

func raceTitle(v view.View, race wordle.Race) string {
	return v.WithGame(v.Say("race.title"), race.Word())
}

// DrawRace draws a race's public post as it looks at now. Until the end it shows no letter.
func DrawRace(v view.View, race wordle.Race, now time.Time) discord.Message {
	// A race that has been run shows its end for as long as it is stored, however late the bot comes to that.
	if race.Expired(now) && !race.Started() {
		return view.Post(v.Say("race.expired"), v.Onward(""))
	}
	embed := discord.Embed{Title: raceTitle(v, race), Color: view.Amber}
	if !race.Started() {
		embed.Description = lobby(v, race)
		return view.PublicEmbed(embed, view.Row(
			v.Button(discord.Blurple, "button.join", toJoinRace.ID(race.ID)),
			v.Button(discord.Green, "button.start", toStartRace.ID(race.ID)),
		))
	}
	pen, racers := v.SharedPen(race.Needs, race.Game(0)), race.Results()
	embed.Description = view.Lines(
		v.Say("race.go"), v.Say("race.deadline", "When", view.Countdown(race.Deadline)),
		view.When(race.Post == 0, view.Small(v.Say("race.refresh"))),
	)
	buttons := view.Row(
		v.Button(discord.Blurple, "button.play", toOpenRaceBoard.ID(race.ID)),
		v.Button(discord.Grey, "button.refresh", toRefreshRace.ID(race.ID)),
	)
	if race.Over(now) {
		outcome := race.Outcome()
		podium := slices.DeleteFunc(slices.Clone(outcome.Results), func(r together.Result) bool {
			return r.Rank > 3 || !race.Game(r.Seat).Won()
		})
		if embed.Color = view.Grey; len(podium) > 0 {
			embed.Color = view.Green
		}
		embed.Description = view.Paragraphs(
			view.Lines(v.Say("race.word", "Word", v.Answer(race.Word())), definition(v, race.Answer, pen)),
			view.Lines(medalLines(v, race, podium, pen), v.AloneNote(race.SharedGame, outcome)),
		)
		buttons = v.Onward(player.ByRaces, v.Button(discord.Blurple, "button.rematch", toRematch.ID(race.ID)))
		// Those who made no guess have no result, and come last.
		idle := slices.DeleteFunc(racers, func(r together.Result) bool { return race.Game(r.Seat).Started() })
		racers = slices.Concat(outcome.Results[len(podium):], idle)
	}
	message := view.PublicEmbed(embed, buttons)
	for i, some := range slices.Collect(slices.Chunk(racers, squaresPerEmbed/race.Game(0).Length())) {
		if i > 0 {
			message.Embeds = append(message.Embeds, discord.Embed{Color: embed.Color})
		}
		lines := view.Each(some, func(r together.Result) string { return racerLine(v, race, r.Seat, pen, now) })
		message.Embeds[i].Description = view.Paragraphs(message.Embeds[i].Description, view.Lines(lines...))
	}
	return message
}

func lobby(v view.View, race wordle.Race) string {
	names := view.Each(race.Members, func(m together.Member) string { return v.Person(m.Name) })
	return view.Paragraphs(
		v.Say("race.lobby", "Host", v.Person(race.Host().Name)),
		view.Lines(
			"**"+v.Say("race.field", "Racers", v.Number(len(names)), "Most", v.Number(wordle.MostRacers))+"**",
			v.Fit(names, len(names), 3000),
		),
		view.Small(v.Say("race.rules")),
	)
}

func medalLines(v view.View, race wordle.Race, podium []together.Result, pen view.Pen) string {
	if len(podium) == 0 {
		return v.Say("race.nobody")
	}
	return v.FitLines(view.Each(podium, func(r together.Result) string {
		guesses, took := v.Count("unit.guesses", race.Game(r.Seat).Score()), raceTime(v, race, r.Seat)
		return pen.Decorate(view.Medals[r.Rank-1], v.RankLine(r.Rank, r.Name, view.Dotted(guesses, took)))
	}), 1000)
}

// raceTime writes a winner's time, with as many decimals as tell it from those that it is ranked against.
func raceTime(v view.View, race wordle.Race, seat int) string {
	took, decimals, unit := race.Progress[seat].Took, 0, time.Second
	for rival, other := range race.Progress {
		ranked := race.Game(rival).Won() && race.Game(rival).Score() == race.Game(seat).Score()
		for ranked && other.Took != took && (other.Took-took).Abs() < unit && unit > time.Millisecond {
			decimals, unit = decimals+1, unit/10
		}
	}
	if decimals == 0 {
		return v.Duration(took)
	}
	return v.Say("unit.seconds", "Seconds", v.Language.Decimal(took.Round(unit).Seconds(), decimals))
}

// racerLine is one racer's line: their latest row, without its letters.
func racerLine(v view.View, race wordle.Race, seat int, pen view.Pen, now time.Time) string {
	game, name := race.Game(seat), v.Brief(race.Members[seat].Name)
	latest := make([]wordle.Mark, game.Length())
	if game.Started() {
		latest = game.Rows()[len(game.Guesses)-1]
	}
	used := view.Score(len(game.Guesses))
	if game.Over() {
		used = view.Score(game.Score())
	}
	switch {
	case race.Over(now) && !game.Started():
	case race.Over(now) && !game.Over():
		return view.Sentences(view.When(!pen.Text, pen.Squares(latest)), v.Say("race.lane_late", "Name", name))
	case !pen.Text:
		return view.Sentences(pen.Squares(latest), used, name)
	case game.Won():
		return v.Count("race.lane_won", game.Score(), "Name", name)
	case game.Over():
		return v.Say("race.lane_lost", "Name", name)
	case game.Started():
		return v.Say("race.lane", "Name", name, "Number", v.Number(len(game.Guesses)), "Row", pen.Tally(latest))
	}
	return v.Say("race.lane_empty", "Name", name)
}

// DrawRaceBoard draws a racer's private board as it looks at now, with notice above it.
func DrawRaceBoard(
	v view.View, race wordle.Race, seat int, setting player.Tiles, now time.Time, notice string,
) discord.Message {
	game := race.Game(seat)
	pen := v.ForGame(game).PenFor(setting)
	embed := discord.Embed{Title: raceTitle(v, race), Color: view.Amber}
	if !game.Over() && !race.Over(now) {
		embed.Description = view.Paragraphs(
			view.Lines(
				v.Count("board.left", game.Left()), v.Say("race.deadline", "When", view.Countdown(race.Deadline)),
			),
			pen.Grid(game), pen.Keyboard(game),
		)
		return view.Noticed(notice, view.Embedded(embed, view.Row(guessButton(v, toAskRaceGuess, race.Ref, game))))
	}
	verdict, standings := v.Say("race.out"), v.Say("race.standings")
	switch {
	case game.Won():
		took := v.Duration(race.Progress[seat].Took)
		verdict = pen.Decorate("🎉", v.Count("race.won", game.Score(), "Word", v.Answer(game), "Time", took))
	case race.Over(now):
		verdict = view.Sentences(
			view.When(!game.Over(), v.Say("race.time_up")), v.Say("race.word", "Word", v.Answer(game)),
		)
	}
	if race.Post == 0 {
		standings = v.Say("race.standings_refresh")
	}
	embed.Color = endColour(game)
	embed.Description = pen.InReadingOrder(pen.Grid(game), view.Lines(
		verdict, view.When(game.Won() || race.Over(now), definition(v, game.Answer, pen)), standings,
	))
	return view.Noticed(notice, view.Embedded(embed, v.Onward(player.ByRaces)))
}
