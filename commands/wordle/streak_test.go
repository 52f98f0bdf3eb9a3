package wordle_test

import (
	"testing"

	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/rig"
)

var en5 = player.Series{Puzzle: wordle.English5}

func TestAFreezeCarriesAStreakOverAMissedDay(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WinDaily(10, 15)
		rig.SleepUntil(16, 12)
		s.WantText(s.Win(rig.Ann), "Streak: **7**", "🧊 1 freeze", "You earned a freeze")
		rig.SleepUntil(18, 12)
		s.WantText(s.Say(rig.Bob, "wordle leaderboard"), "user1 · 7 days")
		s.WantText(s.Say(rig.Ann, "wordle play"), "A freeze has saved your streak of 7 days", "your last one")
		s.WantText(s.Win(rig.Ann), "Streak: **8**", "Win 6 more")
		s.WantText(s.Say(rig.Ann, "wordle stats"), "Freezes spent: 1")
		rig.SleepUntil(20, 1)
		s.WantText(s.Say(rig.Bob, "wordle leaderboard"), "No streaks yet")
	})
}

func TestNoFreezeIsSaidToBeEarnedByAPlayerWhoHoldsTwo(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WinDaily(10, 29)
		rig.SleepUntil(30, 12)
		won := s.Win(rig.Ann)
		s.WantText(won, "Streak: **21**", "2 freezes")
		s.WantNoText(won, "earned")
	})
}

func TestADayWithoutAWordBreaksNoStreak(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`, `channel="5"`)
		s.Say(rig.Admin, "wordle-admin add", `words="zebra"`)
		s.Do(rig.Guess(rig.Ann, "zebra"))
		s.Do(rig.Guess(rig.Bob, "zebra"))
		s.Click(rig.Admin, s.Click(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "Clear"), "Remove all")

		s.SweepUntil(13, 12)
		s.WantText(s.Say(rig.Cy, "wordle leaderboard"), "user1 · 1 day", "user2 · 1 day")
		s.Say(rig.Admin, "wordle-admin add", `words="tiger"`)
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "2026-06-11")).Message, "no word for that day")
		s.SweepUntil(14, 12)
		s.WantText(s.Say(rig.Ann, "wordle play"), "streak of 1 day is safe")
		s.WantText(s.Do(rig.Guess(rig.Ann, "tiger")).Message, "Streak: **2**")

		s.SweepUntil(15, 9)
		s.WantNoText(s.Say(rig.Cy, "wordle leaderboard"), "user2")
		if report := s.Recap(); report.Sections[0].ServerStreak != 2 {
			t.Errorf("the recap is %+v", report)
		}
	})
}
