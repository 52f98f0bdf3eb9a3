package commands_test

import (
	"strings"
	"testing"
	"time"

	"tilebot/commands"
	"tilebot/internal/discord"
	"tilebot/internal/testkit/rig"
)

func TestAnAbandonedGameIsToldOfOnceAndInPrivate(t *testing.T) {
	for path, where := range map[string]func(commands.Reply) discord.Message{
		"wordle play":        func(r commands.Reply) discord.Message { return r.Message },
		"wordle stats":       func(r commands.Reply) discord.Message { return r.Message },
		"wordle leaderboard": func(r commands.Reply) discord.Message { return *r.FollowUp },
	} {
		t.Run(path, func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				s.Win(rig.Ann)
				rig.SleepUntil(11, 12)
				s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
				word := strings.ToUpper(s.Today(rig.Ann).Answer)
				rig.SleepUntil(14, 12)
				// This counts the loss, and has no place to tell of it.
				s.Say(rig.Ann, "memory play")
				visit := rig.Command(rig.Ann, path)
				for range 2 {
					news := where(s.Do(visit))
					if s.WantText(news, "Wordle #162", "**"+word+"**", "streak of 1 day"); !news.Private {
						t.Error("the word is told in public")
					}
				}
				s.WantNoText(s.Say(rig.Ann, "wordle play"), word)
			})
		})
	}
}

func TestBothHalvesOfADoubleClickGiveTheNews(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		help := s.Say(rig.Ann, "wordle help")
		s.Want(rig.ToPlayer, rig.Guess(rig.Ann, rig.NeverAnAnswer))
		rig.SleepUntil(11, 12)
		for range 2 {
			s.WantText(s.Click(rig.Ann, help, "Play"), "counts as a loss")
		}
		time.Sleep(time.Minute)
		s.WantNoText(s.Click(rig.Ann, help, "Play"), "counts as a loss")
	})
}
