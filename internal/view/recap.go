package view

import (
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
)

// results lists players by score, with a crown for the best if they won, in
// about room code points.
func (v View) results(groups []recap.Group, room int) string {
	return lines(each(groups, func(group recap.Group) string {
		crown := when(group.Score == groups[0].Score && group.Score != wordle.Lost, "👑 ")
		return crown + "**" + score(group.Score) + "** " + v.fit(each(group.Names, v.person), group.Count, room/len(groups))
	})...)
}

// recapRoom is about how many code points of names a puzzle's part of a recap has, so that it
// fits a phone however many played.
const recapRoom = 420

// Recap draws a server's daily recap. It is given no word to show.
func (v View) Recap(report recap.Recap) discord.Message {
	message := v.bySection(report, v.Say("recap.yesterday"), func(section recap.Section, _ int) string {
		streaks := each(section.Streaks, func(s recap.Streak) string { return v.person(s.Name) + " (" + v.number(s.Days) + ")" })
		players, average := recap.Turnout(section.Groups)
		if players == 0 {
			return v.Say("recap.nobody")
		}
		return paragraphs(
			v.results(section.Groups, recapRoom),
			lines(
				v.Count("recap.turnout", players, "Average", v.Language.Decimal(average, 1)),
				when(len(streaks) > 0, "🔥 "+v.Say("recap.streaks", "Players", v.fit(streaks, len(streaks), recapRoom))),
				when(section.ServerStreak > 0, v.Count("recap.server_streak", section.ServerStreak)),
			),
		)
	})
	if podium := report.Podium; len(podium.Places) > 0 {
		title := v.Say("recap.podium", "Month", v.month(podium.Month.Last()))
		if len(report.Sections) > 0 && podium.Puzzle != report.Sections[0].Puzzle {
			title = dotted(title, v.PuzzleName(podium.Puzzle))
		}
		message.Embeds = append(message.Embeds, discord.Embed{
			Title: title, Color: edgeAmber,
			Description: lines(each(podium.Places, func(place recap.Place) string {
				return medals[place.Rank-1] + " " + v.rankLine(place.Rank, place.Name, v.Count("unit.points", place.Points))
			})...),
			Footer: discord.Footer{Text: when(podium.Early, v.Say("recap.podium_early"))},
		})
	}
	if report.Ping != 0 {
		message.Content, message.PingRole = Role(report.Ping), discord.ID(report.Ping)
	}
	return message
}

// Results draws a server's post of one date's results so far.
func (v View) Results(report recap.Recap) discord.Message {
	return v.bySection(report, v.Day(report.Date), func(section recap.Section, room int) string {
		finished, _ := recap.Turnout(section.Groups)
		if finished == 0 {
			return v.Say("results.nobody")
		}
		return paragraphs(v.Count("results.finished", finished), v.results(section.Groups, room))
	})
}

// bySection draws an embed and a Play button for each puzzle. describe fills about room code points.
func (v View) bySection(report recap.Recap, day string, describe func(section recap.Section, room int) string) discord.Message {
	// All embeds of a message share 6,000 code points.
	room := 3000 / len(report.Sections)
	var message discord.Message
	buttons := row(v.playButton(report.Sections[0].Puzzle))
	for i, section := range report.Sections {
		message.Embeds = append(message.Embeds, discord.Embed{
			Title: dotted(v.dailyName(section.Puzzle, report.Date, 0), day), Color: edgeGreen, Description: describe(section, room),
		})
		if i > 0 {
			buttons = append(buttons, v.namedPlayButton(section.Puzzle))
		}
	}
	message.Rows = append(message.Rows, buttons)
	return message
}

// RecapWelcome is posted in a channel when the recap is set to go there.
func (v View) RecapWelcome(hour int, zone *time.Location) discord.Message {
	return discord.Message{
		Embeds: []discord.Embed{{
			Title: v.Say("recap.welcome_title"), Color: edgeGreen,
			Description: v.Say("recap.welcome", "Time", clockTime(hour), "Zone", zoneName(zone)),
		}},
		Rows: [][]discord.Component{row(v.playButton(""))},
	}
}
