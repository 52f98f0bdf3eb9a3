package wordle_test

import (
	"strings"
	"testing"

	views "tilebot/commands/wordle"
	"tilebot/internal/game/analysis"
	"tilebot/internal/game/player"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/rig"
	"tilebot/internal/view"
)

func TestAnAnalysisAgreesWithItsFigures(t *testing.T) {
	type prospect = analysis.Prospect
	for want, turn := range map[string]analysis.Turn{
		"With **CLIMB** as guess 4, you could have won for certain": {
			Verdict: analysis.Safer, Played: prospect{Chance: 95}, Suggested: prospect{Word: "climb", Chance: 100},
		},
		"There were stronger guesses": {
			Verdict: analysis.Safer, Played: prospect{Chance: 50}, Suggested: prospect{Word: "climb", Chance: 90},
		},
		"1 word left\nThat worked out well": {
			Verdict: analysis.Narrower, After: 1, Played: prospect{Leaves: 5}, Suggested: prospect{Word: "climb", Leaves: 3},
		},
		"You played well, but luck": {Verdict: analysis.Best},
	} {
		lost := wordle.Game{Answer: "watch", Guesses: strings.Fields("crane batch catch hatch latch match")}
		report := analysis.Report{Turns: make([]analysis.Turn, wordle.Attempts), Skill: 85, Luck: 20}
		report.Turns[3] = turn
		m := views.DrawAnalysis(view.View{Language: language.English()}, player.Board{Game: lost}, report, nil)
		if !strings.Contains(rig.TextOf(m), want) || len(m.Rows) == 0 {
			t.Errorf("no %q, or no way on, in:\n%s", want, rig.TextOf(m))
		}
	}
}

func TestFinishedGamesOfAChannelLeadOn(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WantOnward(s.SolvedCoop(rig.Ann), "coop")
		s.WantOnward(s.FinishedRace(rig.Ann), "races")
	})
}
