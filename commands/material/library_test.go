package material_test

import (
	"fmt"
	"strings"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

// withWordInPlay sets COMET for the 10th, which a member opens, and returns the word's panel.
func withWordInPlay(s *rig.Server) discord.Message {
	panel := s.Say(rig.Admin, "wordle-admin add", `words="comet"`)
	s.Fill(rig.Admin, s.Pick(rig.Admin, panel, "COMET"), "Set date", "2026-06-10")
	s.Say(rig.Ann, "wordle play", `puzzle="server"`)
	return s.Pick(rig.Admin, panel, "COMET")
}

func entry(s *rig.Server, word string) wordle.Entry {
	library, err := s.Store.Library(s.T.Context(), rig.Guild)
	s.Must(err)
	entry, _ := library.Words.Find(word)
	return entry
}

func TestAnEditOfTheWordInPlaySaysWhatItDoes(t *testing.T) {
	const stays = "stays that day's answer"
	for name, test := range map[string]func(*rig.Server, discord.Message){
		"a new date": func(s *rig.Server, word discord.Message) {
			s.WantText(s.Fill(rig.Admin, word, "Set date", "2026-06-11"), "answer twice")
			if date := entry(s, "comet").Date.String(); date != "2026-06-10" {
				s.T.Errorf("the word has moved to %s", date)
			}
		},
		"no date": func(s *rig.Server, word discord.Message) { s.WantText(s.Fill(rig.Admin, word, "Set date", ""), stays) },
		"a new spelling": func(s *rig.Server, word discord.Message) {
			panel := s.Fill(rig.Admin, word, "Edit", "comets")
			s.WantText(panel, "**COMET** is already in play")
			s.WantNoText(s.Pick(rig.Admin, panel, "COMETS"), "10 Jun")
		},
		"removal while the west still plays": func(s *rig.Server, word discord.Message) {
			rig.SleepUntil(11, 12)
			s.WantText(s.Click(rig.Admin, word, "Remove"), stays)
		},
		"removal once it is over": func(s *rig.Server, word discord.Message) {
			rig.SleepUntil(11, 13)
			s.WantNoText(s.Click(rig.Admin, word, "Remove"), stays)
		},
		"removing it and putting it back": func(s *rig.Server, word discord.Message) {
			s.Click(rig.Admin, word, "Remove")
			if s.Say(rig.Admin, "wordle-admin add", `words="comet orbit"`); !entry(s, "comet").Used {
				s.T.Error("the word can be drawn again")
			}
		},
		"a file without it": func(s *rig.Server, _ discord.Message) {
			s.Upload = "orbit,2026-06-10\n"
			preview := s.Say(rig.Admin, "wordle-admin import", `file="7"`)
			panel := s.Click(rig.Admin, preview, "Replace all")
			s.WantText(preview, stays)
			s.WantText(panel, stays, "too late")
			s.WantNoText(panel, "COMET")
			s.WantText(s.Pick(rig.Admin, panel, "ORBIT"), "already had another word")
		},
		"a file that moves it": func(s *rig.Server, _ discord.Message) {
			s.Upload = "comet,2026-06-12\n"
			s.WantText(s.Say(rig.Admin, "wordle-admin import", `file="7"`), "answer twice", "||COMET, 12 Jun 2026||")
		},
	} {
		t.Run(name, func(t *testing.T) { rig.InServer(t, func(_ *testing.T, s *rig.Server) { test(s, withWordInPlay(s)) }) })
	}
}

func TestAnAdminIsWarnedWhenTheDefaultPuzzleRunsOut(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		panel := s.Say(rig.Admin, "wordle-admin add", `words="comet"`)
		s.WantNoText(s.Click(rig.Admin, panel, "Clear"), "default")
		s.WantNoText(s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`), "no word")
		s.WantText(s.Click(rig.Admin, panel, "Clear"), "default puzzle")
		s.WantText(s.Fill(rig.Admin, s.Pick(rig.Admin, panel, "COMET"), "Set date", "2026-07-01"), "no word for 10 Jun")
		s.WantText(s.Fill(rig.Admin, s.Pick(rig.Admin, panel, "COMET"), "Set date", "2026-06-10"), "no word for 11 Jun")
		s.Upload = "orbit,2026-07-01\n"
		s.WantText(s.Say(rig.Admin, "wordle-admin import", `file="7"`), "would have no word for 10 Jun")
		s.WantText(s.Click(rig.Admin, s.Pick(rig.Admin, panel, "COMET"), "Remove"), "library is empty")
	})
}

func TestThePanelFindsPartsOfWordsAndFollowsAnEdit(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		panel := s.Say(rig.Admin, "wordle-admin add", fmt.Sprintf("words=%q", strings.Join(language.English().Answers(5)[:40], " ")+" zebra zesty"))
		s.WantText(s.Fill(rig.Admin, panel, "Find", "EBR"), "Word library · ZEBRA")
		word := s.Pick(rig.Admin, s.Fill(rig.Admin, panel, "Find", "ze"), "ZESTY")
		s.WantText(s.Click(rig.Admin, word, "Back"), "`ZESTY`")
		s.WantText(s.Fill(rig.Admin, word, "Set date", "2026-07-01"), "`ZESTY` · 1 Jul")
		s.WantText(s.Fill(rig.Admin, s.Fill(rig.Admin, panel, "Find", "zebra"), "Edit", "aaaaa"), "`AAAAA`")
		added := s.Fill(rig.Admin, panel, "Add words", "zzzzz")
		if s.WantText(added, "`ZZZZZ`"); !strings.Contains(added.Embeds[len(added.Embeds)-1].Description, "Added") || added.Content != "" {
			t.Errorf("the notice is not beside the buttons: %+v", added)
		}
	})
}

func TestAWordThatIsPutBackCanBeRemovedAgainByTheSameButton(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		word := s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin add", `words="comet"`), "COMET")
		s.Click(rig.Admin, word, "Remove")
		other := rig.Command(rig.Bob, "wordle-admin add", `words="comet"`)
		other.Member.Permissions = discord.ManageServer
		s.Do(other)
		s.Click(rig.Admin, word, "Remove")
		s.WantLibrary()
	})
}

func TestOnlyAdminsChangeTheLibraryAndNeverUnseen(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Want(rig.Refusal, rig.Command(rig.Ann, "wordle-admin add", `words="zebra"`))
		panel := s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin add", `words="crane"`)).Message
		question := s.Want(rig.Redrawn, rig.Press(rig.Admin, s.Button(panel, control.AskClear))).Message
		s.Want(rig.Refusal, rig.Press(rig.Ann, s.Button(question, control.Clear)))
		s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin add", `words="apple"`))
		question = s.Want(rig.RefusedRedraw, rig.Press(rig.Admin, s.Button(question, control.Clear))).Message
		s.WantLibrary("apple", "crane")
		s.Want(rig.Redrawn, rig.Press(rig.Admin, s.Button(question, control.Clear)))
		s.WantLibrary()
	})
}
