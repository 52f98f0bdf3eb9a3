package home_test

import (
	"slices"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestHomeSaysHowTodayStandsInEachGameThatIsFollowed(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		home := func() discord.Message { return s.Want(rig.ToPlayer, rig.Command(rig.Ann, "games")).Message }
		s.WantText(home(), "5 letters**\n⬜ Ready to play\n", "Daily deal**\n⬜ Ready to play")
		s.WantNoText(home(), "6 letters", "streak")
		s.WinDaily(10, 11)
		s.Say(rig.Ann, "wordle guess", `word="aahing"`, `puzzle="en6"`)
		s.ClearedDeal(rig.Ann)
		s.WantText(home(), "✅ Solved · 1/6 · 🔥 streak of 2 days", "6 letters**\n✏️ Under way", "deal**\n✅ Solved · 8 moves")
		s.WantText(s.Click(rig.Ann, home(), "Play 6 letters"), "AAHING")

		rig.SleepUntil(12, 12)
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`)
		s.WantText(home(), "server's word**\n▪️ No word today", "5 letters**\n⬜ Ready to play · 🔥 streak of 2 days")
		s.Say(rig.Ann, "wordle settings", `tiles="text"`)
		s.WantNoText(home(), "⬜", "🔥", "▪️")
	})
}

func TestEachPressOnThePanelIsAnsweredInPrivate(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		panel := s.Want(rig.ToAll, rig.Command(rig.Admin, "wordle-admin panel")).Message
		for _, button := range slices.Concat(panel.Rows...) {
			s.Want(rig.ToPlayer, rig.Use(rig.Ann, panel, button))
		}
	})
}

func TestOnlyAdminsHaveSetupOnTheirHome(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for user, want := range map[discord.ID]int{rig.Ann: 0, rig.Admin: 1} {
			if got := rig.Controls(s.Say(user, "games"), "/wordle-admin setup"); len(got) != want {
				t.Errorf("user %d has %q", user, got)
			}
		}
	})
}

func TestTheServersWordIsOfferedOnlyWhereThereIsOne(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		offered := func() bool {
			menu := s.Click(rig.Ann, s.Say(rig.Ann, "games"), "Wordle")
			return slices.ContainsFunc(slices.Concat(menu.Rows...), func(c discord.Component) bool {
				return slices.ContainsFunc(c.Options, func(o discord.SelectOption) bool { return o.Value == "server" })
			})
		}
		if offered() {
			t.Error("it is offered with no library")
		}
		if s.ImportWords("comet"); !offered() {
			t.Error("it is not offered with a library")
		}
	})
}

func TestAFinishedBoardLeadsToWhatIsLeftToPlay(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.WinPuzzle(rig.Ann, "en6")
		rig.SleepUntil(11, 12)
		won := s.Win(rig.Ann)
		s.WantText(s.Want(rig.ToPlayer, rig.Press(rig.Ann, s.Labelled(won, "Leaderboard"))).Message, "user1 · 1 day")
		s.Labelled(won, "Today's deal")
		s.WantText(s.Click(rig.Ann, won, "Play 6 letters"), "6 letters", "Press **Guess**")
		s.ClearedDeal(rig.Ann)
		if last := s.WinPuzzle(rig.Ann, "en6"); len(rig.Controls(last, control.Play))+len(rig.Controls(last, control.DailyDeal)) > 0 {
			t.Errorf("nothing is left, but the board has %+v", last.Rows)
		}
	})
}

func TestTheFirstWinOffersWhatThePlayerLacksOnce(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		word := s.WordOn(10)
		offer := *s.Do(rig.Guess(rig.Ann, word)).FollowUp
		s.WantText(offer, "a reminder", "pick your time zone")
		s.WantText(s.Pick(rig.Ann, offer, "18:00"), "a DM at **18:00**")
		s.WantText(s.Fill(rig.Ann, s.Click(rig.Ann, offer, "Time zone"), "Find", "lisbon"), "Europe/Lisbon", "Saved.")

		s.Say(rig.Admin, "wordle-admin setup", `timezone="London"`)
		s.WantNoText(*s.Do(rig.Guess(rig.Bob, word)).FollowUp, "time zone")
		s.Say(rig.Cy, "wordle settings", `reminder="09:00"`)
		for _, in := range []*discord.Interaction{rig.Guess(rig.Cy, word), rig.Guess(rig.Bob, word), rig.Guess(rig.Bob, s.WordOn(11))} {
			if again := s.Do(in).FollowUp; again != nil {
				t.Errorf("user %d is offered %+v", in.Member.User.ID, again)
			}
		}
		if wins := s.Player(rig.Bob).Dailies; len(wins) != 1 || !s.Today(rig.Bob).Won() {
			t.Errorf("the second win is missing from %+v", wins)
		}
	})
}
