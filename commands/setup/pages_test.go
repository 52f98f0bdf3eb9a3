package setup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/recap"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
	"tilebot/state/core"
)

func open(s *rig.Server, page string) discord.Message {
	s.T.Helper()
	return s.Click(rig.Admin, s.Say(rig.Admin, "wordle-admin setup"), page)
}

func menuOf(s *rig.Server, m discord.Message, label string) discord.Component {
	s.T.Helper()
	controls := slices.Concat(m.Rows...)
	i := slices.IndexFunc(controls, func(c discord.Component) bool { return strings.Contains(c.Placeholder, label) })
	if i < 0 {
		s.T.Fatalf("no menu %q in %+v", label, m)
	}
	return controls[i]
}

// choose picks values in a menu, which must redraw its page. With none, it empties the menu.
func choose(s *rig.Server, m discord.Message, label string, values ...string) discord.Message {
	s.T.Helper()
	return s.Want(rig.Redrawn, rig.Use(rig.Admin, m, menuOf(s, m, label), values...)).Message
}

func wantNotice(s *rig.Server, m discord.Message, text string) {
	s.T.Helper()
	if len(m.Embeds) != 2 || !strings.Contains(m.Embeds[1].Description, text) {
		s.T.Fatalf("%q is not by the buttons of:\n%s", text, rig.TextOf(m))
	}
}

func TestOnePickInTheSetupTurnsTheRecapOn(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WantText(choose(s, s.Say(rig.Admin, "wordle-admin setup"), "The recap's channel", "5"), "Daily recap: in <#5>")
		s.WantText(s.LastPost, "Today's word is waiting")
		s.Button(s.LastPost, control.Home)
	})
}

func TestEachChannelAndRoleIsPickedChangedAndEmptiedInItsMenu(t *testing.T) {
	for _, c := range []struct{ page, menu, on, off string }{
		{"Recap", "recap's channel", "Daily recap: in <#%s>", "Daily recap: **off**"},
		{"Recap", "ping", "Recap ping: <@&%s>", "Recap ping: **off**"},
		{"Results", "channel", "Results post: in <#%s>", "Results post: **off**"},
		{"Results", "Champion", "Champion's role: <@&%s>", "Champion's role: **off**"},
	} {
		rig.InNewServer(t, func(t *testing.T, s *rig.Server) {
			page := open(s, c.page)
			for _, id := range []string{"5", "6"} {
				page = choose(s, page, c.menu, id)
				if s.WantText(page, fmt.Sprintf(c.on, id)); menuOf(s, page, c.menu).Picked[0].ID != id {
					t.Errorf("%s does not show its pick", c.menu)
				}
			}
			s.WantText(choose(s, page, c.menu), c.off)
		})
	}
}

func TestTheOtherSettingsNeedNoCommand(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		page := s.Fill(rig.Admin, s.Pick(rig.Admin, open(s, "Recap"), "17:00"), "Time zone", "Tokyo")
		s.WantText(page, "17:00", "Asia/Tokyo")
		s.WantNoText(s.Fill(rig.Admin, page, "Time zone", "default"), "Tokyo")

		page = open(s, "Puzzle")
		if s.WantNoText(page, "Days", "Guesses"); len(page.Rows) != 3 {
			t.Errorf("without a library the rows are %+v", page.Rows)
		}
		s.Say(rig.Admin, "wordle-admin add", `words="comet"`)
		page = s.Pick(rig.Admin, s.Pick(rig.Admin, open(s, "Puzzle"), "This server's word"), "Any letters")
		s.WantText(page, "Default puzzle: **This server's word**", "**any letters**")
		s.Locale = "de"
		page = s.Pick(rig.Admin, page, "Français")
		days := menuOf(s, page, "Tage")
		s.WantText(choose(s, page, "Tage", days.Options[0].Value, days.Options[2].Value), "Français", "**Montag, Mittwoch**")
	})
}

func TestAValueThatWasNeverOfferedChangesNothing(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		before := rig.TextOf(s.Say(rig.Admin, "wordle-admin setup"))
		for menu, page := range map[string]string{"Time": "Recap", "Language": "Puzzle", "Puzzle": "Puzzle", "Days": "Puzzle", "Guesses": "Puzzle"} {
			m := open(s, page)
			s.WantText(s.Want(rig.Refusal, rig.Use(rig.Admin, m, menuOf(s, m, menu), "24")).Message, "nothing was changed")
		}
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), before)
	})
}

func TestEveryMenuOfTheSetupIsOnlyForAdmins(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for _, page := range []string{"Recap", "Results", "Puzzle", "Hidden"} {
			m := open(s, page)
			for _, c := range slices.Concat(m.Rows...) {
				s.WantText(s.Want(rig.Refusal, rig.Use(rig.Ann, m, c, "5")).Message, "Manage Server")
			}
		}
	})
}

func TestTheChampionsRefusalsStandByTheButtons(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		wantNotice(s, s.SetRole("champion", discord.Role{ID: 7, Permissions: discord.Administrator}), "moderation powers")
		page := choose(s, open(s, "Results"), "Champion", "8")
		for _, in := range []*discord.Interaction{rig.Use(rig.Admin, page, menuOf(s, page, "Champion")), rig.Press(rig.Admin, control.ChampionOff.ID())} {
			in.Member.Permissions = discord.ManageServer
			refused := s.Do(in).Message
			wantNotice(s, refused, "Manage Roles")
			s.WantText(refused, "Champion's role: <@&8>")
		}
	})
}

func TestWhatIsPausedIsResumedByPickingItAgain(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		juneIsPlayed(s)
		rig.SleepUntil(33, 12)
		changeRoles(s, true)
		rig.Settle(s, s.Store.DailyRecaps(), &recap.Recap{Server: rig.Guild, Channel: 5}, core.Barred)
		s.SetResults(6, rig.MayPost)
		rig.Settle(s, s.Store.Edits(), rig.Claim(s, s.Store.Edits(), time.Now()), core.Barred)
		for _, c := range [][3]string{{"Recap", "channel", "5"}, {"Results", "channel", "6"}, {"Results", "Champion", "7"}} {
			page := open(s, c[0])
			if s.WantText(page, "**paused**"); menuOf(s, page, c[1]).Picked != nil {
				t.Errorf("%s shows a pick, which cannot be picked again", c)
			}
			choose(s, page, c[1], c[2])
		}
		s.WantNoText(s.Say(rig.Admin, "wordle-admin setup"), "paused")
	})
}

func TestAMemberWhoIsPickedTwiceIsHiddenOrBroughtBackOnce(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Win(rig.Ann)
		page := open(s, "Hidden members")
		for range 2 {
			s.WantText(choose(s, page, "Hide", "1"), "• user1", "is now off")
		}
		for range 2 {
			s.WantText(choose(s, page, "back", "1"), "Nobody is hidden", "is back")
		}
	})
}

func TestAnotherLanguageSaysWhatGuessesMustNowBe(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.WantNoText(s.Speak("fr"), "must now be")
		s.ImportWords("comet")
		wantNotice(s, s.Speak("de"), "must now be in Deutsch")
		s.Say(rig.Admin, "wordle-admin add", `words="mütze"`)
		wantNotice(s, s.Click(rig.Admin, s.Speak("en"), "Change language"), "must now be in English")
		s.Say(rig.Admin, "wordle-admin setup", `guesses="any"`)
		s.WantNoText(s.Speak("de"), "must now be")
	})
}

func TestTheResultsFileOffersOtherDaysAndPuzzles(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WinPuzzle(rig.Ann, "en6")
		rig.SleepUntil(14, 12)
		file := s.Fill(rig.Admin, s.Click(rig.Admin, open(s, "Results"), "Results file"), "Pick days", "2026-06-09", "2026-06-11")
		s.WantText(file, "Nobody here played")
		s.Attached(s.Pick(rig.Admin, file, "English · 6"), "results-2026-06-09-to-2026-06-11")
	})
}

func TestADoubleTapOnBackChangesNothing(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.SetRole("ping", discord.Role{ID: 7, Mentionable: true})
		before := rig.TextOf(s.Say(rig.Admin, "wordle-admin setup"))
		for _, page := range []string{"Hidden members", "Recap", "Results", "Puzzle"} {
			landed := s.Click(rig.Admin, open(s, page), "Back")
			for _, button := range landed.Rows[len(landed.Rows)-1] {
				s.Do(rig.Use(rig.Admin, landed, button))
			}
			s.WantText(s.Say(rig.Admin, "wordle-admin setup"), before)
		}
	})
}
