package setup_test

import (
	"fmt"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/rig"
)

// wantRecap compares the recap that is due now, written as its date and sections.
func wantRecap(s *rig.Server, want string) {
	s.T.Helper()
	got := "none"
	if report := s.Recap(); report != nil {
		got = fmt.Sprint(report.Date, " ", report.Sections)
	}
	if got != want {
		s.T.Fatalf("the recap is %s, want %s", got, want)
	}
}

func hide(s *rig.Server, member discord.ID) {
	s.Say(rig.Admin, "wordle-admin hide", fmt.Sprintf(`member="%d"`, member))
}

func TestARecapCountsWhoeverIsNotHiddenWhenItIsPosted(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`, `puzzle="en6"`)
		hide(s, rig.Ann)
		s.Win(rig.Ann)
		hide(s, rig.Ann)
		rig.SleepUntil(11, 9)
		wantRecap(s, "2026-06-10 [{en6 [] [] 0} {en5 [{1 1 [user1]}] [{user1 1}] 1}]")

		s.Say(rig.Admin, "wordle-admin setup", `puzzle="en5"`)
		s.Win(rig.Ann)
		rig.SleepUntil(12, 9)
		wantRecap(s, "2026-06-11 [{en5 [{1 1 [user1]}] [{user1 2}] 2}]")
		rig.SleepUntil(12, 13)
		s.Win(rig.Ann)
		rig.SleepUntil(13, 8)
		s.Win(rig.Bob)
		hide(s, rig.Ann)
		rig.SleepUntil(13, 9)
		wantRecap(s, "2026-06-12 [{en5 [] [] 0}]")
		rig.SleepUntil(14, 9)
		wantRecap(s, "2026-06-13 [{en5 [{1 1 [user2]}] [{user2 1}] 1}]")
	})
}

func TestAHiddenMemberIsToldInPrivateAndListedForAdmins(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Win(rig.Ann)
		s.Win(rig.Bob)
		hide(s, rig.Ann)
		hide(s, rig.Cy)
		reply := s.Want(rig.ToAll, rig.Command(rig.Ann, "wordle leaderboard"))
		s.WantNoText(reply.Message, "user1", "hidden")
		if s.WantText(*reply.FollowUp, "hidden you"); !reply.FollowUp.Private {
			t.Error("everyone is told")
		}
		setup := s.Say(rig.Admin, "wordle-admin setup")
		s.WantText(s.Click(rig.Admin, setup, "Hidden members"), "• user1\n• <@3>")
		hide(s, rig.Ann)
		s.WantNoText(s.Click(rig.Admin, setup, "Hidden members"), "user1")
	})
}

func TestAChangeOfHourOrZoneLosesNoRecap(t *testing.T) {
	const tenth = "2026-06-10 [{en5 [{1 1 [user1]}] [{user1 1}] 1}]"
	for option, want := range map[string][]string{
		"hour=7":                        {tenth, "none"},
		"hour=20":                       {"none"},
		`timezone="Tokyo"`:              {tenth, "none"},
		`timezone="Honolulu"`:           {"none"},
		`timezone="Pacific/Kiritimati"`: {tenth, "none"},
	} {
		t.Run(option, func(t *testing.T) {
			rig.InServer(t, func(t *testing.T, s *rig.Server) {
				s.Say(rig.Ann, "wordle settings", `timezone="UTC"`)
				s.Win(rig.Ann)
				s.Say(rig.Admin, "wordle-admin setup", `channel="5"`, "hour=12")
				rig.SleepUntil(11, 11)
				s.Say(rig.Admin, "wordle-admin setup", option)
				for _, recap := range want {
					wantRecap(s, recap)
				}
				dates := map[string]int{}
				for range 40 {
					time.Sleep(time.Hour)
					if report := s.Recap(); report != nil {
						dates[report.Date.String()]++
					}
				}
				if dates["2026-06-10"]+len(want) != 2 || dates["2026-06-11"] != 1 {
					t.Errorf("the later recaps are %v", dates)
				}
			})
		})
	}
}

func TestTopStreaksAreThoseOfTheRecapsDay(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		s.Win(rig.Ann)
		rig.SleepUntil(11, 8)
		s.Win(rig.Ann)
		s.Win(rig.Bob)
		rig.SleepUntil(11, 9)
		wantRecap(s, "2026-06-10 [{en5 [{1 1 [user1]}] [{user1 1}] 1}]")
	})
}

func TestSetupPromisesNoRecapThatIsResting(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WantText(s.Say(rig.Admin, "wordle-admin setup", `channel="5"`), "if someone plays today")
		s.Win(rig.Ann)
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), "The next one comes")
		rig.SleepUntil(13, 12)
		s.Recap()
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), "if someone plays today")
	})
}

func TestTheRecapGoesOnlyToAChannelThatTookAPost(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin setup", `channel="5"`))
		s.PostFailure = &discord.Error{Status: 403, Code: 50013}
		s.Want(rig.ToPlayer, rig.Command(rig.Admin, "wordle-admin setup", `channel="6"`, "hour=7"))
		if got, err := s.Store.Server(t.Context(), rig.Guild); err != nil || got.Recap.Channel != 5 || got.Recap.Hour != 7 {
			t.Errorf("the recap is %+v, %v", got.Recap, err)
		}
	})
}
