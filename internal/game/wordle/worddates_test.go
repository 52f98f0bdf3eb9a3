package wordle

import (
	"testing"

	"tilebot/internal/game/calendar"
)

// week draws the seven dates from today: W has a word, - has none, and p has one but is pardoned.
func week(dates WordDates) (drawn string) {
	for date := today; date < today+7; date++ {
		switch {
		case !dates.Pardon(date):
			drawn += "W"
		case dates.Lacks(date):
			drawn += "-"
		default:
			drawn += "p"
		}
	}
	return drawn
}

func TestWhichDatesHaveAWord(t *testing.T) {
	undated := Library{{Word: "otter"}}
	dated := Library{{Word: "badger", Date: today + 1}, {Word: "otter", Date: today + 3}}
	fresh := Wordless{Edited: today}
	// On Friday an admin gives the library a word for any date.
	refilled := fresh.Of(nil, 0, nil).BeforeEdit(today + 2)
	// On Monday an admin ends the weekends off.
	noMoreOff := fresh.Of(undated, calendar.Weekend, Fixed{today + 3: "otter"}).BeforeEdit(today + 5)
	for want, dates := range map[string]WordDates{
		"WWWWWWW": EveryDate,
		"-------": fresh.Of(nil, 0, nil),
		"W------": fresh.Of(nil, 0, Fixed{today: "otter"}),
		"WWW--WW": fresh.Of(undated, calendar.Weekend, nil),
		"-W-W---": fresh.Of(dated, 0, nil),
		"-W-----": fresh.Of(dated, calendar.Weekend, nil),
		"--pWWWW": refilled.Of(undated, 0, nil),
		"WWWp-WW": noMoreOff.Of(undated, 0, nil),
	} {
		if got := week(dates); got != want {
			t.Errorf("from Wednesday, got %s, want %s", got, want)
		}
	}
}
