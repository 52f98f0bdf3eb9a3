package commands_test

import (
	"fmt"
	"strings"

	"tilebot/internal/discord"
	"tilebot/internal/game/recap"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state/core"
)

// undrawn are the routes that no message has a control for.
var undrawn = []control.Route{control.Guess, control.CoopGuess, control.RaceGuess, control.SetChallenge, control.Find, control.Add, control.Respell, control.SetDate, control.SetMeaning, control.SetHint}

var adminOpenings = map[string]opening{
	"a server with roles": func(s *rig.Server) discord.Message {
		s.SetRole("ping", discord.Role{ID: 7, Mentionable: true})
		return s.SetRole("champion", discord.Role{ID: 8})
	},
	"a setup with everything on": func(s *rig.Server) discord.Message {
		s.ImportWords("comet")
		s.SetRole("ping", discord.Role{ID: 7, Mentionable: true})
		s.SetResults(6, rig.MayPost)
		return s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
	},
	"many hidden members": func(s *rig.Server) (list discord.Message) {
		for member := range 11 {
			list = s.Say(rig.Admin, "wordle-admin hide", fmt.Sprintf(`member="%d"`, 10+member))
		}
		return list
	},
	"a short library": func(s *rig.Server) discord.Message {
		return s.Say(rig.Admin, "wordle-admin add", `words="apple berry"`)
	},
	"a long library": func(s *rig.Server) discord.Message {
		return s.Say(rig.Admin, "wordle-admin add", fmt.Sprintf("words=%q", strings.Join(language.English().Answers(5)[:40], " ")))
	},
	"a question about a library that has changed": func(s *rig.Server) discord.Message {
		question := s.Click(rig.Admin, s.Say(rig.Admin, "wordle-admin add", `words="apple"`), "Clear")
		s.Say(rig.Admin, "wordle-admin add", `words="berry"`)
		return question
	},
	"an import": func(s *rig.Server) discord.Message { return previewOver(s, "apple") },
	"an import into a library that has changed": func(s *rig.Server) discord.Message {
		preview := previewOver(s, "apple")
		s.Say(rig.Admin, "wordle-admin add", `words="berry"`)
		return preview
	},
	"a board with a hint": func(s *rig.Server) discord.Message {
		s.ImportWords("word,hint\ncomet,It has a tail")
		return s.Say(rig.Admin, "wordle play", `puzzle="server"`)
	},
	"a new deck": func(s *rig.Server) discord.Message { return s.PreviewDeck("Sums", rig.Sums(8)) },
	"a deck that replaces one which has changed": func(s *rig.Server) discord.Message {
		s.ImportDeck("Sums", rig.Sums(6))
		preview := s.PreviewDeck("Sums", rig.Sums(8))
		s.ReplaceDeckBehindTheScenes("Sums")
		return preview
	},
	"a language that would spoil a library that has changed": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle-admin add", `words="apple"`)
		question := s.Say(rig.Admin, "wordle-admin setup", `language="ru"`)
		s.Say(rig.Admin, "wordle-admin add", `words="berry"`)
		return question
	},
	"a language that would spoil the library": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle-admin add", `words="apple"`)
		return s.Say(rig.Admin, "wordle-admin setup", `language="ru"`)
	},
	"a paused recap": func(s *rig.Server) discord.Message {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		rig.Settle(s, s.Store.DailyRecaps(), &recap.Recap{Server: rig.Guild, Channel: 5}, core.Barred)
		return s.SetResults(6, rig.MayPost)
	},
}

func previewOver(s *rig.Server, word string) discord.Message {
	s.Say(rig.Admin, "wordle-admin add", fmt.Sprintf("words=%q", word))
	s.Upload = "crane\nplum\n"
	return s.Say(rig.Admin, "wordle-admin import", `file="7"`)
}
