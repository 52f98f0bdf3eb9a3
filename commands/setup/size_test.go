package setup

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"tilebot/internal/game/recap"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/testkit/viewtest"
	"tilebot/internal/view"
)

func TestARecapOfFiveThousandStaysShort(t *testing.T) {
	section := recap.Section{Puzzle: wordle.English5, ServerStreak: 400}
	for score := 1; score <= wordle.Lost; score++ {
		group := recap.Group{Score: score, Count: 715}
		for i := range 20 {
			group.Names = append(group.Names, fmt.Sprint("A fairly long name ", i))
		}
		section.Groups = append(section.Groups, group)
	}
	text := DrawRecap(view.View{Language: language.English()}, recap.Recap{Date: 20614, Sections: []recap.Section{section}}).Embeds[0].Description
	if utf8.RuneCountInString(text) > 700 || !strings.Contains(text, "5,005 players, with an average of 4.0 guesses") {
		t.Errorf("the recap is:\n%s", text)
	}
}

func TestTheLargestRecapFits(t *testing.T) {
	name := strings.Repeat("*", 32)
	section := recap.Section{Puzzle: "pt6", ServerStreak: 10_000, Streaks: slices.Repeat([]recap.Streak{{Name: name, Days: 10_000}}, 3)}
	for score := 1; score <= wordle.Lost; score++ {
		section.Groups = append(section.Groups, recap.Group{Score: score, Count: 100_000, Names: slices.Repeat([]string{name}, 60)})
	}
	report := recap.Recap{Date: 20614, Sections: slices.Repeat([]recap.Section{section}, recap.MostSections)}
	report.Podium = recap.Podium{Month: 24317, Early: true, Places: slices.Repeat([]recap.Place{{Rank: 1, Name: name, Points: 186}}, 10)}
	viewtest.EachLanguage(t, func(t *testing.T, v view.View) {
		viewtest.WantToFit(t, DrawRecap(v, report))
		viewtest.WantToFit(t, drawResults(v, report))
	})
}
