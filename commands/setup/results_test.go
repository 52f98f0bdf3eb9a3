package setup_test

import (
	"strings"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/rig"
)

func TestResultsHaveEveryGameFinishedOrNot(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		s.WantText(s.Say(rig.Admin, "wordle-admin results"), "Nobody")
		s.Fill(rig.Ann, s.Click(rig.Ann, s.Say(rig.Ann, "wordle play"), "Hint"), "Guess", "comet")
		s.Do(rig.Guess(rig.Bob, "crane"))
		s.Click(rig.Bob, s.Do(rig.Guess(rig.Bob, "slate")).Message, "Hint")
		for _, word := range language.English().Answers(5)[:wordle.Attempts] {
			s.Do(rig.Guess(rig.Cy, word))
		}
		first := []string{"user1,2026-06-10,COMET,1,yes,yes", "user2,2026-06-10,COMET,2,no,yes", "user3,2026-06-10,COMET,6,no,no"}
		s.WantResults(s.Results(), first...)

		solveOn(s, 12, rig.Bob)
		later := "user2,2026-06-12,COMET,1,yes,no"
		s.WantResults(s.Results(), append(first, later)...)
		s.WantResults(s.Results(`from="11 June"`), later)
		s.WantResults(s.Results(`to="yesterday"`), first...)
		s.WantText(s.Say(rig.Admin, "wordle-admin results", `puzzle="en6"`), "Nobody")
	})
}

func TestResultsGoBackOverNinetyDays(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.ImportWords(rig.Comet)
		solveOn(s, 10, rig.Bob)
		for day := 10; day <= 10+player.ResultsDays; day++ {
			rig.SleepUntil(day, 14)
			s.Fill(rig.Ann, s.Click(rig.Ann, s.Say(rig.Ann, "wordle play"), "Hint"), "Guess", "comet")
			s.Must(s.Store.Sweep(t.Context(), time.Now()))
		}
		// Bob has long left the leaderboards, and plays in private.
		elsewhere := rig.Command(rig.Bob, "wordle play")
		elsewhere.GuildID = 0
		s.Do(elsewhere)
		rows := s.Results()
		s.WantResults(rows[:2], "user1,2026-06-10,COMET,1,yes,yes", "user2,2026-06-10,COMET,1,yes,no")
		if hinted := strings.Count(strings.Join(rows, "\n"), "yes,yes"); hinted != player.ResultsDays+1 {
			t.Errorf("%d games used the hint, want one for each day", hinted)
		}
		s.WantText(s.Say(rig.Admin, "wordle-admin results", `from="2026-01-01"`), "10 Jun 2026")
	})
}

func TestResultsNeverHoldABuiltInWordThatIsLiveAnywhere(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Win(rig.Ann)
		word := strings.ToUpper(s.Today(rig.Ann).Answer)
		// The 10th ends last at noon on the 11th, twelve hours west of Greenwich.
		rig.SleepUntil(11, 11)
		s.WantResults(s.Results(), "user1,2026-06-10,,1,yes,no")
		s.WantNoText(s.Say(rig.Admin, "wordle-admin results"), word)
		rig.SleepUntil(11, 14)
		s.WantResults(s.Results(), "user1,2026-06-10,"+word+",1,yes,no")
	})
}

func TestResultsAreOnlyOfMembersWhoKeptTheirData(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		for _, user := range []discord.ID{rig.Ann, rig.Bob, rig.Cy} {
			solveOn(s, 10, user)
		}
		s.Click(rig.Bob, s.Click(rig.Bob, s.Click(rig.Bob, s.Say(rig.Bob, "wordle settings"), "My data"), "Delete my data"), "Delete everything")
		s.Say(rig.Admin, "wordle-admin hide", `member="3"`)
		s.WantResults(s.Results(), "user1,2026-06-10,COMET,1,yes,no", "user3,2026-06-10,COMET,1,yes,no")
		s.Want(rig.Refusal, rig.Command(rig.Ann, "wordle-admin results"))
	})
}

func TestResultsLeaveOutWhatAMemberPlayedBeforeTheyCame(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		elsewhere := rig.Guess(rig.Ann, rig.NeverAnAnswer)
		elsewhere.GuildID = rig.Guild + 1
		s.Do(elsewhere)
		rig.SleepUntil(15, 12)
		s.Win(rig.Ann)
		s.WantResults(s.Results(), "user1,2026-06-15,,1,yes,no")
	})
}

func TestNoNameInTheResultsBecomesAFormulaOrSomeoneElse(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.ImportWords("comet")
		for i, name := range []string{"=1+1", "@SUM(A1)", "Kim", "kim", `Zoë, "Z"`} {
			in := rig.Guess(discord.ID(11+i), "comet")
			in.Member.Nick = name
			s.Do(in)
		}
		const game = ",2026-06-10,COMET,1,yes,no"
		s.WantResults(s.Results(), "'=1+1"+game, "'@SUM(A1)"+game, "Kim (13)"+game, "kim (14)"+game, `"Zoë, ""Z"""`+game)
	})
}

func TestResultsRefuseDatesThatMakeNoPeriod(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		for cause, options := range map[string][]string{
			"can't read":        {`from="soon"`},
			"more than one way": {`to="03/04/2026"`},
			"comes after":       {`from="2026-06-09"`, `to="2026-06-01"`},
			"2 Mar 2026":        {`to="2025-06-01"`},
		} {
			s.WantText(s.Want(rig.Refusal, rig.Command(rig.Admin, "wordle-admin results", options...)).Message, cause)
		}
	})
}
