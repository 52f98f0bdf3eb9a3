package wordle_test

import (
	"testing"

	"tilebot/internal/game/calendar"
	"tilebot/internal/game/wordle"
	"tilebot/internal/testkit/ruletest"
)

func TestAGamesStoredForm(t *testing.T) {
	for stored, game := range map[string]wordle.Game{
		`{"answer":"urchin"}`: {Answer: "urchin", Guesses: wordle.Guesses{}},
		`{"answer":"patty","guesses":"soare","hard":true}`: {
			Answer: "patty", Guesses: wordle.Guesses{"soare"}, Hard: true,
		},
		`{"answer":"campo","guesses":"abajo abeja","in":"es"}`: {
			Answer: "campo", Guesses: wordle.Guesses{"abajo", "abeja"}, Language: "es",
		},
	} {
		ruletest.WantStored(t, game, stored)
	}
}

func TestResultsAreStoredAsRunsOfDates(t *testing.T) {
	var wins wordle.Results
	for day := range 9 {
		wins = append(wins, wordle.Result{Date: 20614 + calendar.Date(day), Score: 1})
	}
	ruletest.WantStored(t, wins, `"20614:111111111"`)
	ruletest.WantStored(t, wordle.Results{{Date: 20622, Score: 1}}, `"20622:1"`)
	ruletest.WantStored(t, wordle.Results{{Date: 20617, Score: wordle.Lost}}, `"20617:7"`)
	ruletest.WantStored(t, wordle.Results{{Date: 20667, Score: 1}, {Date: 20669, Score: 2}, {Date: 20670, Score: 1}},
		`"20667:1 20669:21"`)
	ruletest.WantStored(t, wordle.Results{}, `""`)
	ruletest.WantUnreadable[wordle.Results](t, `"june:1"`)
}

func TestAnEndedGamesStoredForm(t *testing.T) {
	for stored, ended := range map[string]wordle.Ended{
		`"20617:4::soare imply:"`: {
			Date: 20617, Streak: 4, Game: wordle.Game{Answer: "imply", Guesses: wordle.Guesses{"soare", "imply"}},
		},
		`"20622:0::gopher:"`: {Date: 20622, Game: wordle.Game{Answer: "gopher", Guesses: wordle.Guesses{"gopher"}}},
		`"20670:8:usurp::"`:  {Date: 20670, Streak: 8, Game: wordle.Game{Answer: "usurp"}},
		`"20614:0:crane:speed think trace grace brace crave:hard"`: {
			Date: 20614, Game: wordle.Game{Answer: "crane", Guesses: misses[:6], Hard: true},
		},
		`"20669:3::abajo lapiz:hard hinted @es"`: {Date: 20669, Streak: 3, Game: wordle.Game{
			Answer: "lapiz", Guesses: wordle.Guesses{"abajo", "lapiz"}, Hard: true, Hinted: true, Language: "es",
		}},
	} {
		ruletest.WantStored(t, ended, stored)
	}
	ruletest.WantUnreadable[wordle.Ended](t, `"20670:8:usurp"`, `"june:8:usurp::"`, `"20670:many:usurp::"`)
}

func TestASpansStoredForm(t *testing.T) {
	ruletest.WantStored(t, wordle.Span{Since: 20616, Cut: true}, `{"since":20616,"cut":true}`)
}
