package setup

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/view"
	"tilebot/state"
	"tilebot/state/posts"
)

// recapRoom is about how many code points of names a puzzle's part of a recap has, so that it
// fits a phone however many played.
const recapRoom = 420

// DrawRecap draws a server's daily recap. It is given no word to show.
func DrawRecap(v view.View, report recap.Recap) discord.Message {
	message := bySection(v, report, v.Say("recap.yesterday"), func(section recap.Section) string {
		streaks := v.Fit(view.Each(section.Streaks, func(s recap.Streak) string {
			return v.Person(s.Name) + " (" + v.Number(s.Days) + ")"
		}), len(section.Streaks), recapRoom)
		players, average := recap.Turnout(section.Groups)
		dayOff := noWord(v, section.Puzzle, report.DayOff)
		if players == 0 {
			return view.Sentences(v.Say("recap.nobody"), cmp.Or(dayOff, v.Say("recap.waiting")))
		}
		return view.Paragraphs(v.ByScore(section.Groups, recapRoom), view.Lines(
			v.Count("recap.turnout", players, "Average", v.Language.Decimal(average, 1)),
			view.When(streaks != "", "🔥 "+v.Say("recap.streaks", "Players", streaks)),
			view.When(section.ServerStreak > 0, v.Count("recap.server_streak", section.ServerStreak)),
		), dayOff)
	})
	if podium := report.Podium; len(podium.Places) > 0 {
		title := v.Say("recap.podium", "Month", v.Month(podium.Month.Last()))
		if len(report.Sections) > 0 && podium.Puzzle != report.Sections[0].Puzzle {
			title = view.Dotted(title, v.PuzzleName(podium.Puzzle))
		}
		message.Embeds = append(message.Embeds, discord.Embed{
			Title: title, Color: view.Amber,
			Description: view.Lines(view.Each(podium.Places, func(place recap.Place) string {
				return view.Medals[place.Rank-1] + " " + v.RankLine(
					place.Rank, place.Name, v.Count("unit.points", place.Points),
				)
			})...),
			Footer: discord.Footer{Text: view.When(podium.Early, v.Say("recap.podium_early"))},
		})
	}
	if report.Ping != 0 {
		message.Content, message.PingRole = view.Role(report.Ping), discord.ID(report.Ping)
	}
	return message
}

func resultsPost(
	ctx context.Context, s *state.Store, v view.View, edit *posts.Edit, now time.Time,
) (*discord.Message, error) {
	results, err := s.ResultsFor(ctx, edit.Post, now)
	if err != nil || results == nil {
		return nil, err
	}
	return new(drawResults(v, *results)), nil
}

// drawResults draws a server's post of one date's results so far.
func drawResults(v view.View, report recap.Recap) discord.Message {
	// All embeds of a message share 6,000 code points.
	room := 3000 / len(report.Sections)
	return bySection(v, report, v.Day(report.Date), func(section recap.Section) string {
		finished, _ := recap.Turnout(section.Groups)
		if finished == 0 {
			return cmp.Or(noWord(v, section.Puzzle, report.DayOff), v.Say("results.nobody"))
		}
		return view.Paragraphs(v.Count("results.finished", finished), v.ByScore(section.Groups, room))
	})
}

// noWord says when a puzzle's next word comes, unless it has one today.
func noWord(v view.View, puzzle wordle.Puzzle, dayOff *recap.DayOff) string {
	if puzzle != wordle.ServerWords || dayOff == nil {
		return ""
	}
	next := v.Say("recap.next_word", "When", view.Moment(dayOff.Next))
	return view.Sentences(v.Say("recap.no_word"), view.When(!dayOff.Next.IsZero(), next))
}

// bySection draws an embed and a Play button for each puzzle, and the way home.
func bySection(v view.View, report recap.Recap, day string, describe func(recap.Section) string) discord.Message {
	var message discord.Message
	buttons := view.Row(v.PlayButton(report.Sections[0].Puzzle))
	for i, section := range report.Sections {
		message.Embeds = append(message.Embeds, discord.Embed{
			Title: view.Dotted(v.DailyName(section.Puzzle, report.Date, 0), day), Color: view.Green,
			Description: describe(section),
		})
		if i > 0 {
			buttons = append(buttons, v.NamedPlayButton(section.Puzzle))
		}
	}
	message.Rows = append(message.Rows, append(buttons, v.HomeButton()))
	return message
}
