package setup_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

// In June 2026, the 12th is a Friday.

func schoolWeek(s *rig.Server) {
	s.T.Helper()
	s.ImportWords("comet")
	s.WantText(s.Say(rig.Admin, "wordle-admin setup", `days="mon-fri"`), "Monday to Friday")
}

func solveOn(s *rig.Server, day int, user discord.ID) discord.Message {
	s.T.Helper()
	rig.SleepUntil(day, 13)
	return s.Do(rig.Guess(user, "comet")).Message
}

func TestAStreakCrossesTheDaysOff(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		schoolWeek(s)
		monday := fmt.Sprint(time.Date(2026, time.June, 15, 0, 0, 0, 0, time.UTC).Unix())
		solveOn(s, 11, rig.Bob)
		solveOn(s, 11, rig.Ann)
		s.WantText(solveOn(s, 12, rig.Ann), "Next word: <t:"+monday)

		rig.SleepUntil(13, 13)
		for _, in := range []*discord.Interaction{rig.Command(rig.Ann, "wordle play"), rig.Guess(rig.Ann, "comet"), rig.Command(rig.Admin, "wordle play")} {
			told := s.Want(rig.Refusal, in).Message
			s.WantText(told, "no word today", monday)
			s.WantNoText(told, "admin")
		}
		s.WantText(solveOn(s, 15, rig.Ann), "Streak: **3**")
		s.WantText(solveOn(s, 15, rig.Bob), "Streak: **1**")
		s.WantText(s.Say(rig.Cy, "wordle archive", `date="2026-06-13"`), "no word")
	})
}

func TestPastDaysOffStayPardonedWhenTheDaysChange(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		schoolWeek(s)
		solveOn(s, 12, rig.Ann)
		rig.SleepUntil(15, 9)
		s.Say(rig.Admin, "wordle-admin setup", `days="Every day"`)
		s.WantText(solveOn(s, 15, rig.Ann), "Streak: **2**")
	})
}

func TestNewDaysOffDoNotMendAStreakThatBroke(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		solveOn(s, 12, rig.Ann)
		rig.SleepUntil(15, 9)
		s.Say(rig.Admin, "wordle-admin setup", `days="weekdays"`)
		s.WantText(solveOn(s, 15, rig.Ann), "Streak: **1**")
	})
}

func TestThereIsNoRecapOfAnEmptyDayOff(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		schoolWeek(s)
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		solveOn(s, 12, rig.Ann)
		var recapped []int
		for day := 13; day <= 16; day++ {
			rig.SleepUntil(day, 10)
			report := s.Recap()
			if report != nil {
				recapped = append(recapped, day-1)
			}
			s.Do(rig.Guess(rig.Ann, "comet"))
		}
		if !slices.Equal(recapped, []int{12, 15}) {
			t.Errorf("the days with a recap are %v, want Friday and Monday", recapped)
		}
	})
}

func TestThePostsOfADayOffSayWhenTheNextWordComes(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		s.Say(rig.Admin, "wordle-admin setup", `channel="5"`)
		solveOn(s, 12, rig.Ann)
		rig.SleepUntil(13, 8)
		s.Say(rig.Admin, "wordle-admin setup", `channel="6"`, `days="mon-fri"`)
		s.SetResults(6, rig.MayPost)
		results, err := s.Handler.Draw(s.T.Context(), rig.Claim(s, s.Store.Edits(), time.Now()), time.Now())
		s.Must(err)
		rig.SleepUntil(13, 9)
		monday := fmt.Sprint(time.Date(2026, time.June, 15, 0, 0, 0, 0, time.UTC).Unix())
		for _, post := range []discord.Message{s.LastPost, *results, s.Handler.Recap(s.Recap())} {
			s.WantText(post, "no word today", monday)
			s.WantNoText(post, "waiting", "Be the first")
			s.Button(post, control.Home)
		}
	})
}

func TestAWordForADayOffIsPointedOut(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("orbit,2026-06-13\ncomet,")
		s.WantText(s.Say(rig.Admin, "wordle-admin setup", `days="mon-fri"`), "set for a day off", "ORBIT")
		s.WantText(s.PreviewWords("lunar,2026-06-14"), "set for a day off", "LUNAR")
		s.WantText(s.Fill(rig.Admin, s.Pick(rig.Admin, s.Say(rig.Admin, "wordle-admin library"), "COMET"), "Set date", "2026-06-20"), "is a day off")
		s.WantEntries("comet", "orbit 2026-06-13")
	})
}

func TestDaysAreTypedOrPicked(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		offered := s.Suggestions("wordle-admin setup", "days", "mon wed")
		if want := []string{"Monday, Wednesday", "Monday to Friday", "Every day", "Saturday and Sunday"}; !slices.Equal(offered, want) {
			t.Fatalf("the suggestions are %q, want %q", offered, want)
		}
		for _, days := range slices.Delete(offered, 2, 3) {
			s.WantText(s.Say(rig.Admin, "wordle-admin setup", fmt.Sprintf("days=%q", days)), "**"+days+"**")
		}
		s.WantText(s.Want(rig.Refusal, rig.Command(rig.Admin, "wordle-admin setup", `days="mon-soon"`, `puzzle="en6"`)).Message, "can't read", "nothing was changed")
		s.WantText(s.Say(rig.Admin, "wordle-admin setup"), "Saturday and Sunday", "5 letters")
	})
}
