package leaderboard_test

import (
	"testing"

	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func TestLastMonthsLeaderboardsStayForAMonth(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		const last = `period="last"`
		s.WinDaily(29, 30)
		s.Say(rig.Bob, "wordle guess", `word="aahed"`)
		s.Win(rig.Bob)
		s.FinishedRace(rig.Ann)
		s.FinishedParty(rig.Ann)
		s.WinDaily(31, 31)
		s.WantText(s.Say(rig.Cy, "wordle leaderboard", `by="points"`), "**1.** user1 · 6 points")

		// The last minutes of July for cy, when ann has played in August.
		s.WinDaily(55, 55)
		s.Say(rig.Ann, "wordle settings", `timezone="UTC+14"`)
		rig.SleepUntil(61, 23)
		s.Win(rig.Ann)
		s.Say(rig.Bob, "wordle help")
		page := s.Say(rig.Cy, "wordle leaderboard", last, "private=true")
		s.WantText(page, "June 2026", "**1.** user1 · 12 points", "**2.** user2 · 5 points")
		s.WantText(s.Click(rig.Cy, page, "Post"), "June 2026", "user1 · 12 points")
		s.WantText(s.Say(rig.Cy, "wordle leaderboard", `by="wins"`, last), "user1 · 2 wins")
		s.WantText(s.Say(rig.Cy, "wordle leaderboard", `by="races"`, last), "user1 · 1 win")
		s.WantText(s.Say(rig.Cy, "memory leaderboard", last), "user1 · 4 pairs")
		s.WantText(s.Want(rig.Refusal, rig.Command(rig.Cy, "wordle leaderboard", `by="streak"`, last)).Message, "doesn't go by month")

		rig.SleepUntil(62, 1)
		s.WantText(s.Say(rig.Cy, "wordle leaderboard", last), "July 2026", "user1 · 12 points")
		s.WantText(s.Click(rig.Cy, page, "Post"), "only this month's")
	})
}

func TestAPrivateLeaderboardIsPostedOnlyOnRequest(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Win(rig.Ann)
		s.ClearedDeal(rig.Ann)
		for _, path := range []string{"wordle leaderboard", "memory leaderboard"} {
			page := s.Want(rig.ToPlayer, rig.Command(rig.Bob, path, "private=true")).Message
			posted := s.Want(rig.ToAll, rig.Press(rig.Bob, s.Labelled(page, "Post"))).Message
			if s.WantText(posted, "**1.** user1"); len(rig.Controls(posted, control.PostPage)) > 0 {
				t.Error("a public leaderboard offers Post")
			}
		}
	})
}
